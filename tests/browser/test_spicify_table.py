"""Consent and access at the Spicify table. One page plays Ana; the others use the API."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    assert_accessible,
    assert_fits,
    call_api,
    join_room,
    room_api,
    screenshot,
)
from tests.browser.shell.steps import FREEZE_TIME
from tests.browser.spicify import add_companion, answer, card_text, catch_up, do, part, press
from tests.rooms.client import Seat

DECK = """set,heat,text,penalty_text,reward,partner,clothes,topics,seconds
waltz,cold,Waltz round the room,Name your first crush,11,either,0,"dancing, touch",600
waltz,cold,Waltz round the room again,Name your second crush,11,either,0,"dancing, touch",600
wink,cold,Wink,,2,none,0,none,1
long,hot,{long},{long},1000,opposite,2,"dancing, touch, fantasies, performing",3599
""".format(long="W" * 100 + " and on" * 57)


@pytest.fixture(scope="module")
def organiser_token(server, tmp_path_factory):
    path = tmp_path_factory.mktemp("deck") / "ballroom.csv"
    path.write_text(DECK)
    server.add_user("dancer", "organiser")
    server.manage("deck", "import", str(path), "--slug=ballroom", "--owner=dancer", "--publish")
    return server.manage("token", "dancer").split()[-1]


@pytest.fixture
def seat(server, organiser_token):
    """Seats the page as the host of a room with one of the deck's sets, and gives the others."""

    def open_with(page, card_set="waltz", names=("Bo", "Cy", "Dee"), **rules):
        body = {"game": "spicify", "name": "Ana", "adult": True, "cookie": True, "rules": rules}
        page.goto("/")
        page.set_extra_http_headers({"Authorization": f"Bearer {organiser_token}"})
        ticket = call_api(page, "POST", "/rooms", body | {"sets": [[f"ballroom/{card_set}"]]})
        page.set_extra_http_headers({})
        page.goto(f"/r/{ticket['code']}")
        expect(page.locator("#lobby")).to_be_visible()
        door = Seat(server.url, ticket | {"token": ""})
        return [door.join(name) for name in names]

    return open_with


def start(page, starter=0):
    room_api(page, "POST", "/start", {"starter": starter})
    catch_up(page)


def ask_ana(bo):
    bo.do("draw")
    bo.do("accept")
    bo.do("pick", partner=0)


def finish_limits(page):
    page.get_by_role("dialog").get_by_role("button", name="Done").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("node => node === document.activeElement"):
            return page.keyboard
        page.keyboard.press("Tab")
    raise AssertionError(f"{target} cannot be reached by keyboard")


def test_a_limit_set_in_the_lobby_covers_the_card_and_declines_like_any_other_no(phones, seat):
    ana = phones(320, 568)
    bo, *_ = seat(ana)
    ana.get_by_role("button", name="Set my limits").click()
    expect(ana.get_by_role("dialog")).to_contain_text("can guess a pattern")
    ana.get_by_label("Dancing").check()
    assert_accessible(ana)
    finish_limits(ana)
    start(ana, starter=1)
    bo.do("draw")
    expect(part(ana, "card")).to_contain_text("outside your limits")
    assert "Waltz" not in ana.content()
    assert_accessible(ana)
    bo.do("accept")
    bo.do("pick", partner=0)
    expect(ana.locator("#moves li").first).to_have_text("Ana declined.")
    assert bo.snapshot()["view"]["phase"] == "fallback"
    assert "dancing" not in str(bo.call("GET", "/limits").json())


def test_a_limit_set_during_the_game_applies_at_once_and_costs_nothing(phones, seat):
    ana = phones(color_scheme="dark")
    seat(ana)
    start(ana)
    do(ana, "draw")
    part(ana, "limits").click()
    ana.get_by_label("Bo", exact=True).check()
    ana.get_by_label("Touch").check()
    expect(part(ana, "outcome")).to_have_text("The card was vetoed.No score changes.")
    finish_limits(ana)
    ana.reload()
    part(ana, "limits").click()
    expect(ana.get_by_label("Bo", exact=True)).to_be_checked()
    ana.get_by_role("button", name="Remove all my limits").press("Enter")
    finish_limits(ana)
    limits = room_api(ana, "GET", "/limits")
    assert (limits["avoid_topics"], limits["avoid_seats"]) == ([], [])


