"""Both tables say what is true now, and nothing of people or games that are gone."""

import pytest
from playwright.sync_api import expect

from tests.browser import spicify, spicy
from tests.browser.helpers import open_room, room_api, screenshot
from tests.rooms.client import Seat

# Stops the clock on whatever would fade by itself within seconds, so that only erasing removes it.
NOTHING_FADES = """const later = setTimeout;
window.setTimeout = (run, wait, ...rest) =>
  [3000, 3600, 6000].includes(wait) ? 0 : later(run, wait, ...rest);"""


@pytest.fixture
def start(server):
    """The page hosts as Ana. Gives the others, who play through the API."""

    def start_with(page, game, *names, starter=0, **rules):
        rules = spicy.UNHURRIED | rules if game == "spicy" else rules
        code = open_room(page, game, "Ana", rules=rules)
        door = Seat(server.url, {"code": code, "seat": None, "token": ""})
        others = [door.join(name) for name in names]
        expect(page.locator("#lobby")).to_contain_text(names[-1])
        room_api(page, "POST", "/start", {"starter": starter})
        expect(page.locator("#table")).to_be_visible()
        return others

    return start_with


def forget(page, seat):
    assert "Zelda" in page.content()
    assert seat.call("DELETE", "/me?forget=true").is_success
    page.wait_for_function("() => !document.documentElement.outerHTML.includes('Zelda')")


def test_a_forgotten_name_is_nowhere_at_the_spicify_table(phones, start):
    ana = phones()
    ana.add_init_script(NOTHING_FADES)
    zelda, *_ = start(ana, "spicify", "Zelda", "Cy", "Dee", starter=1)
    zelda.do("draw")
    expect(ana.locator("#table .spicify-card")).to_be_visible()
    zelda.do("refuse")
    expect(spicify.part(ana, "outcome")).to_contain_text("Zelda refused.")
    spicify.part(ana, "limits").click()
    ana.get_by_label("Zelda", exact=True).check()
    cards_seen = "sessionStorage.getItem('hotseat.draft.cards')"
    assert ana.evaluate(cards_seen)
    forget(ana, zelda)
    # She may have written any of them.
    assert ana.evaluate(cards_seen) is None
    expect(spicify.part(ana, "outcome")).to_contain_text("Guest refused.")
    expect(ana.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize("steps", [(), ("/end",), ("/end", "/rematch")])
def test_a_forgotten_name_is_nowhere_at_the_spicy_table(phones, start, steps):
    ana = phones()
    ana.add_init_script(NOTHING_FADES)
    zelda, cy = start(ana, "spicy", "Zelda", "Cy", starter=1)
    zelda.do("play")
    cy.do("challenge")
    room_api(ana, "POST", "/corrections", {"seat": 1, "points": 3})
    expect(ana.locator(".spicy-moment")).to_contain_text("Zelda")
    for name in ("Menu", "Players and watchers", "Manage Zelda"):
        ana.get_by_role("button", name=name, exact=True).click()
    for step in steps:
        room_api(ana, "POST", step, {})
        expect(ana.locator("#result" if step == "/end" else "#lobby")).to_be_visible()
    forget(ana, zelda)


@pytest.mark.parametrize("game", ["spicy", "spicify"])
def test_a_paused_game_is_nobodys_turn(phones, start, game):
    ana = phones()
    start(ana, game, "Bo")
    headline = ana.locator("#table [data-part=headline]")
    expect(headline).to_contain_text("Your turn")
    room_api(ana, "POST", "/pause", {})
    expect(headline).to_have_text("Paused")
    assert "Your turn" not in ana.title() + ana.locator("#play").inner_text()


def test_an_unannounced_last_card_says_why_it_came_back(phones, start):
    ana = phones(320, 568)
    [bo] = start(ana, "spicy", "Bo", hand_size=1, announce_last_card=True)
    spicy.cards(ana).first.check()
    spicy.claims(ana).first.check()
    spicy.press(ana, "lay")
    bo.do("pass")
    spicy.catch_up(ana)
    expect(spicy.part(ana, "setback")).to_contain_text("You did not announce your last card")
    expect(spicy.part(ana, "setback")).to_be_in_viewport(ratio=1)
    screenshot(ana, "spicy-setback")
    spicy.press(ana, "pass")
    expect(spicy.part(ana, "setback")).to_be_empty()


def test_a_draw_cut_short_by_worlds_end_says_what_was_drawn(phones, start):
    ana = phones()
    ana.add_init_script(NOTHING_FADES)
    [bo] = start(ana, "spicy", "Bo", starter=1, cards_under_end=87)
    lie = next(card for card in bo.snapshot()["view"]["hand"] if not card.endswith(("-1", "r")))
    bo.do("play", card=lie, claim="chili-1")
    spicy.catch_up(ana)
    spicy.press(ana, "doubt")
    expect(ana.locator(".spicy-moment")).to_contain_text("Bo draws 1 card.")


def test_a_bot_does_not_win_under_a_removed_players_name(phones, start):
    ana = phones()
    [cleo] = start(ana, "spicy", "Cleo", starter=1)
    cleo.do("pass")
    room_api(ana, "POST", "/corrections", {"seat": 1, "points": 50})
    spicy.catch_up(ana)
    room_api(ana, "DELETE", "/seats/1")
    room_api(ana, "POST", "/end", {})
    expect(ana.locator(".podium h2")).to_have_text("Bot for Cleo wins!")
    expect(ana.locator("#moves li").last).to_have_text("Cleo passes, and draws a card.")


def test_a_phone_that_was_offline_across_a_rematch_shows_only_the_present(phones, start):
    ana, sockets, online = phones(), [], [True]

    def connect(socket):
        if online:
            sockets.append(socket)
            socket.connect_to_server()

    ana.route_web_socket("**/ws/**", connect)
    [bo] = start(ana, "spicy", "Bo", starter=1)
    room_api(ana, "POST", "/host", {"seat": 1})
    bo.do("play")
    spicy.catch_up(ana)
    spicy.cards(ana).first.check()
    online.clear()
    sockets.pop().close()
    expect(ana.locator("#connection")).not_to_have_attribute("data-state", "online")
    bo.post("/end")
    bo.post("/rematch")
    bo.post("/start", starter=1)
    bo.do("pass")
    online.append(True)
    spicy.catch_up(ana)
    expect(ana.locator("#moves li")).to_have_text(["Bo passes, and draws a card."])
    expect(ana.locator("#table input:checked, .spicy-moment")).to_have_count(0)
