"""Cards on their way from a phone, through the admin, to the table and off it again."""

import pytest
from playwright.sync_api import expect

from tests.browser import admin, spicify
from tests.browser.helpers import assert_accessible, room_api, screenshot
from tests.servers import Server

MARKUP = "Sing <b>one line</b> of a <script>love</script> song"
SET_UP = """
from decks.moderation.models import FlaggedWord
from tests.servers import PASSWORD
User.objects.create_user("mo", password=PASSWORD, role="moderator")
FlaggedWord.objects.create(word="film")
Deck.objects.filter(slug="starter").update(open_to_suggestions=True)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A queue and a starter deck that no other test shares."""
    with Server(tmp_path_factory.mktemp("moderation")) as running:
        running.manage("shell", "-c", SET_UP)
        yield running


def look(page, name):
    screenshot(page, f"moderation-{name}")
    assert_accessible(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_card_goes_from_a_phone_through_review_to_being_drawn_and_reported(phones):
    ana, bo, desk = phones(), phones(width=320, height=640), phones()
    spicify.start_game([ana, bo])
    press(bo, "Write a card")
    bo.get_by_label("The site’s moderators").check()
    bo.get_by_label("Challenge").fill("x" * 501)
    press(bo, "Send for review")
    expect(bo.get_by_role("alert")).to_contain_text("501 characters")
    expect(bo.get_by_label("Challenge")).to_have_value("x" * 501)
    bo.get_by_label("Challenge").fill("Sing a song while we F i l m it")
    bo.get_by_text("Forfeit, heat, partner and clothes").click()
    bo.get_by_role("radio", name="Hot").check()
    expect(bo.get_by_role("group", name="Preview")).to_contain_text("F i l m")
    press(bo, "Send for review")
    expect(bo.get_by_text("Asks for photos or recordings")).to_be_visible()
    bo.get_by_label("Send it anyway").check()
    look(bo, "write")
    press(bo, "Send for review")
    expect(bo.locator(".badge", has_text="Waiting for review")).to_be_visible()

    admin.log_in(desk, "mo")
    expect(desk.get_by_role("link", name="1 For live rooms")).to_be_visible()
    look(desk, "home")
    desk.get_by_role("link", name="Start reviewing").click()
    expect(desk.get_by_text("Flagged: film")).to_be_visible()
    # The bar of decisions floats over whatever is at the foot of the screen.
    desk.get_by_label("Reward").evaluate("field => field.scrollIntoView({block: 'center'})")
    look(desk, "review")
    press(desk, "Ask for changes")
    desk.get_by_label("What should the author change?").fill("No <i>cameras</i>, please")
    press(desk, "Send it back")

    expect(bo.get_by_text("No <i>cameras</i>, please")).to_be_visible()
    look(bo, "own-cards")
    press(bo, "Revise")
    bo.get_by_label("Challenge").fill(MARKUP)
    press(bo, "Send for review")
    expect(bo.locator(".badge", has_text="Waiting for review")).to_be_visible()
    desk.reload()
    desk.get_by_role("link", name="Review guest’s card").click()
    desk.get_by_label("Performing").check()
    desk.get_by_label("Reward").fill("21")
    press(desk, "Approve")
    expect(bo.locator(".badge", has_text="Approved for tonight")).to_be_visible()
    press(bo, "Close")

    spicify.press(ana, spicify.answer(ana, "draw").filter(has_text="Hot"))
    for page in (ana, bo):
        expect(spicify.card_text(page)).to_have_text(MARKUP)
    assert room_api(ana, "GET", "")["view"]["card"]["reward"] == 21
    screenshot(ana, "moderation-table")
    for page in (ana, bo):
        press(page, "Report this card")
        expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    look(bo, "report")
    for page in (ana, bo):
        press(page, "Could hurt someone")
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(spicify.card_text(ana)).to_have_count(0)

    desk.goto("/admin/moderation/case/")
    expect(desk.get_by_text("2 reports")).to_be_visible()
    look(desk, "cases")
    press(desk, "Take it down")
    look(desk, "reasons")
    press(desk, "Could hurt someone")
    expect(desk.get_by_text("No report is waiting.")).to_be_visible()
    desk.goto("/admin/decks/auditentry/")
    expect(desk.get_by_text("No <i>cameras</i>, please")).to_be_visible()
    look(desk, "log")

    desk.goto("/admin/decks/deck/")
    desk.get_by_role("link", name="Starter").click()
    desk.get_by_role("link", name="Take down").first.click()
    press(desk, "Take it down")
    look(desk, "take-down")
    press(desk, "Could hurt someone")
    expect(desk.get_by_text("The card is out of every game.")).to_be_visible()


def test_suggestions_are_decided_by_keyboard(phones):
    guest, desk = phones(), phones(width=1280, height=800, color_scheme="dark")
    guest.goto("/suggest")
    expect(guest.get_by_text("Starter")).to_have_count(0)
    press(guest, "I am 18 or older")
    guest.get_by_role("link", name="Write a card").click()
    for text in ("Hum a tune for us", "Hum a tune for us!", "Mime a sport", "Tell a joke"):
        guest.get_by_label("Challenge").fill(text)
        if text == "Tell a joke":
            look(guest, "suggest")
        press(guest, "Send for review")
        press(guest, "Write another card")
    press(guest, "My cards")

    admin.log_in(desk, "mo")
    screenshot(desk, "moderation-home-wide")
    desk.goto("/admin/moderation/submission/")
    expect(desk.get_by_text("Tick these 2 near-duplicates")).to_be_visible()
    desk.keyboard.type("jjxjx")
    expect(desk.get_by_text("2 ticked")).to_be_visible()
    look(desk, "queue-wide")
    desk.set_viewport_size({"width": 320, "height": 640})
    look(desk, "queue")
    desk.set_viewport_size({"width": 1280, "height": 800})
    with desk.expect_navigation():
        desk.keyboard.type("r9")
    expect(desk.get_by_text("Rejected: 2.")).to_be_visible()
    with desk.expect_navigation():
        desk.keyboard.type("jo")
    desk.keyboard.press("e")
    expect(desk.get_by_label("Challenge")).to_be_focused()
    desk.get_by_label("Challenge").fill("Hum a lullaby")
    look(desk, "review-wide")
    desk.get_by_label("Performing").focus()
    with desk.expect_navigation():
        desk.keyboard.press("a")
    expect(desk.locator(".challenge")).to_have_text("Tell a joke")

    cards = guest.get_by_role("listitem")
    expect(cards.filter(has_text="Hum a lullaby")).to_contain_text("Approved for the deck")
    expect(cards.filter(has_text="Mime a sport")).to_contain_text("Repeats another card")
    press(guest, "Withdraw")
    expect(cards.filter(has_text="Tell a joke")).to_contain_text("Withdrawn")
    with desk.expect_navigation():
        desk.keyboard.press("a")
    expect(desk.get_by_text("Nothing was done.")).to_be_visible()
