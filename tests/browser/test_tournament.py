import re

from playwright.sync_api import expect

from tests.browser import admin, evening, spicy
from tests.browser.evening import follow, table
from tests.browser.helpers import call_api, room_api
from tests.browser.test_events import look_at
from tests.rooms.client import pick


def check_in(page, code, name):
    page.goto(f"/e/{code}")
    page.get_by_role("button", name="Check in").click()
    page.get_by_label("Your name").fill(name)
    page.get_by_role("dialog").get_by_role("button", name="Check in").click()
    expect(page.get_by_text(f"You are here as {name}.")).to_be_visible()
    return page


def sit_down(organiser, code, guests):
    """Each phone is told where to go, and one tap sits down. Gives the names at each table."""
    expect(organiser.get_by_role("button", name="Start all tables")).to_be_visible()
    board = call_api(organiser, "GET", f"/events/{code}/dashboard")
    for name in (name for each in board["tables"] for name in each["expected"]):
        guests[name].get_by_role("button", name="Sit down").click()
        evening.expect_a_room(guests[name])
    expect(organiser.get_by_text("Everyone has sat down.")).to_be_visible()
    return [each["guests"] for each in board["round"]["tables"]]


def play(organiser, guests, tables):
    """At each table, the name that comes first wins."""
    organiser.get_by_role("button", name="Start all tables").click()
    for names in tables:
        pages = [guests[name] for name in sorted(names)]
        for page in pages:
            expect(spicy.part(page, "headline")).to_be_visible()
        host = next(page for page in pages if room_api(page, "GET", "")["can_host"])
        for place, page in enumerate(pages):
            seat = room_api(page, "GET", "")["you"]
            room_api(host, "POST", "/corrections", {"seat": seat, "points": 50 - 10 * place})
    # The old page may be told of the end before the new one has loaded.
    with organiser.expect_navigation():
        organiser.get_by_role("button", name="End the round").click()


