import io
import re

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, open_room, room_api, screenshot
from tests.browser.spicy import (
    UNHURRIED,
    cards,
    catch_up,
    claims,
    lay_a_card,
    part,
    play_to_the_end,
    press,
    settle,
    start_game,
)
from tests.rooms.client import Seat

# A reveal, and what screen readers are told, are gone again after a few seconds.
NOTE_PASSING_SIGHTS = """() => new MutationObserver(() => {
  for (const node of document.querySelectorAll(".spicy-moment, [data-announcer] p")) {
    const words = [...node.querySelectorAll("[data-part]:not([data-part=flip])")];
    document.body.dataset.seen += words.map((w) => w.textContent).join(" ") || node.textContent;
  }
}).observe(document.body, {childList: true, subtree: true})"""

# Leaves a reveal up for as long as a slow machine needs to look at it.
KEEP_REVEALS = """async () => {
  const table = document.querySelector("script[src$='/spicy/table.js']").src;
  const {REVEAL_MS} = await import(new URL("moments.js", table));
  const later = setTimeout;
  window.setTimeout = (run, wait, ...rest) => wait === REVEAL_MS ? 0 : later(run, wait, ...rest);
}"""


@pytest.fixture
def against(server):
    """Starts a game in which the page, as Ana, begins. The others play through the API."""

    def start(page, *names, **rules):
        code = open_room(page, "spicy", "Ana", rules=UNHURRIED | rules)
        door = Seat(server.url, {"code": code, "seat": None, "token": ""})
        others = [door.join(name) for name in names]
        room_api(page, "POST", "/start", {"starter": 0})
        catch_up(page)
        return others

    return start


def expect_seen(page, pattern):
    expect(page.locator("body")).to_have_attribute("data-seen", re.compile(pattern))


def latest_move(page):
    return page.locator("#moves li").first


def test_three_people_play_a_game_to_its_result(phones):
    ana, bo, cy = pages = [phones(), phones(color_scheme="dark"), phones(1280, 800)]
    start_game(pages, hand_size=2)
    expect(part(bo, "headline")).to_have_text("Ana’s turn")
    assert_accessible(ana)
    lay_a_card(ana)
    expect(part(cy, "caption")).to_have_text("Ana says Chili 1")
    assert_accessible(bo)
    screenshot(cy, "spicy-desktop")
    press(cy, "doubt")
    play_to_the_end(pages)
    result = room_api(ana, "GET", "")["result"]
    totals = [str(score["points"]).replace("-", "−") for score in result["scores"]]
    expect(bo.locator(".spicy-sheet tbody td:last-child")).to_have_text(totals)
    expect(pages[result["winners"][0]].locator("#result")).to_contain_text(re.compile("win|tie"))
    assert_accessible(ana)


def test_an_honest_play_takes_two_taps_and_a_challenge_one(phones, against):
    page = phones(reduced_motion="no-preference")
    [bo] = against(page, "Bo", hand_size=30, copies=3, wilds=0, cards_under_end=0)
    page.evaluate(NOTE_PASSING_SIGHTS)
    part(page, "hand").locator(".true input").first.check()
    press(page, "lay")
    bo.do("challenge", trait="spice")
    expect_seen(page, "Bo challenges Ana’s spice! True! Ana wins 1 card.")
    expect_seen(page, "Shown: [A-Z][a-z]+ [123]. Ana wins 1 card.")
    lie = next(card for card in bo.snapshot()["view"]["hand"] if card.startswith("pepper"))
    bo.do("play", card=lie, claim="chili-1")
    catch_up(page)
    press(page, "doubt-spice")
    expect_seen(page, "Bluff! Ana wins 1 card.")
    expect(part(page, "mine").locator("[data-part=won]")).to_have_text("2")


def test_a_copy_with_extras_is_laid_and_a_copy_is_challenged_on_both(phones, against):
    page = phones()
    bo, cy = against(page, "Bo", "Cy", variants=["copy_cat", "change_your_luck"])
    lay_a_card(page)
    bo.do("play", claim="chili-5")
    catch_up(page)
    cards(page).first.check()
    extras = part(page, "extras").get_by_role("checkbox")
    extras.nth(0).check()
    extras.nth(1).check()
    expect(extras.nth(2)).to_be_disabled()
    assert_accessible(page)
    press(page, "lay")
    expect(latest_move(page)).to_have_text("Ana copies Chili 5. Ana swaps 2 more cards.")
    expect(part(page, "size")).to_have_text("5 cards")
    cy.do("copy")
    page.get_by_role("button", name="That’s no copy!").click()
    expect(latest_move(page)).to_contain_text("Ana challenges Cy’s copy!")


def test_a_game_with_copy_cat_is_played_to_its_result(phones):
    ana, bo = pages = [phones(), phones()]
    start_game(pages, variants=["copy_cat"], hand_size=2, announce_last_card=True)
    lay_a_card(ana)
    catch_up(bo)
    cards(bo).first.check()
    bo.get_by_role("radio", name="Copy Chili 1").check()
    press(bo, "lay")
    expect(part(ana, "flag")).to_have_text("Copy!")
    play_to_the_end(pages)
    expect(bo.locator("#result")).to_contain_text("A second trophy wins")


