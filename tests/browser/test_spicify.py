"""Whole games of Spicify, from the lobby to the result."""

from playwright.sync_api import expect

from tests.browser import admin
from tests.browser.helpers import assert_accessible, room_api, screenshot
from tests.browser.spicify import (
    card_text,
    catch_up,
    do,
    gather,
    make_move,
    part,
    play_to_the_end,
)
from tests.rooms.client import Seat


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def totals(page):
    return page.locator(".spicify-sheet tfoot td")


def test_a_couple_plays_for_their_prizes(phones):
    ana, bo = pages = [phones(), phones(320, 568, color_scheme="dark")]
    gather(pages, rules={"max_turns": 4})
    for page, prize in zip(pages, ["Breakfast <i>in</i> bed", "A foot rub"], strict=True):
        click(page, "Name your prize")
        page.get_by_label("Your prize").fill(prize)
        click(page, "Save")
        expect(page.get_by_role("dialog")).to_have_count(0)
    room_api(ana, "POST", "/start", {"starter": 1})
    expect(part(bo, "promise")).to_contain_text("With two players, it is obvious")
    do(bo, "draw", "refuse")
    do(ana, "draw")
    expect(card_text(bo)).to_have_text(card_text(ana).inner_text())
    screenshot(ana, "spicify-couple")
    part(bo, "veto").click()
    do(bo, "draw", "refuse")
    play_to_the_end(pages)
    expect(ana.locator("#result")).to_contain_text("You win!")
    expect(bo.locator(".spicify-prize")).to_have_text("The prize for Ana Breakfast <i>in</i> bed")
    expect(bo.locator(".spicify-sheet")).to_contain_text("1 card was vetoed.")
    assert_accessible(bo)
    screenshot(ana, "spicify-result")


def test_a_deck_written_in_the_admin_is_played_to_the_end_on_four_phones(phones, server):
    ana, *guests = pages = [phones(1280, 800), phones(), phones(color_scheme="dark"), phones(320)]
    duet = {"Challenge": "Hum a <b>duet</b>", "Partner": "Any partner", "Reward": 9}
    admin.new_account(ana, server)
    admin.write_deck(ana, "Parlour songs", [duet, {"Challenge": "Take a bow", "Reward": 4}])
    ana.goto("/")
    gather(pages)
    click(ana, "Choose cards")
    ana.locator("[name=sets-0][value='starter/cold-1']").uncheck()
    ana.locator("summary:visible", has_text="Parlour songs").click()
    ana.locator("[name=sets-0][value='parlour-songs/cold-1']").check()
    click(ana, "Save")
    expect(guests[0].locator("#lobby")).to_contain_text("Cold 1 (Parlour songs)")
    click(ana, "Start the game")
    expect(part(ana, "progress")).to_have_text("4 cards left")
    assert any(make_move(page) for page in pages)
    for page in pages:
        expect(card_text(page)).to_be_visible()
        assert card_text(page).inner_text() in ("Hum a <b>duet</b>", "Take a bow")
    play_to_the_end(pages)
    expect(guests[1].locator("#result")).to_contain_text("Every card has been played.")
    expect(totals(guests[2])).to_have_text(["22", "22"])


def test_modifiers_clothing_and_a_bonus_from_a_preset_written_in_the_admin(phones, server):
    ana, bo = phones(1280, 800), phones(320, 568)
    options = {"Modifiers": True, "Score by clothing": True, "Points per garment off": 3}
    dance = {"Challenge": "Dance", "Partner": "Any partner", "Reward": 11, "Clothes": "Shirt off"}
    admin.new_account(ana, server)
    admin.write_deck(ana, "One dance", [dance])
    admin.write_preset(ana, "spicify", "Daring", options, [{"Label": "Blindfolded", "Points": 2}])
    ana.goto("/")
    code = gather([ana, bo], sets=[["one-dance/cold-1"]])
    door = Seat(server.url, {"code": code, "seat": None, "token": ""})
    _, dee = door.join("Cy"), door.join("Dee")
    click(ana, "House rules")
    ana.get_by_label("Start from a preset").select_option(label="Daring")
    click(ana, "Save")
    expect(bo.locator("#lobby")).to_contain_text("Each extra garment off adds 3")
    room_api(ana, "POST", "/start", {"starter": 0})
    # With Bo as the only opponent, every pick modifier leads to him.
    dee.call("DELETE", "/me")

    do(ana, "draw")
    expect(bo.locator(".spicify-modifier")).to_have_count(2)
    click(ana, "Wear less")
    click(ana, "Wear less")
    ana.get_by_label("Blindfolded").check()
    assert_accessible(ana)
    do(ana, "accept")
    if (snapshot := catch_up(bo))["view"]["phase"] == "pick":
        do([ana, bo][snapshot["awaited"][0]], "pick")
    expect(part(bo, "stake")).to_contain_text("Ana: 2 more garments off +6")
    assert_accessible(bo)
    click(bo, "Wear more")
    do(bo, "join", "done", "draw", "refuse")
    terms = ana.locator(".spicify-sheet .spicify-terms li")
    expect(terms).to_have_text(
        ["Reward +11", "Ana: 2 more garments off +6", "Bo: 1 garment kept on −1", "Blindfolded +2"]
    )
    expect(totals(ana)).to_have_text(["18", "12"])