def test_a_limit_that_could_not_be_saved_says_so_and_is_sent_again(phones, seat):
    ana = phones()
    seat(ana)
    ana.get_by_role("button", name="Set my limits").click()
    cold_only = ana.get_by_label("Cold only")
    expect(cold_only).to_be_attached()
    ana.route("**/limits", lambda route: route.abort())
    cold_only.check()
    expect(ana.get_by_role("dialog")).to_contain_text("Not saved")
    ana.unroute("**/limits")
    finish_limits(ana)
    assert room_api(ana, "GET", "/limits")["max_heat"] == "cold"


def test_a_shared_phone_keeps_each_persons_limits_and_shows_none(phones, seat):
    phone = phones()
    seat(phone, names=())
    add_companion(phone, "Bo")
    phone.get_by_role("button", name="Set my limits").click()
    phone.get_by_label("Touch").check()
    finish_limits(phone)
    phone.get_by_role("button", name="Set my limits").click()
    expect(phone.get_by_text("Earlier choices still apply")).to_be_visible()
    expect(phone.get_by_role("dialog").locator("input:checked")).to_have_count(0)
    finish_limits(phone)
    start(phone)
    do(phone, "draw")
    expect(phone.locator("#moves li").first).to_have_text("The card was vetoed.")


def test_a_game_is_played_by_keyboard_alone_and_its_cards_are_read_out(phones, seat):
    ana = phones(1280, 800)
    bonuses = [{"label": "Slowly", "points": 2}]
    bo, cy, dee = seat(ana, clothing_adjustment=True, bonuses=bonuses)
    start(ana)
    tab_to(ana, answer(ana, "draw")).press("Enter")
    expect(ana.locator("body > [data-announcer]")).to_contain_text("Waltz round the room")
    expect(part(ana, "headline")).to_be_focused()
    tab_to(ana, ana.get_by_role("button", name="Wear less")).press("Enter")
    tab_to(ana, ana.get_by_label("Slowly")).press("Space")
    bo.join("Eli")
    catch_up(ana)
    expect(ana.get_by_label("Slowly")).to_be_focused()
    tab_to(ana, answer(ana, "accept")).press("Enter")
    tab_to(ana, answer(ana, "pick").first).press("Enter")
    expect(part(ana, "headline")).to_have_text("Will Bo join Ana?")
    bo.do("join", garments=0)
    tab_to(ana, answer(ana, "done")).press("Enter")
    expect(part(ana, "team-0")).to_have_text("Team 1 14")
    bo.do("draw")
    catch_up(ana)
    tab_to(ana, part(ana, "veto")).press("Enter")
    expect(part(ana, "outcome")).to_contain_text("The card was vetoed.")
    cy.do("draw")
    cy.do("refuse")
    ask_ana(dee)
    tab_to(ana, answer(ana, "decline")).press("Enter")
    expect(ana.locator("#moves li").first).to_have_text("Ana declined.")
    dee.do("give_up")
    expect(ana.locator("#result")).to_be_focused()
    tab_to(ana, ana.get_by_role("button", name="Rematch")).press("Enter")
    expect(ana.locator("#lobby")).to_be_visible()


def test_every_phase_is_accessible_on_the_smallest_phone(phones, seat):
    ana = phones(320, 568)
    bo, cy, _ = seat(ana, decision_seconds=3600)
    start(ana)
    expect(ana.locator("[data-hint]:visible")).to_contain_text("never have to do it")
    for kind in ("draw", "accept", "pick"):
        assert_accessible(ana)
        screenshot(ana, f"spicify-320-{kind}")
        do(ana, kind)
    bo.do("decline")
    expect(answer(ana)).to_have_text(["Cy", "Give up"])
    assert_accessible(ana)
    do(ana, "pick")
    cy.do("join")
    expect(part(ana, "headline")).to_have_text("Over to you")
    expect(ana.locator("#table").get_by_role("timer")).to_be_in_viewport()
    assert_accessible(ana)
    do(ana, "done")
    ask_ana(bo)
    ana.set_viewport_size({"width": 740, "height": 340})
    ana.evaluate("scrollTo(0, 0)")
    card_text(ana).click(trial=True)
    for wanted in (card_text(ana), answer(ana, "decline"), part(ana, "veto")):
        expect(wanted).to_be_in_viewport(ratio=1)
    ana.set_viewport_size({"width": 320, "height": 568})
    ana.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(part(ana, "veto")).to_be_in_viewport(ratio=1)


