from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, screenshot
from tests.browser.shell.steps import button, expect_connection, person, sit, tap
from tests.faults.injection import run_sql
from tests.rooms.client import answer, open_room, start_game


def claim(page, seat, name):
    page.goto(f"/r/{seat.code}")
    tap(page, "I was playing on another device")
    page.get_by_label("The name you played under").fill(name)
    tap(page, "Ask the host")


def test_whoever_was_removed_or_left_is_offered_forgetting(phones, server):
    ana, bo, cy = start_game(server.url, players=3)
    host, removed, leaver = (sit(phones(width=320), seat) for seat in (ana, bo, cy))
    answer(ana.call("DELETE", "/seats/1"), 204)
    tap(leaver, "Menu", "Leave", "Leave")
    for name, page in (("removed", removed), ("left", leaver)):
        expect(button(page, f"Forget me in room {ana.code}")).to_be_visible()
        assert_accessible(page)
        screenshot(page, f"forget-{name}")
        tap(page, f"Forget me in room {ana.code}", "Forget me")
        expect(page.locator(".toast")).to_contain_text("erased")
    assert [seat["name"] for seat in ana.snapshot()["seats"]] == ["Ana", "", ""]
    expect(host.locator("#lobby")).not_to_contain_text("Cy")
    tap(host, "Menu", "Players and watchers")
    button(host, "Manage Guest").first.click()
    expect(button(host, "Correct the score")).to_be_visible()
    expect(button(host, "Return link")).to_have_count(0)


def test_a_start_while_i_type_leads_to_the_result_and_the_next_game(phones, server):
    ana, bo = open_room(server.url)
    page = phones(width=320)
    page.goto(f"/r/{ana.code}")
    page.get_by_label("Your name").fill("Cyy")
    ana.post("/start")
    tap(page, "Take a seat")
    expect(page.get_by_label("Seat me for the next game")).to_be_checked()
    tap(page, "Watch, and play next")
    expect_connection(page, "online")
    for seat in (ana, bo):
        answer(seat.call("DELETE", "/me"), 204)
    expect(page.locator("#result")).to_be_visible()
    screenshot(page, "deserted")
    tap(page, "Host the next game")
    expect(person(page, "Cyy")).to_contain_text("Host")
    tap(page, "Menu", "Change my name")
    page.get_by_label("Your name").fill("Cy")
    tap(page, "Save")
    expect(person(page, "Cy")).to_contain_text("You")


def test_a_hosts_own_claim_says_who_can_answer_and_can_be_given_up(phones, server):
    (ana,) = open_room(server.url, players=1, bots=["easy"])
    new = phones(width=320)
    claim(new, ana, "Ana")
    expect(new.get_by_text("Nobody else is here to let you in")).to_be_visible()
    expect(new.get_by_role("link", name="Start a new game")).to_be_visible()
    assert_accessible(new)
    screenshot(new, "knocking")
    other = sit(phones(), ana.join("Bo"))
    expect(other.locator("#notices")).to_contain_text("the seat of Ana, who hosts")
    expect(new.get_by_text("You are the host, so")).to_be_visible()
    tap(new, "Stop waiting")
    expect(button(new, "Take a seat")).to_be_visible()
    expect(other.locator("#notices")).to_be_empty()


def test_a_damaged_room_can_be_asked_to_forget(phones, server):
    ana, _, cy = start_game(server.url, players=3)
    player, leaver = (sit(phones(), seat) for seat in (ana, cy))
    tap(leaver, "Menu", "Leave", "Leave")
    forget = f"Forget me in room {ana.code}"
    expect(button(leaver, forget)).to_be_visible()
    cut = "state = substr(state, 1, length(state) - 1), counter = counter + 1"
    run_sql(server, f"UPDATE rooms_room SET {cut} WHERE code = ?", ana.code)

    expect(button(player, forget)).to_be_visible()
    leaver.goto("/")
    expect(button(leaver, forget)).to_be_visible()
    player.reload()
    expect(player.locator("#door")).to_contain_text("damaged")
    expect(player.get_by_role("link", name="Join again")).to_have_count(0)
    screenshot(player, "forget-damaged")
    tap(player, forget, "Forget me")
    expect(player.locator(".toast")).to_contain_text("erased")
    assert run_sql(server, "SELECT code FROM rooms_room WHERE code = ?", ana.code) == []
