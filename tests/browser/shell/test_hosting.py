from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.shell.steps import (
    button,
    close_dialog,
    expect_connection,
    hold,
    link_in_dialog,
    manage,
    person,
    set_visible,
    sit,
    tap,
)
from tests.rooms.client import answer, open_room, start_game

SHUT_OUT = "You are no longer in this room"


def test_the_host_pauses_skips_corrects_locks_and_hands_over(phones, server):
    ana, bo = start_game(server.url)
    host, guest = sit(phones(width=320), ana), sit(phones(), bo)
    tap(host, "Menu")
    assert_accessible(host)
    tap(host, "Pause")
    expect(guest.locator("#notices")).to_contain_text("paused")
    tap(host, "Resume")
    for page in (guest, host):
        expect(page.locator("#notices")).to_be_empty()

    manage(host, "Ana", "Skip")
    expect(button(guest, "Pass")).to_be_enabled()
    tap(host, "Manage Bo", "Correct the score")
    host.get_by_label("Take away").check()
    host.get_by_label("Points").fill("3")
    tap(host, "Correct the score")
    expect(guest.locator(".toast")).to_have_text("The host corrected the score of Bo by −3.")
    close_dialog(host)

    tap(host, "Menu", "Lock the room")
    expect(host.locator(".toast")).to_contain_text("Nobody new")
    assert ana.knock("Cy", watch=True).json()["code"] == "locked"
    manage(host, "Bo", "Make host")
    expect(guest.locator(".toast")).to_have_text("You are the host now.")
    tap(guest, "Menu", "End the game", "End the game")
    expect(guest.locator("#result")).to_be_visible()
    tap(guest, "Rematch")
    expect(button(guest, "Start the game")).to_be_visible()


def test_when_the_host_leaves_another_gets_the_controls_without_a_reload(phones, server):
    ana, bo, _ = open_room(server.url, players=3)
    page = sit(phones(), bo)
    answer(ana.call("DELETE", "/me"), 204)
    tap(page, "Start the game")
    expect(page.locator("#table")).to_be_visible()


def test_away_disconnected_left_and_removed_are_shown_as_such(phones, server):
    ana, bo, cy, dee, eli = start_game(server.url, players=5)
    with cy.socket():
        pass
    host, sleeper = sit(phones(), ana), sit(phones(), bo)
    set_visible(sleeper, False)
    answer(dee.call("DELETE", "/me"), 204)
    answer(ana.call("DELETE", f"/seats/{eli.seat}"), 204)
    tap(host, "Menu", "Players and watchers")
    for name, state in {
        "Bo": "Away",
        "Cy": "Disconnected",
        "Dee": "Left",
        "Eli": "Removed",
    }.items():
        expect(person(host, name)).to_contain_text(state)
    assert_accessible(host)
    set_visible(sleeper, True)
    expect(person(host, "Bo")).not_to_contain_text("Away")


def test_a_banned_player_loses_every_tab_until_the_host_relents(phones, server):
    ana, bo = open_room(server.url)
    host, tabs = sit(phones(), ana), [sit(phones(), bo)]
    tabs.append(sit(tabs[0].context.new_page(), bo))
    tap(host, "Manage Bo", "Remove")
    host.get_by_label("Ban them").check()
    tap(host, "Remove")
    for tab in tabs:
        expect(tab.get_by_text(SHUT_OUT)).to_be_visible()
        expect(tab.locator("#room")).to_have_count(0)
    tab.get_by_role("link", name="Join again").click()
    tab.get_by_label("Your name").fill("Bo")
    tap(tab, "Take a seat")
    expect(tab.get_by_role("alert")).to_contain_text("barred")
    tap(host, "Menu", "Banned", "Unban")
    expect(host.get_by_role("dialog")).to_have_count(0)
    tap(tab, "Take a seat")
    expect(person(host, "Bo")).to_be_visible()


def test_a_seat_moves_to_another_device_by_approval_or_by_a_return_link(phones, server):
    ana, bo = start_game(server.url)
    host, old, new = sit(phones(), ana), sit(phones(), bo), phones()
    hand = old.get_by_role("radiogroup", name="Your hand").aria_snapshot()
    new.goto(f"/r/{ana.code}")
    tap(new, "I was playing on another device")
    new.get_by_label("The name you played under").fill("bo")
    tap(new, "Ask the host")
    expect(new.get_by_text("Waiting for the host")).to_be_visible()
    tap(host, "Let them in")
    expect(old.get_by_text(SHUT_OUT)).to_be_visible()
    expect_connection(new, "online")
    assert new.get_by_role("radiogroup", name="Your hand").aria_snapshot() == hand

    manage(host, "Bo", "Return link")
    old.goto(link_in_dialog(host))
    tap(old, "Take my seat back")
    expect_connection(old, "online")
    assert old.get_by_role("radiogroup", name="Your hand").aria_snapshot() == hand
    assert "#" not in old.url


def test_a_tv_asks_first_hides_card_text_and_can_be_revoked(phones, server):
    ana, _ = start_game(server.url, "spicify")
    text = ana.do("draw")["view"]["card"]["text"]
    host, tv = sit(phones(), ana), phones(width=1920, height=1080)
    tap(host, "Menu", "Show on a TV")
    tv.goto(link_in_dialog(host).lower())
    tv.get_by_label("Everyone who can see this screen").check()
    expect(tv.locator("body")).not_to_contain_text(text)
    tap(tv, "Show the table")
    expect(tv.locator("#table")).to_contain_text(text)
    assert_accessible(tv)
    tap(tv, "Hide card text")
    expect(tv.locator("body")).not_to_contain_text(text)

    close_dialog(host)
    tap(host, "Menu", "Players and watchers")
    expect(person(host, "TV")).to_contain_text("Card text hidden")
    tap(host, "Manage TV", "Show card text")
    expect(tv.locator("#table")).to_contain_text(text)
    tap(host, "Manage TV", "Switch it off")
    expect(tv.get_by_text("This screen is not connected")).to_be_visible()
    expect(tv.locator("body")).not_to_contain_text(text)


def test_the_tv_page_without_its_link_shows_nothing_even_to_a_player(phones, server):
    ana, _ = start_game(server.url)
    page = hold(phones(), ana)
    page.goto(f"/tv/{ana.code}")
    expect(page.get_by_text("Ask the host for the TV link")).to_be_visible()
    expect(page.locator("#table")).to_have_count(0)
