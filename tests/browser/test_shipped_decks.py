"""A table is asked and shown only what its deck uses."""

from playwright.sync_api import expect

from tests.browser import admin
from tests.browser.helpers import assert_accessible, call_api, room_api
from tests.browser.shell.steps import button, sit, tap
from tests.browser.spicify import card_text
from tests.rooms.client import Seat, answer, open_room

QUESTION = "Sex (optional)"


def test_the_ice_breaker_asks_no_sex_and_shows_no_clothing_level(phones, server):
    ana, *_ = open_room(server.url, "spicify", players=4)
    host, guest = sit(phones(width=320), ana), phones()
    guest.goto(f"/r/{ana.code}")
    expect(guest.get_by_text(QUESTION)).to_be_visible()
    expect(host.get_by_text(QUESTION)).to_be_visible()

    tap(host, "Choose cards")
    host.locator("[name=sets-0][value='starter/cold-1']").uncheck()
    host.locator("summary:visible", has_text="For people who have just met").click()
    host.locator("[name=sets-0][value='ice-breaker/cold-1']").check()
    assert_accessible(host)
    tap(host, "Save")
    expect(host.locator(".in-words")).to_contain_text("Cold 1 (Ice-breaker)")
    guest.reload()
    expect(button(guest, "Take a seat")).to_be_visible()
    for page in (host, guest):
        expect(page.get_by_text(QUESTION)).to_have_count(0)

    answer(ana.call("PUT", "/setup", rules={"modifiers": True}))
    host.get_by_label("Female").click()
    expect(host.get_by_text(QUESTION)).to_have_count(0)
    assert answer(ana.call("GET", "/me"))["sex"] == "female"

    tv, link = phones(1280, 720), ana.post("/screens", 201, hide_text=False)["url"]
    tv.goto(link[link.index("/tv/") :])
    tv.get_by_label("18 or older").check()
    tap(tv, "Show the table")
    ana.post("/start", starter=ana.seat)
    ana.do("draw")
    for page in (host, tv):
        expect(card_text(page)).to_be_visible()
        expect(page.locator("#table")).not_to_contain_text("Fully dressed")


def test_a_guest_who_checked_in_is_asked_on_joining_a_running_game(phones, server):
    organiser, guest = phones(), phones()
    admin.new_account(organiser, server)
    organiser.goto("/")
    plan = {"name": "Late", "starts_at": "2030-01-01T20:00:00Z"}
    code = call_api(organiser, "POST", "/events", plan)["code"]
    den = call_api(organiser, "POST", f"/events/{code}/tables", {"name": "Den", "game": "spicify"})
    seats = f"/events/{code}/tables/{den['id']}/seats"
    early = [call_api(guest, "POST", seats, {"name": name, "adult": True}) for name in "ABCD"]
    Seat(server.url, early[0]).post("/start")
    call_api(
        guest, "POST", f"/events/{code}/guests", {"name": "Eli", "adult": True, "cookie": True}
    )
    guest.goto(f"/e/{code}")
    tap(guest, "Take a seat")
    guest.get_by_label("Female").check()
    button(guest.get_by_role("dialog"), "Take a seat").press("Enter")
    guest.wait_for_url("**/r/*")
    assert room_api(guest, "GET", "/me")["sex"] == "female"
