import io

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import admin, evening
from tests.browser.evening import follow, table
from tests.browser.helpers import HOST, assert_accessible, call_api, room_api, screenshot
from tests.browser.shell.steps import expect_connection, holding_back, set_visible, tap


def look_at(page, name):
    screenshot(page, f"event-{name}")
    assert_accessible(page)


def test_an_organiser_lays_tables_and_prints_signs_that_lead_to_a_seat(phones, server):
    laptop = phones(width=1280)
    admin.new_account(laptop, server)
    laptop.goto("/admin/events/event/add/")
    laptop.get_by_label("Name").fill("Midwinter")
    laptop.get_by_role("button", name="Create the event").click()
    laptop.get_by_role("link", name="Add a Spicify table").click()
    admin.fill_in(laptop, {"Name": "By the fire", "Seats": 8, "Starter: Hot 1": True})
    laptop.get_by_role("button", name="Add the table").click()
    expect(laptop.locator("[data-field=max_heat], .errorlist").first).to_contain_text("are hot")
    look_at(laptop, "table-form")
    laptop.get_by_label("Cold and hot cards").check()
    laptop.get_by_role("button", name="Add the table").click()
    laptop.get_by_role("button", name="Copy", exact=True).click()
    expect(laptop.get_by_role("heading", name="By the fire (copy)")).to_be_visible()
    look_at(laptop, "tables")
    laptop.get_by_role("button", name="Copy", exact=True).first.click()
    expect(laptop.get_by_role("button", name="Copy", exact=True)).to_have_count(3)

    laptop.get_by_role("link", name="Print signs").click()
    look_at(laptop, "signs")
    for paper in ("A4", "Letter"):
        pages = PdfReader(io.BytesIO(laptop.pdf(format=paper))).pages
        assert ["By the fire" in page.extract_text() for page in pages] == [False, True, True, True]

    phone = follow(phones(width=320), "//" + laptop.locator(".sign-address").nth(1).inner_text())
    expect(phone.get_by_role("dialog", name="By the fire")).to_be_visible()
    look_at(phone, "sign-scanned")
    evening.introduce(phone, "Ana", adult=True)
    assert room_api(phone, "GET", "")["setup"]["sets"] == [["starter/cold-1", "starter/hot-1"]]

    room_api(phone, "POST", "/lock", {"locked": True})
    late = follow(phones(), "//" + laptop.locator(".sign-address").nth(1).inner_text())
    expect(late.get_by_role("dialog")).to_contain_text("locked")
    expect(late.locator("dialog form button")).to_have_text("Take a seat")


def test_guests_move_between_tables_while_the_tv_and_the_dashboard_follow(phones, server):
    organiser = phones()
    code = evening.plan(organiser, server)
    organiser.get_by_role("link", name="TVs").click()
    look_at(organiser, "tv-links")
    links = organiser.locator("a[href*='/tv#']").all_inner_texts()
    tv = follow(phones(width=1920, height=1080), links[0])

    ana = evening.sit_down(phones(width=320), code, "Kitchen", "Ana")
    room_api(ana, "POST", "/bots", {"strength": "easy"})
    room_api(ana, "POST", "/start", {"starter": 0})
    expect(table(tv, "Kitchen")).to_contain_text("Ana")
    tap(ana, "Menu", "Other tables")
    expect(table(ana, "Kitchen")).to_contain_text("Back to your table")
    look_at(ana, "guest")

    organiser.get_by_role("link", name="Dashboard").click()
    organiser.on("dialog", lambda question: question.accept())
    look_at(organiser, "dashboard-phone")
    table(organiser, "Kitchen").get_by_role("button", name="End").click()
    expect(ana.locator(".standings")).to_contain_text("Ana")
    expect(tv.locator(".standings")).to_contain_text("Ana")
    look_at(tv, "tv")

    table(ana, "Sofa").get_by_role("button", name="Take a seat").click()
    expect(ana.get_by_label("Your name")).to_have_count(0)
    evening.introduce(ana, adult=True)
    room_api(ana, "POST", "/companions", {"name": "Bo", "adult": True})
    ana.get_by_role("link", name="Other tables").click()
    table(ana, "Living room").get_by_role("button", name="Take a seat").click()
    expect(ana.get_by_role("group", name="Who comes along?").get_by_label("Bo")).to_be_checked()
    evening.introduce(ana)
    expect(table(tv, "Living room").locator(".sitter-name")).to_have_text(["Ana", "Bo"])

    table(organiser, "Living room").get_by_role("link", name="Take over").click()
    organiser.get_by_label("I am 18 or older").check()
    organiser.get_by_role("button", name="Take over").click()
    expect(organiser.get_by_role("button", name="Manage Ana")).to_be_visible()

    tap(ana, "Menu", "Other tables")
    ana.get_by_role("button", name="Leave and forget me").click()
    ana.get_by_role("dialog").get_by_role("button", name="Leave and forget me").click()
    expect(tv.locator("#live")).not_to_contain_text("Ana")

    call_api(organiser, "DELETE", f"/events/{code}/tv")
    expect(tv.get_by_role("alert")).to_contain_text("no longer works")
    follow(tv, links[2])
    expect_connection(tv, "online")


def test_a_guests_page_is_pushed_and_polls_only_while_it_has_no_socket(phones, server):
    organiser = phones()
    code = evening.plan(organiser, server)

    def announce(text):
        organiser.get_by_label("Announcement", exact=True).fill(text)
        organiser.get_by_role("button", name="Send").click()

    pushed, polling = phones(), phones()
    pushed.route("**/now", lambda route: route.abort())
    polling.route_web_socket("**/ws/events/**", lambda socket: None)
    for page in (pushed, polling):
        page.goto(f"/e/{code}")
    announce("Cake")
    for page in (pushed, polling):
        expect(page.locator(".announcement")).to_have_text("Cake")

    # As after a login in another tab.
    expect(organiser.get_by_text("Sent to every table.")).to_be_visible()
    organiser.context.add_cookies(
        [{"name": "csrftoken", "value": "n" * 32, "domain": HOST, "path": "/"}]
    )
    set_visible(pushed, False)
    announce("Tea")
    expect(polling.locator(".announcement")).to_have_text("Tea")
    expect(pushed.locator(".announcement")).to_have_text("Cake")
    set_visible(pushed, True)
    expect(pushed.locator(".announcement")).to_have_text("Tea")
    expect(pushed.locator("#stale")).to_be_hidden()


def test_a_list_opened_before_the_dashboards_first_update_stays_open(phones, server):
    organiser = phones()
    code = evening.plan(organiser, server)
    organiser.wait_for_load_state()
    with holding_back(organiser, "**/events/live.js", organiser.url):
        organiser.get_by_text("0 guests here").click()
    call_api(organiser, "POST", f"/events/{code}/guests", {"name": "Bo"})
    expect(organiser.get_by_text("1 guest here")).to_be_visible()
    expect(organiser.locator(".guests").get_by_role("link", name="Bo")).to_be_visible()
