import json
from gettext import translation
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser import spicify, spicy
from tests.browser.helpers import assert_fits, screenshot
from tests.browser.shell.steps import hold, sit, tap
from tests.browser.shell.test_pages import weight
from tests.rooms.client import open_room, start_game
from tests.translations.catalogues import DOMAINS, LANGUAGES, LOCALE

# Controls whose words leave their box or the screen, or are broken in the middle.
CRAMPED = """() => {
  const controls = document.querySelectorAll("button, .button, .badge, .choices span, h1, h2, th");
  const words = (node) => {
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    const found = [];
    for (let text; (text = texts.nextNode()); ) {
      const holder = text.parentElement;
      const isForScreenReaders = holder.closest(".sr-only") || holder.offsetWidth === 1;
      if (isForScreenReaders || !holder.checkVisibility()) continue;
      for (const {index, 0: word} of text.data.matchAll(/\\p{L}+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        found.push([...range.getClientRects()]);
      }
    }
    return found;
  };
  return [...controls].filter((node) => {
    const box = node.getBoundingClientRect();
    const [left, right] = [Math.max(box.left, 0) - 1, Math.min(box.right, innerWidth) + 1];
    const spills = (word) => word.left < left || word.right > right || word.bottom > box.bottom + 6;
    return box.width > 1 && words(node).some((pieces) => pieces.length > 1 || pieces.some(spills));
  }).map((node) => node.innerText);
}"""


def say(language, english):
    catalogues = (translation(domain, LOCALE, [language]) for domain in DOMAINS)
    return next(words for each in catalogues if (words := each.gettext(english)) != english)


def look_at(page, name):
    screenshot(page, f"{page.locator('html').get_attribute('lang')}-{name}")
    assert_fits(page)
    assert page.evaluate(CRAMPED) == []


def look_into(page, language, label):
    tap(page, say(language, label))
    expect(page.get_by_role("dialog")).to_be_visible()
    look_at(page, label.lower().replace(" ", "-"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("locale", "turn", "refusal"),
    [
        ("en-GB", "Your turn", "That card is not in your hand."),
        ("it-IT", "Tocca a te", "Non hai quella carta in mano."),
        ("de-AT", "Du bist dran", "Diese Karte hast du nicht auf der Hand."),
    ],
)
def test_the_table_and_an_engines_refusal_over_the_socket_are_in_my_language(
    phones, server, locale, turn, refusal
):
    ana, _ = start_game(server.url)
    held = ana.offer("play")["choices"]["card"]
    absent = next(card for n in range(1, 11) if (card := f"chili-{n}") not in held)
    page = phones(locale=locale)
    page.add_init_script(f"""
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (frame) {{
        send.call(this, frame.replace(/"card":"[^"]+"/, '"card":{json.dumps(absent)}'));
      }};""")
    sit(page, ana)
    expect(spicy.part(page, "headline")).to_have_text(turn)
    spicy.cards(page).first.check()
    spicy.claims(page).first.check()
    spicy.part(page, "lay").click()
    expect(page.locator(".toast")).to_have_text(refusal)


def test_the_switch_overrides_the_browser_and_a_faulty_rule_is_explained(phones, server):
    (ana,) = open_room(server.url, players=1)
    page = sit(phones(locale="it-IT"), ana)
    tap(page, "Menu", "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    tap(page, "Hausregeln")
    page.get_by_label("Mit Vorlage beginnen").select_option(label="Sanft")
    page.get_by_label("Exemplare je Karte").fill("1")
    tap(page, "Speichern")
    problem = page.get_by_role("dialog").get_by_role("alert")
    expect(problem).to_contain_text("Karten unter dem Weltende: Ein Deck mit 40 Karten")


def look_at_the_first_page_and_the_rules(page, language):
    for name, path in {"spicy": "/rules/spicy", "spicify": "/rules/spicify?adult=yes"}.items():
        page.goto(path)
        look_at(page, f"rules-{name}")
    page.goto("/")
    look_at(page, "first-page")
    look_into(page, language, "Play against bots")


def look_at_spicy(page, server, language):
    rules = spicy.UNHURRIED | {"variants": ["copy_cat"]}
    ana, bo, _ = open_room(server.url, players=3, rules=rules)
    sit(page, ana)
    expect(page.locator(".in-words")).to_contain_text(say(language, "Copy cat"))
    look_at(page, "spicy-lobby")
    look_into(page, language, "House rules")
    ana.post("/start", starter=1)
    bo.do("play")
    spicy.catch_up(page)
    spicy.cards(page).first.check()
    look_at(page, "spicy-table")
    ana.post("/end")
    expect(page.locator("#result")).to_be_visible()
    look_at(page, "spicy-result")


def look_at_spicify(page, server, language):
    ana, *_ = open_room(server.url, "spicify", players=4, preset="everything-on")
    sit(page, ana)
    expect(page.locator(".in-words")).to_contain_text(f"{say(language, 'Cold')} 1 (")
    expect(page.locator(".in-words")).to_contain_text(say(language, "Blindfolded"))
    look_at(page, "spicify-lobby")
    look_into(page, language, "Set my limits")
    ana.post("/start", starter=0)
    expect(spicify.answer(page)).to_be_visible()
    look_at(page, "spicify-draw")
    spicify.do(page, "draw")
    expect(spicify.card_text(page)).to_have_attribute("lang", language)
    expect(spicify.part(page, "options")).to_contain_text(say(language, "Blindfolded"))
    look_at(page, "spicify-decide")
    spicify.do(page, "refuse")
    ana.post("/end")
    expect(page.locator("#result")).to_be_visible()
    look_at(page, "spicify-result")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_fits_320_px(phones, server, language):
    page = phones(width=320, height=640, locale=language)
    look_at_the_first_page_and_the_rules(page, language)
    look_at_spicy(page, server, language)
    look_at_spicify(page, server, language)


def test_a_cards_topics_are_named_in_my_language(phones, server):
    players = start_game(server.url, "spicify", sets=[["starter/hot-1"]])
    for drawer in cycle(players):
        drawer.do("draw")
        if "touch" in drawer.snapshot()["view"]["card"]["topics"]:
            break
        drawer.do("veto")
    page = sit(phones(locale="de"), drawer)
    tap(page, say("de", "Show me the game"))
    expect(page.locator(".spicify-card-topics")).to_contain_text("Berührung")


def test_the_weight_budgets_hold_in_german(phones, server):
    assert weight(phones(locale="de"), "/") <= 100_000
    for game in ("spicy", "spicify"):
        ana, _ = start_game(server.url, game)
        assert weight(hold(phones(locale="de"), ana), f"/r/{ana.code}") <= 200_000