def test_a_raid_is_shown_and_so_is_a_forgotten_announcement(phones, against):
    page = phones()
    [bo] = against(page, "Bo", variants=["spice_raider"], hand_size=2, announce_last_card=True)
    lay_a_card(page)
    bo.do("play", claim="chili-4")
    expect(part(page, "flag")).to_have_text("Raid!")
    cards(page).first.check()
    claims(page).first.check()
    press(page, "lay")
    expect(latest_move(page)).to_contain_text("Ana forgets to announce")
    bo.do("play", announce=True)
    expect(page.locator("#moves")).to_contain_text("Bo raids 2 cards.")
    expect(part(page, "flag")).to_have_text("Last card!")


def tab_to(page, target):
    for _ in range(30):
        if target.evaluate("node => node.contains(document.activeElement)"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def use_by_keyboard(page, name):
    version = catch_up(page)["version"]
    tab_to(page, part(page, name))
    page.keyboard.press("Enter")
    settle(page, version)


def test_every_move_can_be_made_by_keyboard_alone(phones, against):
    page = phones(1280, 800)
    [bo] = against(page, "Bo", challenge_seconds=600)
    tab_to(page, part(page, "hand"))
    page.keyboard.press("ArrowRight")
    expect(cards(page).nth(1)).to_be_checked()
    tab_to(page, part(page, "claims"))
    page.keyboard.press("ArrowRight")
    use_by_keyboard(page, "lay")
    bo.do("allow")
    bo.do("play")
    for name in ("allow", "pass", "doubt"):
        use_by_keyboard(page, name)
    moves = [event["type"] for event in catch_up(page)["view"]["log"]]
    assert moves == ["play", "play", "pass", "challenge"]


def test_focus_and_selection_stay_while_others_act(phones, against):
    page = phones()
    bo, cy = against(page, "Bo", "Cy")
    press(page, "pass")
    picked = cards(page).nth(3).element_handle()
    picked.check()
    for seat, move in ((bo, "play"), (cy, "pass"), (cy, "challenge")):
        seat.do(move)
        catch_up(page)
        assert picked.evaluate("input => input.checked && input === document.activeElement")


def test_each_card_of_a_hand_of_25_can_be_picked_on_a_small_phone(phones, against):
    page = phones(320, 568)
    others = ["Bo", "Maximiliana Wolfenstein", "Dee", "Eli", "Fay"]
    against(page, *others, hand_size=25, copies=6, variants=["we_love_chili", "change_your_luck"])
    expect(cards(page)).to_have_count(25)
    assert_accessible(page)
    screenshot(page, "spicy-25-cards")
    # Each card keeps a square of 44 px that no other covers.
    assert not cards(page).evaluate_all("""inputs => inputs.flatMap((input) => {
      input.scrollIntoView({block: "center"});
      const {x, y} = input.getBoundingClientRect();
      return [[1, 1], [43, 1], [1, 43], [43, 43]].filter(
        ([dx, dy]) => document.elementFromPoint(x + dx, y + dy) !== input);
    })""")


def test_the_tv_shows_the_whole_table_on_one_screen_and_no_hand(phones, against):
    page, tv = phones(), phones(1920, 1080)
    against(page, "Bo", "Cy", "Dee", "Eli", "Fay")
    tv.goto("/tv/" + room_api(page, "POST", "/screens", {})["url"].split("/tv/")[1])
    lay_a_card(page)
    expect(part(tv, "caption")).to_have_text("Ana says Chili 1")
    expect(tv.locator(".spicy-seat")).to_have_count(6)
    for seat in tv.locator(".spicy-seat").all():
        expect(seat).to_be_in_viewport(ratio=1)
    expect(tv.locator("#table .spicy-card, #table button:visible")).to_have_count(0)
    assert_accessible(tv)


def test_a_first_game_on_a_short_phone_keeps_what_matters_in_view(phones, against):
    page = phones(320, 568)
    [bo] = against(page, "Bo")
    expect(page.locator("[data-hint]:visible")).to_contain_text("luff")
    expect(page.locator(".spicy-seat")).to_be_in_viewport(ratio=0.99)
    for name in ("caption", "hand", "claims", "lay"):
        expect(part(page, name)).to_be_in_viewport(ratio=0.99)
    page.evaluate(KEEP_REVEALS)
    press(page, "pass")
    bo.do("play")
    catch_up(page)
    press(page, "doubt")
    reveal = page.locator(".spicy-moment")
    expect(reveal).to_be_in_viewport(ratio=0.99)
    face = Image.open(io.BytesIO(reveal.locator(".spicy-card").screenshot()))
    assert ImageStat.Stat(face.convert("L")).mean[0] > 128, "the revealed card is not drawn"
    assert_accessible(page)
    if catch_up(page)["view"]["turn"] == 0:
        press(page, "pass")
    bo.do("play")
    expect(reveal).to_contain_class("aside")
    strip, pile = reveal.bounding_box(), page.locator(".spicy-pile").bounding_box()
    assert strip["y"] + strip["height"] <= pile["y"]
    assert_accessible(page)


def test_the_rules_page_explains_it_all(phones):
    page = phones(320, 568)
    page.goto("/rules/spicy")
    expect(page.locator(".steps > li")).to_have_count(6)
    expect(page.locator("main")).to_contain_text("not affiliated")
    assert_accessible(page)
