"""A long queue and an imported pack, by keyboard, and the moderator's other pages on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import admin, spicify
from tests.browser.helpers import assert_accessible, screenshot
from tests.servers import Server

QUEUE = "/admin/moderation/submission/"
RISKIEST_FIRST = [
    "Let a child keep the score",
    "Your partner has lost the right to say no",
    "Down three shots and film it",
    "Hold the scissors",
    "Text your ex",
]
SET_UP = f"""
from uuid import uuid4
from decks.cards import make_card
from decks.moderation.models import to_json
from tests.servers import PASSWORD
User.objects.create_user("ada", password=PASSWORD, role="admin")
deck = Deck.objects.get(pk=1)
texts = ["Hum a tune" + "!" * n for n in range(3)] + [f"Say {{uuid4().int}}" for _ in range(92)]
for n, text in enumerate(texts + {RISKIEST_FIRST[::-1]}):
    card = to_json(make_card(text=text))
    Submission.objects.create(card_id=f"guest-{{n}}", written=card, deck=deck, for_library=True)
first = deck.cards.filter(pk=deck.cards.first().pk)
first.update(text="Take off your shirt and dance", topics=[], reviewed=False, translations={{}})
"""
COOL = """
from msgspec.structs import replace
from hotseat.rooms.service import change
change({!r}, lambda r, now: replace(r, arrangement=replace(r.arrangement, max_heat="cold")))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("queue")) as running:
        running.manage("shell", "-c", SET_UP)
        yield running


def keys(page, typed):
    with page.expect_navigation():
        page.keyboard.type(typed)


def look(page, name):
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, f"queue-{name}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size(size)


def test_a_queue_of_100_is_cleared_by_keyboard_riskiest_first(phones):
    desk = phones(width=1280, height=900)
    admin.log_in(desk, "ada")
    desk.goto(QUEUE)
    keys(desk, "s")
    keys(desk, "jo")
    for done, text in enumerate(RISKIEST_FIRST):
        expect(desk.locator(".challenge")).to_have_text(text)
        expect(desk.get_by_text(f"1 of {100 - done}")).to_be_visible()
        keys(desk, "a" if "scissors" in text else "r0")
    look(desk, "card")
    with desk.expect_navigation():
        desk.get_by_role("link", name="together with 2 near-duplicates").press("Enter")
    desk.keyboard.type("jg")
    look(desk, "group")
    keys(desk, "r9")
    expect(desk.get_by_text("Rejected: 3.")).to_be_visible()
    with desk.expect_navigation():
        desk.get_by_role("link", name="Show all cards").press("Enter")
    for count in (50, 42):
        desk.get_by_label("Tick all").press("Space")
        keys(desk, "a")
        expect(desk.get_by_text(f"Approved: {count}.")).to_be_visible()
    expect(desk.get_by_text("Nothing is waiting.")).to_be_visible()
    desk.get_by_text("Search and filter").click()
    look(desk, "filters")

    desk.get_by_role("link", name="Overview").click()
    expect(desk.get_by_text("1 of 1 approved anyway")).to_be_visible()
    look(desk, "overview")
    desk.get_by_role("link", name="Edit this check").click()
    look(desk, "phrases")
    desk.get_by_role("link", name="All checks").click()
    look(desk, "checks")

    desk.goto("/admin/decks/deck/1/topics/")
    expect(desk.get_by_label("Dancing")).to_be_checked()
    desk.keyboard.press("8")
    look(desk, "topics")
    assert_accessible(desk)
    keys(desk, "a")
    desk.goto("/admin/decks/draftcard/?deck=1&q=shirt+dance")
    row = desk.get_by_role("row").filter(has_text="Take off your shirt and dance")
    expect(row.locator(".field-topic_list")).to_have_text("dancing, performing, undressing")

    # An entry with no values before and after was once drawn one letter to a line.
    desk.set_viewport_size({"width": 320, "height": 640})
    for log in ("/admin/decks/auditentry/", "/admin/decks/deck/1/history/"):
        desk.goto(log)
        desk.locator(".changes").evaluate_all("all => all.forEach(each => each.remove())")
        assert desk.locator(".entries > li > div").first.bounding_box()["width"] > 200


def test_a_cold_tables_form_offers_no_hot_during_a_game(phones, server):
    ana, bo = phones(), phones()
    server.manage("shell", "-c", COOL.format(spicify.start_game([ana, bo])))
    bo.get_by_role("button", name="Write a card").click()
    bo.get_by_text("Forfeit, heat, partner and clothes").click()
    expect(bo.get_by_role("radio", name="Cold")).to_be_checked()
    expect(bo.get_by_role("radio", name="Hot")).to_have_count(0)
