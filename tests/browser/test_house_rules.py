from playwright.sync_api import expect

from games.custom_rules import example
from tests.browser import admin, spicify
from tests.browser.helpers import assert_accessible, open_room, room_api, screenshot


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def rule(page, number):
    return page.get_by_role("group", name=f"Rule {number}", exact=True)


def test_two_rules_are_written_in_the_admin_and_score_at_a_table(phones, server):
    ana, bo = phones(), phones()
    admin.new_account(ana, server)
    ana.goto("/admin/decks/preset/add/?game=spicify")
    admin.fill_in(ana, {"Name": "Finale night", "Turn limit": 1, "Turns before hot cards": 3})
    admin.fill_in(ana, {"Order of the cards": "Rising"})
    expect(ana.get_by_label("Points per garment off")).to_be_hidden()
    ana.get_by_text("Start from the gallery").click()
    screenshot(ana, "rules-gallery")
    press(ana, "Grand finale")
    press(ana, "Write a rule")
    own = {"The rule’s name": "Opener", "Fact": "turn", "Comparison": "at_most", "Value": 0}
    admin.fill_in(rule(ana, 2), own | {"Amount": 3})
    expect(rule(ana, 2)).to_contain_text("can never hold")
    admin.fill_in(rule(ana, 2), {"Value": 30, "Amount": 2000})
    press(rule(ana, 2), "Move up")
    with ana.expect_navigation():
        press(ana, "Save")
    expect(rule(ana, 1)).to_contain_text("The highest value is 1000")
    admin.fill_in(rule(ana, 1), {"Amount": 3})
    expect(ana.locator(".tried")).to_contain_text("Done: +28 The card’s reward +11 Opener +3")
    assert_accessible(ana)
    screenshot(ana, "rules-admin")
    ana.on("dialog", lambda dialog: dialog.accept())
    ana.goto(ana.url)
    press(ana, "Put it back")
    expect(rule(ana, 1).get_by_label("Amount")).to_have_value("3")
    admin.save(ana)
    expect(rule(ana, 2).get_by_label("The rule’s name")).to_have_value("Grand finale")

    ana.goto("/")
    sets = [["starter/cold-1", "starter/hot-1"]]
    spicify.gather([ana, bo], preset="finale-night", sets=sets)
    expect(bo.locator(".in-words")).to_contain_text("cards left is at most 4, multiply the reward")
    room_api(ana, "POST", "/start", {"starter": 0})
    expect(ana.locator(".spicify-pile.is-shut")).to_contain_text("in 3 turns")
    screenshot(ana, "rules-shut")
    spicify.do(ana, "draw")
    expect(spicify.part(bo, "rules")).to_have_text("In force: Opener and Grand finale")
    expect(bo.locator(".spicify-card-points")).to_have_text("+10")
    text = spicify.card_text(bo).inner_text()
    assert_accessible(bo)
    screenshot(bo, "rules-card")
    spicify.play_to_the_end([ana, bo])
    bo.reload()
    line = bo.locator(".spicify-sheet tbody tr")
    expect(line).to_contain_text("Reward +2Opener +3Grand finale +5")
    expect(line.locator("q")).to_have_text(text)
    screenshot(bo, "rules-sheet")


def test_a_host_writes_a_rule_in_the_lobby_and_is_told_what_is_wrong(phones):
    host = phones(width=320)
    open_room(host, "spicy", "Ana")
    press(host, "House rules")
    expect(host.get_by_label("Start from a preset").locator("option")).to_have_text(
        ["Classic", "Gentle", "Everything on"]
    )
    host.get_by_text("Start from the gallery").click()
    press(host, "Bounty on liars")
    press(host, "Write a rule")
    admin.fill_in(rule(host, 2), {"The rule’s name": "bounty on liars", "Amount": -4})
    press(rule(host, 2), "Remove this condition")
    press(host, "Save")
    expect(host.get_by_role("alert")).to_have_text("Rule 2: Another rule has this name.")
    # Clear of the dialog's fixed ends, which cover whatever scrolls under them.
    rule(host, 1).evaluate("rule => rule.scrollIntoView({block: 'center'})")
    assert_accessible(host)
    screenshot(host, "rules-lobby")
    admin.fill_in(rule(host, 2), {"The rule’s name": "Toll"})
    press(rule(host, 1), "Remove this rule")
    press(host, "Save")
    expect(host.locator(".in-words")).to_contain_text(
        "“Toll”: always take 4 from the challenge winner"
    )
    assert len(room_api(host, "GET", "")["setup"]["rules"]["custom_rules"]) == 1


def test_a_couple_sees_no_team_options_and_garments_only_when_they_score(phones):
    ana, bo = phones(), phones()
    spicify.gather([ana, bo], rules={"modifiers": True})
    expect(ana.get_by_text("Bo").first).to_be_visible()
    press(ana, "House rules")
    ana.get_by_label("Highest clothing level").select_option(label="shirt off")
    for label in ("Modifiers", "Partners of any sex", "Points per garment off"):
        expect(ana.get_by_label(label)).to_be_hidden()
    ana.get_by_label("Score by clothing").check()
    ana.get_by_label("Points per garment off").fill("2")
    press(ana, "Save")
    expect(bo.locator(".in-words")).to_contain_text("No card goes beyond a shirt off.")
    rules = room_api(ana, "GET", "")["setup"]["rules"]
    assert (rules["modifiers"], rules["points_per_garment_off"]) == (True, 2)


def test_twenty_rules_leave_a_tv_room_for_the_card(phones):
    ana, bo, tv = phones(), phones(), phones(1920, 1080)
    rules = [example(f"A rather long house rule {n}", ("reward", "add", 2)) for n in range(20)]
    spicify.start_game([ana, bo], rules={"custom_rules": rules})
    link = room_api(ana, "POST", "/screens", {"hide_text": False})["url"]
    tv.goto(link[link.index("/tv/") :])
    tv.get_by_label("18 or older").check()
    press(tv, "Show the table")
    spicify.do(ana, "draw")
    expect(spicify.part(tv, "rules")).to_contain_text("and 18 more")
    expect(spicify.part(tv, "stake")).to_contain_text("House rules +40")
    for shown in (".spicify-card", ".spicify-stake .spicify-total"):
        expect(tv.locator(shown)).to_be_in_viewport(ratio=0.99)
    spicify.part(bo, "rules").locator("summary").click()
    expect(spicify.part(bo, "rules").get_by_text("house rule 19")).to_be_visible()
