import re

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.shell.steps import button, expect_connection, person, sit, tap
from tests.rooms.client import open_room, start_game


def test_a_game_against_bots_is_two_taps_away(phones):
    page = phones(width=320)
    page.goto("/")
    assert page.evaluate("isSecureContext") is False
    assert_accessible(page)
    tap(page, "Play against bots")
    # As Back does on a phone. This browser never keeps a page that it has left.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "Play against bots", "Deal me in")
    expect(button(page, "Pass")).to_be_visible()


def test_a_guest_joins_by_keyboard_and_keeps_the_seat_in_every_tab(phones, server):
    host, guest = phones(), phones(width=320, color_scheme="dark")
    host.goto("/")
    button(host.get_by_role("article", name="Spicy", exact=True), "Host a room").click()
    host.get_by_label("Your name").fill("Ana")
    tap(host, "Open the room")
    code = host.locator(".room-code").inner_text()

    guest.goto("/")
    guest.get_by_label("Room code").fill(code.lower())
    guest.keyboard.press("Enter")
    expect(guest.get_by_label("Your name")).to_be_focused()
    guest.keyboard.type(" ANA\n")
    expect(guest.get_by_role("alert")).to_contain_text("has that name")
    expect(guest.get_by_role("alert")).to_contain_text("on another device")
    assert_accessible(guest)
    guest.get_by_label("Your name").fill("<b>Bo</b>")
    guest.keyboard.press("Enter")
    expect(person(host, "<b>Bo</b>")).to_be_visible()
    expect(guest.get_by_text("Waiting for Ana to start")).to_be_visible()
    assert_accessible(guest)

    second_tab = guest.context.new_page()
    second_tab.goto("/")
    second_tab.get_by_role("link", name=f"Back to room {code}").click()
    expect(person(second_tab, "<b>Bo</b>")).to_contain_text("You")
    guest.close()
    tap(host, "Start the game")
    expect(second_tab.get_by_role("radio")).not_to_have_count(0)
    expect_connection(second_tab, "online")


def test_an_adults_room_asks_for_the_age_first(phones, server):
    (host,) = open_room(server.url, "spicify", players=1)
    page = phones(width=320)
    page.goto(f"/r/{host.code}")
    page.get_by_label("Your name").fill("Bo")
    tap(page, "Take a seat")
    expect(page.get_by_label("I am 18 or older")).to_be_focused()
    assert len(host.snapshot()["seats"]) == 1
    assert_accessible(page)
    page.get_by_label("I am 18 or older").check()
    tap(page, "Take a seat")
    expect(person(page, "Bo")).to_contain_text("You")


def test_a_latecomer_watches_sees_the_result_and_plays_the_rematch(phones, server):
    host, _ = start_game(server.url)
    page = phones(width=320)
    page.goto(f"/r/{host.code}")
    expect(page.get_by_text("You can watch now")).to_be_visible()
    page.get_by_label("Your name").fill("Cy")
    tap(page, "Watch, and play next")
    expect(page.locator("#notices")).to_contain_text("You are watching")
    host.do("pass")
    expect(page.locator("#moves")).to_contain_text("Ana")
    expect(page.locator("body > [data-announcer]")).to_contain_text("Ana")
    host.post("/end")
    expect(page.locator("#result")).to_contain_text("Bo wins!")
    assert_accessible(page)
    host.post("/rematch")
    expect(person(page, "Cy")).to_contain_text("You")
    host.post("/start", starter=2)
    expect(button(page, "Pass")).to_be_enabled()
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator("body > [data-announcer]")).to_contain_text("Your turn")


def test_leave_and_forget_me_erases_the_name_from_other_screens(phones, server):
    ana, bo = start_game(server.url)
    other, leaver = sit(phones(), bo), sit(phones(), ana)
    ana.do("pass")
    expect(other.locator("#moves")).to_contain_text("Ana")
    tap(leaver, "Menu", "Leave")
    expect(leaver.get_by_role("dialog")).to_contain_text("erased 24 hours after")
    leaver.get_by_label("Leave and forget me").check()
    tap(leaver, "Leave")
    expect(leaver.get_by_label("Room code")).to_be_visible()
    expect(other.locator("#room")).not_to_contain_text("Ana")
    assert ana.code not in leaver.evaluate("JSON.stringify(localStorage)")


def test_a_watcher_in_the_lobby_can_take_a_seat_after_all(phones, server):
    (host,) = open_room(server.url, players=1)
    page = phones()
    page.goto(f"/r/{host.code}")
    page.get_by_label("Your name").fill("Bo")
    page.get_by_label("I only want to watch").check()
    tap(page, "Watch")
    expect(person(page, "Bo")).to_contain_text("Watching")
    tap(page, "Take a seat")
    expect(person(page, "Bo")).to_contain_text("You")
