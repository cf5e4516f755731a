"""A couple with no account: on one phone, and with cards of their own."""

import json

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, open_room, room_api, screenshot
from tests.browser.spicify import (
    add_companion,
    answer,
    card_text,
    catch_up,
    do,
    gather,
    part,
    play_to_the_end,
)

COUNT_TAPS_AND_DIALOGS = """() => {
  Object.assign(window, {taps: 0, dialogs: 0});
  addEventListener("click", () => taps++, true);
  const showModal = HTMLDialogElement.prototype.showModal;
  HTMLDialogElement.prototype.showModal = function () { dialogs++; showModal.call(this); };
}"""
GO_AWAY = """() => {
  Object.defineProperty(document, "hidden", {value: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def click(page, name):
    # The keyboard need not wait for the guard against double taps.
    page.get_by_role("button", name=name).press("Enter")


def share_phone(phone, **body):
    open_room(phone, "spicify", "Ana", **body)
    add_companion(phone, "Bo")


def test_on_one_phone_13_cards_take_under_45_taps_and_each_answers_for_themselves(phones):
    phone = phones(360, 640)
    share_phone(phone)
    click(phone, "Bo Name your prize")
    expect(phone.locator("#lobby .qr")).to_have_count(0)
    phone.get_by_label("Your prize").fill("Breakfast in bed")
    phone.get_by_label("Your prize").press("Enter")
    expect(phone.locator(".couple button")).to_have_text(["Ana Name your prize", "Bo Prize saved"])
    expect(phone.get_by_role("dialog")).to_have_count(0)
    screenshot(phone, "couple-lobby")
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert_accessible(phone)

    phone.evaluate(COUNT_TAPS_AND_DIALOGS)
    click(phone, "Start the game")
    answer(phone, "draw").press("Enter")
    for left in range(13, 0, -1):
        expect(answer(phone, "accept")).to_be_visible()
        view = room_api(phone, "GET", "")["view"]
        drawer, other = ("Ana", "Bo") if view["drawer"] == 0 else ("Bo", "Ana")
        assert view["turns_left"] == left
        expect(phone.locator(".spicify-answerer")).to_have_text(f"{drawer} answers")
        screenshot(phone, "couple-decide")
        yes = answer(phone, "accept").bounding_box()
        answer(phone, "accept").press("Enter")
        if view["card"]["partner"] != "none":
            expect(phone.locator(".spicify-answerer")).to_have_text(f"{other} answers")
            expect(answer(phone, "decline")).to_be_visible()
            # One more tap by the drawer must not be the partner's answer.
            assert answer(phone).first.bounding_box()["x"] >= yes["x"] + yes["width"]
            screenshot(phone, "couple-ask")
            answer(phone, "join").press("Enter")
        if left == 2:
            expect(answer(phone, "done-and-draw")).to_contain_text(f"{other} draws cold")
            assert_accessible(phone)
            screenshot(phone, "couple-done")
        answer(phone, "done-and-draw" if left > 1 else "done").press("Enter")
    expect(phone.locator(".spicify-sheet tbody tr")).to_have_count(13)
    lines = room_api(phone, "GET", "")["result"]["breakdown"]
    assert {line["outcome"] for line in lines} == {"done"}
    joined = sum(line["partner"] is not None for line in lines)
    # Start, the first draw, a yes and a done for each card, and each partner's own yes.
    assert phone.evaluate("taps") == 2 + 2 * 13 + joined < 45
    assert phone.evaluate("dialogs") == 0

    click(phone, "Rematch")
    expect(phone.locator("#lobby")).to_contain_text("Cards: Cold 2")
    expect(phone.locator("#lobby")).to_contain_text("you have not played these sets yet")


def test_one_phone_shows_neither_a_card_beyond_a_limit_nor_whose_limit_it_is(phones):
    screens = []
    for seat in ("Ana", "Bo"):
        phone = phones()
        share_phone(phone)
        room_api(phone, "PUT", "/own-cards", {"cards": [{"text": "Purr.", "heat": "hot"}]})
        room_api(phone, "PUT", "/setup", {"sets": [["@own/hot"]]})
        click(phone, "Set my limits")
        if seat == "Bo":
            click(phone, "I am Bo")
        limits = phone.get_by_role("dialog", name=f"My limits ({seat})")
        limits.get_by_label("Cold only").check()
        expect(limits.get_by_role("status")).to_have_text("Saved")
        # A limit's veto waits while its owner shows as away, so the screen can be read.
        phone.evaluate(GO_AWAY)
        # Whoever wakes the phone does not find them open.
        expect(limits).to_have_count(0)
        room_api(phone, "POST", "/start", {"starter": 0})
        answer(phone, "draw").press("Enter")
        expect(part(phone, "headline")).to_have_text("Nothing to do")
        for holder in ("Ana", "Bo"):
            phone.get_by_role("radio", name=holder).click()
            expect(phone.get_by_role("radio", name=holder)).to_have_attribute("checked", "")
            parts = phone.locator(".spicify-prompt h2, .spicify-centre, .spicify-dock")
            screens.append("".join(parts.all_inner_texts()))
    assert len(set(screens)) == 1
    assert "The card is covered for now." in screens[0]


def test_one_phone_shows_choices_that_a_limit_rules_out_like_any_others(phones):
    phone = phones(320, 568, locale="de")
    bonus = {"label": "Eyes shut", "points": 2, "involves": ["blindfold"]}
    share_phone(phone, rules={"clothing_adjustment": True, "bonuses": [bonus]})
    cold = {"text": "cold", "reviewed": True}
    cards = [cold, cold, {"text": "hot {partner}", "heat": "hot", "reviewed": True}]
    room_api(phone, "PUT", "/own-cards", {"cards": cards})
    room_api(phone, "PUT", "/setup", {"sets": [["@own/cold", "@own/hot"]]})
    room_api(phone, "PUT", "/limits", {"max_clothes": 0, "avoid_topics": ["blindfold"]})
    room_api(phone, "POST", "/start", {"starter": 0})
    answer(phone, "draw").first.press("Enter")
    wear_less = phone.locator(".spicify-stepper button").last
    expect(wear_less).to_be_enabled()
    wear_less.press("Enter")
    phone.get_by_label("Eyes shut").press("Space")
    expect(phone.get_by_label("Eyes shut")).not_to_be_checked()
    answer(phone, "accept").press("Enter")
    expect(answer(phone, "done")).to_contain_text("+8")
    expect(answer(phone, "done-and-draw")).to_have_count(2)
    screenshot(phone, "couple-two-piles")
    answer(phone, "done-and-draw").last.press("Enter")
    expect(card_text(phone)).to_have_text("hot Ana")


def test_a_couple_play_their_own_cards_and_bring_them_again_next_time(phones, tmp_path):
    ana, bo = pages = [phones(), phones(320, 568)]
    gather(pages)
    click(ana, "Our own cards")
    ana.get_by_label("Type or paste cards").fill(f"1. Hum <b>our</b> song\n\n- {'x' * 501}")
    ana.reload()
    click(ana, "Our own cards")
    click(ana, "Use these cards")
    expect(ana.get_by_role("alert")).to_contain_text("Card 2: That is 501 characters")
    ana.locator(".guest-own summary").last.click()
    ana.get_by_label("Challenge").fill("Waltz with {partner}")
    ana.get_by_label("None of these").check()
    expect(ana.locator(".guest-own .badge:visible")).to_have_text(["No topics yet"])
    expect(ana.get_by_text("no partner is asked to agree")).to_be_visible()
    assert_accessible(ana)
    screenshot(ana, "own-editor")
    with ana.expect_download() as download:
        click(ana, "Save to a file")
    download.value.save_as(saved := tmp_path / "ours.json")
    assert len(json.loads(saved.read_text())["cards"]) == 2
    click(ana, "Use these cards")
    expect(bo.locator("[data-part=own]")).to_contain_text("2 cards are this table’s own")
    expect(bo.locator("#lobby")).to_contain_text("Cards: Cold (Our own cards).")
    screenshot(ana, "own-lobby")

    click(bo, "Menu")
    click(bo, "Write a card")
    expect(bo.get_by_label("The host")).to_be_checked()
    bo.get_by_label("Challenge").fill("Take a bow with {Partner}")
    expect(bo.locator("[name=partner][value=either]")).to_be_checked()
    click(bo, "Send for review")
    expect(bo.get_by_role("dialog")).to_contain_text("Waiting for the host")
    click(ana.locator("#notices"), "Read")
    expect(ana.get_by_role("dialog")).to_contain_text("Take a bow")
    assert_accessible(ana)
    screenshot(ana, "own-review")
    click(ana, "Add it to the game")
    expect(ana.get_by_role("dialog")).to_have_count(0)
    expect(ana.locator("#notices .notice")).to_have_count(0)
    click(bo, "Close")

    click(ana, "Choose cards")
    ana.get_by_label("Remember seen cards").check()
    screenshot(ana, "own-chooser")
    click(ana, "Close")
    room_api(ana, "POST", "/start", {"starter": 0})
    catch_up(ana)
    do(ana, "draw")
    expect(bo.locator("#table .spicify-card")).to_contain_text("This table’s own")
    assert card_text(bo).inner_text().startswith(("Hum <b>our</b> song", "Waltz", "Take a bow"))
    screenshot(bo, "own-card")
    play_to_the_end(pages)
    expect(bo.locator(".spicify-sheet tbody tr")).to_have_count(3)
    ana.wait_for_function("() => JSON.parse(localStorage['hotseat.seen-cards']).marks.length == 3")

    with ana.expect_response(is_sending_marks) as sent:
        open_room(ana, "spicify", "Ana")
    assert (sent.value.status, len(sent.value.request.post_data_json["marks"])) == (200, 3)
    click(ana, "Our own cards")
    ana.locator("[type=file]").set_input_files(saved)
    expect(ana.locator(".guest-own .guest-card-text")).to_have_text(
        ["Hum <b>our</b> song", "Waltz with {partner}"]
    )


def is_sending_marks(response):
    return response.request.method == "PUT" and response.url.endswith("/seen-cards")