def test_no_is_as_large_and_as_near_as_yes(phones, seat):
    ana = phones(320, 568)
    bo, *_ = seat(ana)
    start(ana, starter=1)
    ask_ana(bo)
    for kind in ("join", "decline"):
        expect(answer(ana, kind)).to_be_in_viewport(ratio=1)
    yes, no = (answer(ana, kind).bounding_box() for kind in ("join", "decline"))
    assert [no[side] for side in ("width", "height", "y")] == pytest.approx(
        [yes[side] for side in ("width", "height", "y")], abs=1
    )


def test_a_double_tap_on_draw_accepts_nothing(phones, seat):
    ana = phones()
    seat(ana)
    start(ana)
    box = answer(ana, "draw").bounding_box()
    spot = box["x"] + 30, box["y"] + box["height"] / 2
    ana.clock.set_fixed_time(0)
    ana.mouse.click(*spot)
    expect(answer(ana, "accept")).to_be_visible()
    ana.mouse.click(*spot)
    ana.clock.set_fixed_time(60)
    press(ana, answer(ana, "penalty"))
    expect(card_text(ana)).to_contain_text("crush")


def test_the_veto_is_in_reach_with_the_longest_card_sixteen_players_and_a_pause(phones, seat):
    ana = phones(320, 568)
    seat(ana, "long", [f"{number:02}" + "W" * 38 for number in range(15)])
    start(ana)
    assert_accessible(ana)
    screenshot(ana, "spicify-crowd")
    do(ana, "draw", "accept")
    assert_fits(ana)
    expect(part(ana, "veto")).to_be_in_viewport(ratio=1)
    screenshot(ana, "spicify-long")
    room_api(ana, "POST", "/pause", {})
    expect(answer(ana)).to_have_count(0)
    part(ana, "veto").click()
    expect(part(ana, "outcome")).to_contain_text("The card was vetoed.")


def test_one_tap_hides_the_screen_until_its_owner_shows_it(phones, seat):
    ana = phones()
    seat(ana)
    start(ana)
    do(ana, "draw")
    part(ana, "hide").click()
    curtain = ana.get_by_role("button", name="Show screen")
    assert curtain.bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 844}
    room_api(ana, "POST", "/end", {})
    expect(ana.locator("#result")).to_be_visible()
    curtain.click()
    expect(ana.get_by_role("dialog")).to_have_count(0)


def test_the_end_of_a_cards_timer_is_announced_and_scores_nothing_by_itself(phones, seat):
    ana = phones()
    seat(ana, "wink")
    start(ana)
    do(ana, "draw")
    # A page that hears of the card's one second only after it is over rightly stays silent.
    ana.evaluate(FREEZE_TIME)
    answer(ana, "accept").press("Enter")
    expect(ana.locator("body > [data-announcer]")).to_contain_text("Time is up.")
    expect(answer(ana)).to_have_text(["Done +2"])


def test_a_tv_fits_its_screen_has_no_controls_and_can_hide_the_cards_words(phones, seat):
    ana, tv = phones(), phones(1920, 1080)
    seat(ana, "long")
    link = room_api(ana, "POST", "/screens", {"hide_text": False})["url"]
    tv.clock.install()
    tv.goto(link[link.index("/tv/") :])
    tv.get_by_label("18 or older").check()
    tv.get_by_role("button", name="Show the table").click()
    for panel in ("teams", "rules"):
        expect(tv.locator(f"#lobby [data-part={panel}]")).to_be_in_viewport(ratio=0.99)
    start(ana)
    do(ana, "draw")
    expect(tv.locator(".spicify-card")).to_be_in_viewport(ratio=0.99)
    expect(tv.locator("#table").get_by_role("button")).to_have_count(0)
    screenshot(tv, "spicify-tv")
    tv.get_by_role("button", name="Hide card text").click()
    expect(part(tv, "card")).to_contain_text("on the players’ phones")
    assert_accessible(tv)
    do(ana, "refuse")
    room_api(ana, "POST", "/end", {})
    # A strip of a screen makes this short score sheet too long for one page.
    tv.set_viewport_size({"width": 1920, "height": 400})
    expect(tv.locator(".spicify-sheet tfoot")).to_be_attached()
    tv.mouse.move(0, 0)
    tv.clock.fast_forward(8000)
    expect(tv.locator(".spicify-sheet tfoot")).to_be_in_viewport()


