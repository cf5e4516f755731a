"""A button that is tapped twice, and a command whose answer is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.shell.steps import (
    FREEZE_TIME,
    button,
    close_dialog,
    link_in_dialog,
    manage,
    person,
    sit,
    tap,
    wait_on,
)
from tests.rooms.client import open_room, start_game


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(("answer_ms", "gap_ms"), [(0, 50), (0, 600), (3000, 100)])
def test_a_second_tap_never_lands_on_the_button_that_appeared(server, phones, answer_ms, gap_ms):
    host, _ = start_game(server.url, "spicify")
    page = sit(phones(), host)
    page.evaluate(FREEZE_TIME)
    held = []
    page.route("**/rematch", lambda route: held.append(route))
    host.post("/end")
    spot = centre(button(page, "Rematch"))
    page.mouse.click(*spot)
    page.evaluate(f"later += {answer_ms}")
    expect(button(page, "Rematch")).to_have_attribute("aria-busy", "true")
    wait_on(page, lambda: held)[0].continue_()
    start = button(page, "Start the game")
    expect(start).to_be_visible()
    box = start.bounding_box()
    assert box["y"] < spot[1] < box["y"] + box["height"], "Start should be where Rematch was"
    page.evaluate(f"later += {gap_ms}")
    page.mouse.click(*spot)
    assert start.get_attribute("aria-busy") is None
    assert host.snapshot()["status"] == "lobby"
    page.evaluate("later += 1000")
    start.click()
    expect(page.locator("#table")).to_be_visible()


def test_a_tap_soon_after_draw_does_not_answer_the_card(server, phones):
    host, _ = open_room(server.url, "spicify")
    page = sit(phones(), host)
    host.post("/start", starter=0)
    page.evaluate(FREEZE_TIME)
    spot = centre(page.locator("[data-action=draw]"))
    page.mouse.click(*spot)
    expect(page.locator("[data-action=refuse]")).to_be_visible()
    page.evaluate("later += 450")
    page.mouse.click(*spot)
    assert page.locator("[aria-busy]").count() == 0
    assert host.snapshot()["view"]["phase"] == "decide"
    page.locator("[data-action=refuse]").press("Enter")
    expect(page.locator("[data-action=refuse]")).to_be_hidden()


def test_a_correction_whose_answer_was_lost_counts_once(server, phones):
    host, _ = start_game(server.url)
    page = sit(phones(), host)

    def lose_answer(route):
        route.fetch(
            url=f"{server.url}/api/v1/rooms/{host.code}/corrections",
            headers={**host.headers, "Idempotency-Key": route.request.headers["idempotency-key"]},
        )
        route.abort()

    page.context.set_extra_http_headers(host.headers)
    page.route("**/corrections", lose_answer, times=1)
    manage(page, "Bo", "Correct the score")
    page.get_by_label("Points").fill("5")
    tap(page, "Correct the score")
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    assert len(host.snapshot()["corrections"]) == 1
    tap(page, "Correct the score")
    expect(page.get_by_label("Points")).to_be_hidden()
    assert len(host.snapshot()["corrections"]) == 1


def test_the_tv_link_is_shown_again_until_another_is_asked_for(server, phones):
    (host,) = open_room(server.url, players=1)
    page = sit(phones(), host)
    links = []
    for _ in range(2):
        tap(page, "Menu", "Show on a TV")
        links.append(link_in_dialog(page))
        close_dialog(page)
    assert links[0] == links[1]
    expect(person(page, "TV")).to_be_visible()
    tap(page, "Menu", "Show on a TV")
    button(page, "Make a link for another TV").click()
    expect(page.get_by_role("dialog", name="TV 2")).to_be_visible()
    close_dialog(page)
    tap(page, "Menu", "Players and watchers")
    for name in ("TV 1", "TV 2"):
        expect(button(page, f"Manage {name}").last).to_be_visible()
