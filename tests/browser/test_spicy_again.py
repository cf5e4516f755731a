"""What brings a party back to Spicy: the guide, a series, the story and reactions."""

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, join_room, open_room, room_api, screenshot
from tests.browser.spicy import UNHURRIED, cards, lay_a_card, part, start_game

SMALL_TEXT = """() => [...document.querySelectorAll("main *")].filter((node) =>
  node.checkVisibility() && !node.closest(".sr-only")
  && [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim())
  && parseFloat(getComputedStyle(node).fontSize) * (node.getScreenCTM?.().a ?? 1) < 11.99
).map((node) => node.outerHTML)"""


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def lay(page, card, claim):
    part(page, "hand").get_by_role("radio", name=card).check()
    part(page, "claims").get_by_role("radio", name=claim, exact=True).check()
    part(page, "lay").click()


def test_the_guided_game_teaches_five_moves(phones):
    page = phones(320, 568)
    page.goto("/")
    page.get_by_role("link", name="Learn by playing").click()
    coach = page.locator("#coach")
    lay(page, "Wasabi 9", "Chili 1")
    expect(page.get_by_text("Not that one").first).to_be_visible()
    lay(page, "Chili 2", "Chili 2")
    expect(coach).to_contain_text("Bluff: call")
    screenshot(page, "guide")
    assert_accessible(page)
    lay(page, "Wasabi 9", "Chili 7")
    expect(coach).to_contain_text("Wrong number!")
    part(page, "doubt").click()
    expect(coach).to_contain_text("wild is every number")
    lay(page, "Number wild", "Pepper 6")
    expect(coach).to_contain_text("Play Wasabi 8")
    lay(page, "Wasabi 8", "Wasabi 8")
    expect(coach).to_contain_text("You are ready!")
    expect(part(page, "mine")).to_contain_text("Won: 6. Trophies: 1.")
    click(page, "Play for real")
    expect(page.get_by_label("Room code")).to_be_visible()


def test_a_series_of_two_is_told_kept_and_resumed_in_another_room(phones):
    ana, bo = phones(320, 568), phones()
    rules = UNHURRIED | {"hand_size": 1}
    join_room(bo, open_room(ana, "spicy", "Ana", rules=rules), "Bo")
    ana.get_by_label("Play a series").select_option("2")
    expect(bo.locator("#lobby .series")).to_contain_text("First to 2 wins")
    for game in (1, 2):
        room_api(ana, "POST", "/start", {"starter": 0})
        lay_a_card(ana)
        part(bo, "allow").click()
        expect(part(ana, "mine")).to_contain_text("Trophies: 1")
        room_api(ana, "POST", "/end", {})
        expect(bo.locator("#result .series tbody tr").first).to_have_text(f"Ana{game}{9 * game}")
        if game == 1:
            ana.get_by_label("Keep the tally").check()
            click(ana, "Rematch")
            expect(bo.locator("#lobby .series")).to_contain_text("1 game")
    expect(bo.locator(".podium")).to_contain_text("Ana wins the series!")
    # Going home does not take Bo out of the kept tally.
    click(ana, "Rematch")
    room_api(bo, "DELETE", "/me")
    expect(ana.locator("#lobby .series tbody tr")).to_have_count(1)

    join_room(bo, open_room(ana, "spicy", "Ana"), "bo")
    click(ana, "Resume the series")
    expect(bo.locator("#lobby .series tbody tr")).to_have_text(["Ana218", "bo0−2"])
    expect(ana.get_by_label("Keep the tally")).to_be_checked()
    screenshot(ana, "series-lobby")
    assert_accessible(ana)
    room_api(bo, "DELETE", "/me")
    expect(ana.locator("#lobby .series tbody tr")).to_have_count(1)
    room_api(bo, "DELETE", "/me?forget=true")
    kept = ana.evaluate_handle("localStorage")
    ana.wait_for_function("(kept) => !kept['hotseat.series'].includes('bo')", arg=kept)


