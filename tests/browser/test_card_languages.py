"""A deck is translated in the admin, and everyone at one table reads it in their own language."""

from playwright.sync_api import expect

from tests.browser import admin
from tests.browser.helpers import (
    assert_accessible,
    join_room,
    open_room,
    room_api,
    screenshot,
)
from tests.browser.spicify import card_text, do, part
from tests.rooms.client import Seat

READINGS = {
    "it": "{drawer}, balla con {partner}.",
    "de": "{drawer}, tanz für {partner}.",
    "nl": "{drawer}, dans met {partner}.",
}
HEBREW = "{drawer} מספרת בדיחה 3 פעמים!"


def translate(page, language, words):
    page.get_by_role("link", name="Translations").click()
    page.get_by_label("Translate into").select_option(language)
    page.get_by_role("button", name="Translate").click()
    page.get_by_label("Challenge").fill(words)
    admin.save(page)


def write_and_translate(page):
    admin.start_deck(page, "Four tongues")
    row = page.locator(".card-row").first
    row.get_by_label("Challenge").fill("{drawer}, dance with .")
    page.keyboard.press("ArrowLeft")
    row.get_by_role("button", name="{partner}").click()
    expect(row.get_by_label("Challenge")).to_have_value("{drawer}, dance with {partner}.")
    expect(row.get_by_text("but it is solo")).to_be_visible()
    screenshot(page, "languages-solo")
    admin.fill_in(row, {"Partner": "Any partner"})
    expect(row.get_by_text("but it is solo")).to_be_hidden()
    admin.save(page)
    for language, words in READINGS.items():
        translate(page, language, words)
    assert_accessible(page)
    screenshot(page, "languages-editor")
    page.get_by_role("link", name="Translations").click()
    screenshot(page, "languages-list")
    page.get_by_role("link", name="Sets", exact=True).click()
    admin.publish(page)


def test_one_card_on_four_phones_in_four_languages(phones, server):
    ana = phones(1100, 800)
    admin.new_account(ana, server)
    write_and_translate(ana)
    ana.goto("/")
    ana.set_viewport_size({"width": 390, "height": 844})
    # The interface has no Dutch, but this deck has.
    bo, cy, dee = (phones(locale=locale) for locale in ("it-IT", "de-AT", "nl-NL"))
    rules = {
        "bonuses": [{"label": "Barefoot", "points": 2}],
        "translations": {"it": {"Barefoot": "Scalzi"}},
    }
    code = open_room(ana, "spicify", "Ana", sets=[["four-tongues/cold-1"]] * 2, rules=rules)
    for page, name in ((bo, "Bo"), (cy, "Cy"), (dee, "🇳🇱 Dee")):
        join_room(page, code, name)
    expect(bo.locator(".in-words")).to_contain_text("English, Deutsch, Italiano, Nederlands")
    expect(bo.locator(".in-words")).to_contain_text("Scalzi")
    expect(bo.locator(".avatar").filter(has_text="🇳🇱").first).to_be_visible()
    tv = phones(1280, 720)
    link = room_api(ana, "POST", "/screens", {"hide_text": False})["url"]
    tv.goto(link[link.index("/tv/") :])
    tv.get_by_label("18 or older").check()
    tv.get_by_role("button", name="Show the table").click()
    tv.get_by_role("button", name="Card languages").click()
    tv.get_by_label("Second language").select_option("Italiano")
    tv.get_by_role("button", name="Save").click()

    room_api(ana, "POST", "/start", {"starter": 1})
    do(bo, "draw")
    expect(card_text(ana)).to_have_text("Bo, dance with your partner.")
    expect(card_text(bo)).to_have_text("Bo, balla con l’altra persona.")
    expect(card_text(cy)).to_have_text("Bo, tanz für dein Gegenüber.")
    expect(bo.locator("#table .choices")).to_contain_text("Scalzi")
    assert_accessible(bo)
    screenshot(bo, "languages-phone")
    do(bo, "accept")
    bo.locator("[data-action=pick]", has_text="Ana").click()
    expect(card_text(dee)).to_have_text("Bo, dans met Ana.")
    expect(card_text(tv)).to_have_text(["Bo, dance with Ana.", "Bo, balla con Ana."])
    screenshot(tv, "languages-tv")
    for words, language in (("Bo, dance with Ana.", "en"), ("Bo, tanz für Ana.", "de")):
        part(cy, "card").get_by_role("button").click()
        expect(card_text(cy)).to_have_text(words)
        expect(card_text(cy)).to_have_attribute("lang", language)
    do(ana, "join")
    do(bo, "done")
    room_api(ana, "POST", "/end", {})
    expect(cy.locator(".spicify-sheet-card")).to_have_text("Bo, tanz für Ana.")


def test_words_keep_their_direction_and_an_untranslated_card_its_language(phones, server):
    ana = phones(locale="it-IT")
    code = open_room(ana, "spicify", "Ana")
    room_api(ana, "PUT", "/own-cards", {"cards": [{"text": HEBREW}]})
    room_api(ana, "PUT", "/setup", {"sets": [["@own/cold"]]})
    Seat(server.url, {"code": code, "seat": 0, "token": ""}).join("ليلى!")
    expect(ana.get_by_text("ليلى!").first).to_have_css("direction", "rtl")
    room_api(ana, "POST", "/start", {"starter": 0})
    do(ana, "draw")
    expect(card_text(ana)).to_have_text(HEBREW.replace("{drawer}", "Ana"))
    expect(card_text(ana)).to_have_css("direction", "rtl")
    expect(part(ana, "card").get_by_role("button")).to_have_count(0)
    screenshot(ana, "languages-hebrew")
