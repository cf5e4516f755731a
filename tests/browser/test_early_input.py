"""A page shows before its modules have loaded, and what is done meanwhile still counts."""

from playwright.sync_api import expect

from tests.browser import evening
from tests.browser.evening import table
from tests.browser.helpers import room_api
from tests.browser.shell.steps import holding_back

# Every page's modules wait for this one.
MODULE = "**/web/js/dom.js"


def test_an_early_press_counts_once_and_early_typing_is_kept(phones, server):
    desk, phone = phones(width=1280), phones()
    code = evening.plan(desk, server)
    desk.wait_for_load_state()

    with holding_back(phone, MODULE, "/"):
        phone.get_by_role("button", name="Host a room").first.dblclick()
    expect(phone.get_by_role("dialog")).to_have_count(1)

    with holding_back(phone, MODULE, f"/e/{code}"):
        table(phone, "Sofa").get_by_role("button", name="Take a seat").click()
        table(phone, "Kitchen").get_by_role("button", name="Take a seat").click()
    expect(phone.get_by_role("dialog", name="Kitchen")).to_be_visible()
    evening.introduce(phone, "Ana")

    room_api(phone, "POST", "/bots", {"strength": "easy"})
    room_api(phone, "POST", "/start", {"starter": 0})
    with desk.expect_event("dialog") as asked:
        desk.once("dialog", lambda question: question.dismiss())
        with holding_back(desk, MODULE, desk.url):
            table(desk, "Kitchen").get_by_role("button", name="End").click()
    assert asked.value.type == "confirm"
    assert room_api(phone, "GET", "")["status"] == "playing"

    with holding_back(desk, MODULE, "/admin/decks/deck/add/"):
        desk.get_by_label("Title").fill("Typed early")
    desk.reload()
    expect(desk.locator(".unsaved-work")).to_contain_text("Typed early")