def test_the_rules_page_teaches_the_game_and_gives_credit(phones):
    page = phones(320, 568)
    page.goto("/rules/spicify")
    page.get_by_role("button", name="I am 18 or older").click()
    expect(page.locator(".steps .spicify-art")).to_have_count(5)
    expect(page.locator("main")).to_contain_text("for comfort, not for tactics")
    expect(page.locator("main")).to_contain_text("not affiliated")
    assert_accessible(page)
    screenshot(page, "spicify-rules")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_hidden_limits_only_tighten_until_their_owner_starts_afresh(phones, seat):
    phone = phones(320, 568)
    seat(phone, names=())
    add_companion(phone, "Bo")
    for topic in ("Touch", "Kissing"):
        click(phone, "Set my limits")
        phone.get_by_label(topic).check()
        phone.get_by_label(topic).click()
        expect(phone.locator(".toast")).to_contain_text("only starting afresh loosens")
        expect(phone.get_by_label(topic)).to_be_checked()
        finish_limits(phone)
    start(phone)
    do(phone, "draw")
    expect(phone.locator("#moves li").first).to_have_text("The card was vetoed.")
    expect(answer(phone, "draw")).to_be_visible()
    phone.locator("#holder").get_by_label("Ana").click()
    expect(phone.get_by_role("button", name="I am Bo")).to_be_visible()
    part(phone, "limits").click()
    click(phone, "Start afresh")
    click(phone, "Remove all my limits")
    expect(phone.get_by_role("status").filter(has_text="Saved")).to_be_visible()
    screenshot(phone, "limits-afresh")
    finish_limits(phone)
    click(phone, "I am Bo")
    do(phone, "draw")
    expect(card_text(phone)).to_contain_text("Waltz")


def test_an_unsaved_limit_outlasts_its_dialog_and_a_reload_and_covers_cards(phones, seat):
    ana = phones(320, 568)
    bo, *_ = seat(ana)
    click(ana, "Set my limits")
    expect(ana.get_by_label("Touch")).to_be_attached()
    ana.route("**/limits", lambda route: route.abort())
    ana.get_by_label("Touch").check()
    click(ana, "Close")
    expect(ana.get_by_role("alert").filter(has_text="not saved yet")).to_be_visible()
    start(ana, starter=1)
    ana.reload()
    ask_ana(bo)
    catch_up(ana)
    expect(part(ana, "headline")).to_have_text("Your limits are not saved yet")
    expect(answer(ana)).to_have_text(["No, thanks free"])
    assert "Waltz" not in ana.content()
    screenshot(ana, "limits-unsaved")
    ana.unroute("**/limits")
    expect(part(ana, "card")).to_contain_text("outside your limits")
    assert room_api(ana, "GET", "/limits")["avoid_topics"] == ["touch"]
    assert "Waltz" not in ana.content()


def test_a_latecomer_may_set_limits_before_any_card_shows(phones, seat):
    ana, eli, fay = phones(), phones(320, 568), phones()
    bo, *_ = seat(ana)
    start(ana)
    do(ana, "draw")
    for page, name in ((eli, "Eli"), (fay, "Fay")):
        join_room(page, bo.code, name)
        expect(part(page, "headline")).to_have_text("First, your limits")
        assert "Waltz" not in page.content()
    assert_accessible(eli)
    screenshot(eli, "limits-latecomer")
    click(eli, "Set my limits")
    eli.get_by_label("Touch").check()
    finish_limits(eli)
    expect(part(eli, "card")).to_contain_text("outside your limits")
    assert "Waltz" not in eli.content()
    click(fay, "Show me the game")
    fay.reload()
    expect(card_text(fay)).to_contain_text("Waltz")


def test_each_yes_shows_the_points_that_result(phones, seat):
    ana = phones(320, 568)
    bonuses = [{"label": "Seated", "points": -30}, {"label": "Slowly", "points": 2}]
    rules = {"clothing_adjustment": True, "points_per_garment_off": 3, "max_adjustment": 5}
    bo, *_ = seat(ana, bonuses=bonuses, **rules)
    start(ana)
    do(ana, "draw")
    expect(answer(ana, "accept")).to_have_text("Accept +11")
    for stake in ("+14", "+16"):
        click(ana, "Wear less")
        expect(answer(ana, "accept")).to_have_text(f"Accept {stake}")
    ana.get_by_label("Seated").check()
    expect(answer(ana, "accept")).to_have_text("Accept no points")
    ana.get_by_label("Seated").uncheck()
    ana.get_by_label("Slowly").check()
    expect(answer(ana, "accept")).to_have_text("Accept +18")
    screenshot(ana, "stakes")
    do(ana, "accept", "pick")
    bo.do("join", garments=0)
    expect(answer(ana, "done")).to_have_text("Done +18")
    do(ana, "done")
    expect(part(ana, "team-0")).to_have_text("Team 1 18")
    bo.do("draw")
    bo.do("accept", garments=0, bonuses=["Slowly"])
    bo.do("pick", partner=0)
    click(ana, "Wear less")
    expect(answer(ana, "join")).to_have_text("Join in +16")
    do(ana, "join", "done")
    expect(part(ana, "team-0")).to_have_text("Team 1 34")