def test_a_tournament_of_two_rounds_and_a_final_with_a_latecomer_and_a_leaver(phones, server):
    organiser = phones()
    organiser.on("dialog", lambda question: question.accept())
    admin.new_account(organiser, server)
    organiser.goto("/")
    body = {"name": "The cup", "starts_at": "2031-05-17T20:00:00Z"}
    code = call_api(organiser, "POST", "/events", body)["code"]
    for name, seats in (("Kitchen", 3), ("Porch", 2)):
        body = {"name": name, "game": "spicy", "seats": seats, "rules": spicy.UNHURRIED}
        call_api(organiser, "POST", f"/events/{code}/tables", body)
    organiser.goto("/admin/events/event/")
    organiser.get_by_role("link", name="Dashboard").click()
    organiser.get_by_role("link", name="Programme").click()
    for seating in ("Mix:", "By standings:", "Final:"):
        organiser.get_by_role("link", name="Add a Spicy round").click()
        organiser.get_by_label(seating).check()
        organiser.get_by_label("Minutes").fill("20")
        organiser.get_by_role("button", name="Save").click()
    look_at(organiser, "programme")
    organiser.get_by_role("link", name="Dashboard").click()
    link = call_api(organiser, "GET", f"/events/{code}/dashboard")["tv_url"]
    tv = follow(phones(width=1920, height=1080), link)
    guests = {name: check_in(phones(), code, name) for name in ("Bo", "Cy", "Dee", "Eli")}

    expect(organiser.get_by_text("4 guests here")).to_be_visible()
    organiser.get_by_role("button", name="Next round").click()
    expect(tv.locator(".sitter.expected")).to_have_count(4)
    expect(guests["Bo"].get_by_role("heading", name=re.compile("Your table"))).to_be_visible()
    look_at(guests["Bo"], "sent")
    look_at(organiser, "plan")
    first = sit_down(organiser, code, guests)
    play(organiser, guests, first)
    expect(tv.locator(".sitter.won")).to_have_count(2)

    guests["Ana"] = check_in(phones(), code, "Ana")
    organiser.get_by_role("button", name="Next round").click()
    second = sit_down(organiser, code, guests)
    assert sorted(name for names in second for name in names) == sorted(guests)
    play(organiser, guests, second)

    # Bo has won a game, and goes home.
    organiser.get_by_text("5 guests here").click()
    organiser.locator(".guests").get_by_role("link", name="Bo").click()
    look_at(organiser, "guest-controls")
    organiser.get_by_role("button", name="Remove").click()
    expect(table(organiser, "Kitchen")).to_be_visible()
    organiser.get_by_role("button", name="Next round").click()
    (finalists,) = sit_down(organiser, code, guests)
    assert ("Ana" in finalists, "Bo" in finalists) == (True, False)
    play(organiser, guests, [finalists])
    expect(tv.locator(".tv-podium b")).to_have_text(sorted(finalists))
    look_at(tv, "podium")

    organiser.get_by_role("link", name="Report", exact=True).click()
    expect(organiser.get_by_role("region", name="Standings").get_by_role("row")).to_have_count(6)
    look_at(organiser, "report")
    with organiser.expect_download() as download:
        organiser.get_by_role("link", name="Download the PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_tv_fits_twelve_full_tables_and_pages_through_more(phones, server):
    organiser = phones()
    code = evening.plan(organiser, server)
    organiser.goto("/")
    for number in range(11):
        body = {"name": f"Table {number}", "game": "spicy"}
        call_api(organiser, "POST", f"/events/{code}/tables", body)
    for number in range(72):
        call_api(organiser, "POST", f"/events/{code}/guests", {"name": f"Alexandra {number}"})
    call_api(organiser, "POST", f"/events/{code}/rounds", {})
    tv = phones(width=1920, height=1080)
    tv.clock.install()
    follow(tv, call_api(organiser, "GET", f"/events/{code}/dashboard")["tv_url"])
    tables = tv.locator(".tv-tables > li")
    expect(tables.nth(11)).to_be_in_viewport(ratio=0.99)
    expect(tables.nth(13)).not_to_be_in_viewport()
    look_at(tv, "twelve")
    tv.clock.fast_forward(8000)
    expect(tables.nth(13)).to_be_in_viewport(ratio=0.99)


def test_a_guest_asks_for_adults_tables_and_rates_a_card_after_the_game(phones, server):
    code = evening.plan(phones(), server)
    ana = phones(width=320)
    ana.goto(f"/e/{code}")
    ana.get_by_role("button", name="Check in").click()
    ana.get_by_label("Your name").fill("Ana")
    expect(ana.get_by_label("I am 18 or older")).to_have_count(0)
    ana.get_by_label("Seat me at adults’ tables too").check()
    ana.get_by_label("I am 18 or older").check()
    look_at(ana, "check-in")
    ana.get_by_role("dialog").get_by_role("button", name="Check in").click()
    expect(ana.get_by_role("button", name="Adults’ tables: yes")).to_be_visible()
    table(ana, "Sofa").get_by_role("button", name="Take a seat").click()
    evening.expect_a_room(ana)
    room_api(ana, "POST", "/companions", {"name": "Bo", "adult": True})
    snapshot = room_api(ana, "POST", "/start", {"starter": 0})
    for kind in ("draw", "refuse"):
        offer = next(offer for offer in snapshot["actions"] if offer["type"] == kind)
        snapshot = room_api(ana, "POST", "/actions", {"id": kind, "action": pick(offer)})
    room_api(ana, "POST", "/end")
    ana.get_by_role("link", name="Rate the cards").click()
    with ana.expect_response(re.compile("/rating")):
        ana.get_by_role("dialog").get_by_label("4", exact=True).check()
    look_at(ana, "rating")
    ana.get_by_role("dialog").get_by_label("Bo", exact=True).check()
    with ana.expect_response(re.compile("/rating")) as rated:
        ana.get_by_role("dialog").get_by_label("2", exact=True).check()
    assert rated.value.status == 204
    assert rated.value.request.post_data_json == {"stars": 2, "companion": "Bo"}


def test_a_phone_and_a_tables_tv_follow_a_change_of_game(phones, server):
    organiser = phones()
    code = evening.plan(organiser, server)
    organiser.goto("/")
    path = f"/events/{code}"
    lounge = call_api(organiser, "GET", f"{path}/dashboard")["tables"][0]
    tv = follow(phones(width=1280, height=720), lounge["tv_url"])
    tv.get_by_label("Everyone who can see this screen").check()
    tv.get_by_role("button", name="Show the table").click()
    ana = evening.sit_down(phones(), code, "Living room", "Ana", adult=True)
    call_api(organiser, "POST", f"{path}/guests", {"name": "Bo"})
    call_api(organiser, "POST", f"{path}/announcement", {"text": "Pizza is here"})
    expect(tv.get_by_text("Pizza is here").first).to_be_visible()

    call_api(organiser, "POST", f"{path}/programme", {"game": "spicy"})
    call_api(organiser, "POST", f"{path}/rounds", {"tables": [lounge["id"]]})
    ana.get_by_role("button", name="Sit down").click()
    evening.expect_a_room(ana)
    snapshot = room_api(ana, "GET", "")
    assert snapshot["game"] == "spicy"
    expect(tv).to_have_url(re.compile(f"/tv/{snapshot['code']}"))
    expect(tv.get_by_text("Pizza is here").first).to_be_visible()
    call_api(organiser, "POST", f"{path}/rounds/1/end")
    expect(ana).to_have_url(re.compile(f"/e/{code}"))