def test_reactions_the_reveal_and_the_story(phones):
    ana, bo = phones(320, 568, reduced_motion="no-preference"), phones()
    start_game([ana, bo])
    click(bo, "Reactions")
    screenshot(bo, "reactions")
    assert_accessible(bo)
    click(bo, "Ha ha!")
    expect(ana.locator(".reaction[data-from='1']")).to_have_text("Ha ha!")
    click(bo, "Reactions")
    bo.get_by_label("Mute reactions").check()
    click(ana, "Reactions")
    click(ana, "Ouch!")
    expect(ana.locator(".reaction[data-from='0']")).to_be_attached()
    assert not bo.locator(".reaction[data-from='0']").count()
    bo.keyboard.press("Escape")

    for page in (ana, bo, ana):
        lay_a_card(page)
    expect(cards(ana)).to_have_count(4)
    # Each change of the table is noted: whether the reveal is up, and the tally beside it.
    ana.evaluate("""() => new MutationObserver(() => {
      if (document.querySelector(".spicy-moment"))
        window.atReveal ??= document.querySelector("[data-part=mine]").textContent;
    }).observe(document.body, {subtree: true, childList: true})""")
    before = part(ana, "mine").text_content()
    part(bo, "doubt").click()
    expect(part(ana, "mine")).not_to_have_text(before)
    assert ana.evaluate("window.atReveal") == before

    room_api(ana, "POST", "/end", {})
    expect(bo.locator(".spicy-awards")).to_contain_text("Biggest stack")
    click(bo, "Step through the game")
    click(bo, "Next move")
    expect(bo.locator(".spicy-step")).to_contain_text("Ana claims Chili 1.")
    expect(bo.locator(".spicy-step .spicy-back")).to_be_visible()
    click(ana, "Show my bluffs")
    expect(bo.locator(".spicy-step .spicy-card")).to_be_visible()
    screenshot(bo, "story-step")
    assert_accessible(bo)
    expect(ana.get_by_role("button", name="Show my bluffs")).to_have_count(0)
    screenshot(ana, "story")
    assert ana.evaluate(SMALL_TEXT) == []
    assert_accessible(ana)

    tv = phones(1280, 720)
    tv.goto("/tv/" + room_api(ana, "POST", "/screens", {})["url"].partition("/tv/")[2])
    expect(tv.locator("#result")).to_contain_text("Who bluffed?")
    click(ana, "Reactions")
    click(ana, "Ouch!")
    expect(tv.locator(".reaction")).to_have_text("Ana: Ouch!")


def test_the_smallest_phone_shows_the_whole_table_on_your_turn(phones):
    page = phones(320, 568)
    open_room(page, "spicy", "Ana", bots=["easy"] * 4)
    click(page, "Add a bot")
    screenshot(page, "add-bot")
    click(page, "Expert")
    expect(page.locator("#lobby .roster")).to_contain_text("Sly")
    room_api(page, "POST", "/start", {"starter": 0})
    cards(page).first.check()
    screenshot(page, "small-turn")
    for each in (part(page, "until-end"), part(page, "mine"), part(page, "lay")):
        expect(each).to_be_in_viewport(ratio=0.99, timeout=3000)
    for tally in page.locator(".spicy-seat .spicy-tally").all():
        expect(tally).to_be_in_viewport(ratio=0.99)
    assert page.evaluate(SMALL_TEXT) == []


def test_extras_keep_clear_of_their_hint_and_a_german_score_sheet_keeps_names_whole(phones):
    ana, bo = phones(320, 568, locale="de"), phones()
    rules = UNHURRIED | {"variants": ["change_your_luck"]}
    join_room(bo, open_room(ana, "spicy", "Maximiliane", rules=rules), "Bo")
    room_api(ana, "POST", "/start", {"starter": 1})
    lay_a_card(bo)
    cards(ana).first.check()
    part(ana, "claims").locator("[value=chili-5]").check()
    part(ana, "extras").get_by_role("checkbox").first.check()
    screenshot(ana, "extras")
    hint = ana.locator(".spicy-options legend").bounding_box()
    chosen = part(ana, "extras").locator(".spicy-card").first.bounding_box()
    assert chosen["y"] - 4 >= hint["y"] + hint["height"]
    room_api(ana, "POST", "/end", {})
    name = ana.locator(".spicy-sheet").get_by_role("rowheader", name="Maximiliane")
    assert name.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")
    assert_accessible(ana)