def test_the_host_edits_topics_and_a_bonus_is_kept_from_whoever_avoids_it(phones, seat):
    ana = phones(320, 568)
    bonuses = [{"label": label, "points": 1} for label in ("Unseen", "Slowly", "Unreviewed")]
    seat(ana, bonuses=bonuses, leave_out_topics=["undressing"])
    click(ana, "House rules")
    lists = ana.get_by_role("dialog").locator("details")
    for index, label in ((0, "Blindfold"), (1, "None of these"), (3, "Secrets")):
        lists.nth(index).locator("summary").click()
        lists.nth(index).get_by_label(label).check()
    summaries = ["Blindfold", "No topics", "Not reviewed", "Secrets and Undressing"]
    expect(lists.locator("summary")).to_contain_text(summaries)
    assert_accessible(ana)
    screenshot(ana, "rules-topics")
    click(ana, "Save")
    expect(ana.get_by_role("dialog")).to_have_count(0)
    rules = room_api(ana, "GET", "/setup")["rules"]
    assert [bonus.get("involves") for bonus in rules["bonuses"]] == [["blindfold"], [], None]
    assert rules["leave_out_topics"] == ["secrets", "undressing"]
    room_api(ana, "PUT", "/limits", {"avoid_topics": ["blindfold"]})
    start(ana)
    do(ana, "draw")
    expect(part(ana, "options").locator("label")).to_have_text(["Slowly +1"])


def test_a_lowered_clothing_level_also_says_what_the_card_asks(phones, seat):
    ana = phones(320, 568)
    seat(ana, "long", max_clothes=0)
    start(ana)
    do(ana, "draw")
    expect(ana.locator(".spicify-card-head .spicify-chip")).to_have_text("Underwear or swimwear")
    expect(part(ana, "card")).to_contain_text("House rule: play it as “Fully dressed”.")
    assert_fits(ana)
    screenshot(ana, "lowered-clothing")


def test_a_skipped_partner_is_not_said_to_have_declined(phones, seat):
    ana = phones()
    seat(ana)
    start(ana)
    do(ana, "draw", "accept", "pick")
    room_api(ana, "POST", "/skip", {"seat": 1})
    expect(ana.locator("#moves li").first).to_have_text("Bo did not answer.")
    expect(ana.locator("#play")).not_to_contain_text("declined")


def test_a_watcher_sees_no_card_until_they_go_on_and_may_set_limits_first(phones, seat):
    ana, eli = phones(), phones(320, 568)
    bo, *_ = seat(ana)
    start(ana)
    do(ana, "draw")
    join_room(eli, bo.code, "Eli", watch=True)
    expect(part(eli, "headline")).to_have_text("First, your limits")
    assert "Waltz" not in eli.content()
    assert_accessible(eli)
    click(eli, "Set my limits")
    expect(eli.get_by_role("dialog")).to_contain_text("They apply once you have a seat.")
    eli.get_by_label("Touch").check()
    finish_limits(eli)
    assert room_api(eli, "GET", "/limits")["avoid_topics"] == ["touch"]
    eli.reload()
    expect(card_text(eli)).to_contain_text("Waltz")


def test_on_a_short_phone_what_changes_the_stake_is_one_visible_tap_away(phones, seat):
    ana = phones(320, 568)
    seat(ana, bonuses=[{"label": "Slowly", "points": 2}], clothing_adjustment=True)
    start(ana)
    do(ana, "draw")
    signpost = ana.get_by_role("button", name="Your clothing · Bonuses")
    expect(signpost).to_be_in_viewport(ratio=0.99)
    screenshot(ana, "signpost")
    signpost.click()
    screenshot(ana, "signpost-followed")
    options = part(ana, "options").bounding_box()
    assert 0 <= options["y"] <= signpost.bounding_box()["y"] - options["height"]
