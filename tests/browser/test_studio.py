import pytest
from playwright.sync_api import expect

from tests.browser import admin
from tests.browser.helpers import assert_accessible, call_api, screenshot


@pytest.fixture(scope="module")
def organiser(server):
    server.add_user("odile", "organiser")
    return "odile"


@pytest.fixture
def desk(phones, organiser):
    page = phones(width=1366, height=900)
    admin.log_in(page, organiser)
    return page


def inspect(page, name):
    screenshot(page, f"studio-{name}")
    assert_accessible(page)


def test_an_organiser_gets_from_nothing_to_a_deck_that_can_be_picked(desk):
    admin.start_deck(desk, "Garden party")
    first = desk.locator(".card-row").first
    admin.fill_in(first, {"Challenge": "Hum <b>our</b> song", "Reward": 11, "Seconds": 30})
    first.locator("summary").click()
    first.get_by_label("Dancing").check()

    face = desk.locator("#preview .spicify-card")
    expect(face).to_contain_text("Hum <b>our</b> song")
    expect(face).to_contain_text("Dancing")
    expect(first.get_by_label("Refusal")).to_have_attribute("placeholder", "6")
    expect(first.get_by_label("These are all of its topics")).to_be_checked()
    first.get_by_label("Forfeit cost").fill("9")
    expect(desk.locator("#preview")).to_contain_text("Make it 6 or less")
    first.get_by_label("Forfeit cost").fill("")

    desk.get_by_role("button", name="Add a card").click()
    desk.keyboard.type("Juggle three lemons")
    admin.save(desk)
    expect(face).to_contain_text("+11")
    expect(face.locator(".spicify-card-text")).not_to_have_css("margin-top", "0px")
    inspect(desk, "set")
    admin.publish(desk)
    inspect(desk, "overview")

    deck = call_api(desk, "GET", "/decks/garden-party")
    assert deck["sets"] == [{"name": "cold-1", "heat": "cold", "cards": 2, "total_reward": 19}]
    assert deck["cards"][0]["topics"] == ["dancing"]

    desk.get_by_role("link", name="All cards").click()
    desk.locator(".action-select").last.check()
    desk.get_by_label("Action:").select_option("edit_chosen")
    desk.get_by_role("button", name="Go").click()
    desk.locator("[name=heat]").select_option("hot")
    desk.get_by_role("button", name="Change 1 card").click()
    expect(desk.get_by_role("row", name="Juggle three lemons")).to_contain_text("Hot 1")


def test_the_worked_example_follows_the_form(desk):
    bonuses = [{"Label": "Blindfolded", "Points": 2}, {"Label": "On one leg", "Points": -1}]
    admin.write_preset(desk, "spicify", "Layers", {"Score by clothing": True}, bonuses)
    explained = desk.locator("#explained")
    expect(explained).to_contain_text("On one leg")
    example = explained.locator("[data-part=example]")
    before = example.text_content()

    admin.fill_in(desk, {"Points per garment off": 101})
    expect(explained).to_contain_text("Points per garment off: Ensure this value")
    admin.fill_in(desk, {"Points per garment off": 7})
    expect(example).not_to_be_empty()
    expect(example).not_to_have_text(before)
    admin.save(desk)
    inspect(desk, "preset")


def test_the_pages_work_on_a_phone_in_the_dark(phones, organiser):
    page = phones(color_scheme="dark")
    admin.log_in(page, organiser)
    admin.write_deck(page, "Pocket", ["Whistle a tune", "Whistle a tune!"])
    inspect(page, "phone-overview")
    deck = page.url.removesuffix("change/")

    page.get_by_role("link", name="Edit Cold 1").click()
    page.get_by_label("Challenge").first.fill("Whistle a long tune")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview .spicify-card")).to_contain_text("Whistle a long tune")
    page.keyboard.press("Escape")
    admin.save(page)
    inspect(page, "phone-set")

    for name in ("publish", "versions", "history", "settings"):
        page.goto(f"{deck}{name}/")
        inspect(page, f"phone-{name}")
    for name in ("deck", "draftcard"):
        page.goto(f"/admin/decks/{name}/")
        inspect(page, f"phone-{name}-list")
