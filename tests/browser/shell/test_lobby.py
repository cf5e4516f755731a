from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.shell.steps import button, person, sit, tap
from tests.rooms.client import open_room
from tests.servers import wait_until


def test_the_host_seats_bots_orders_the_table_and_changes_the_rules(phones, server):
    ana, bo = open_room(server.url)
    host, guest = sit(phones(width=320), ana), sit(phones(), bo)
    tap(host, "Add a bot", "Strong")
    expect(person(guest, "Miso")).to_contain_text("Bot")
    tap(host, "Manage Bo", "Move up")
    expect(host.locator(".roster li").first).to_contain_text("Bo")
    tap(host, "Manage Bo", "Let them start")
    expect(person(guest, "Bo")).to_contain_text("Starts")
    expect(button(guest, "House rules")).to_have_count(0)

    tap(host, "House rules")
    host.get_by_label("Copy Cat").check()
    host.get_by_label("Hand size").fill("30")
    tap(host, "Save")
    expect(host.get_by_role("alert")).to_contain_text("cannot be dealt")
    assert_accessible(host)
    host.get_by_label("Hand size").fill("4")
    tap(host, "Save")
    expect(guest.locator(".in-words")).to_contain_text("Copy Cat", ignore_case=True)
    tap(host, "Start the game", "Rules")
    expect(host.get_by_role("dialog").locator(".in-words")).to_contain_text(
        "Copy Cat", ignore_case=True
    )
    assert_accessible(host)
    view = bo.snapshot()["view"]
    assert (view["turn"], len(view["hand"])) == (1, 4)


def test_the_host_arranges_teams_cards_a_preset_and_a_bonus(phones, server):
    ana, *_ = open_room(server.url, "spicify", players=4)
    host = sit(phones(width=320), ana)
    (first, second), (third, fourth) = ana.snapshot()["setup"]["teams"]
    names = host.locator(".line-ups button")
    names.nth(1).click()
    names.nth(3).click()
    wait_until(lambda: ana.snapshot()["setup"]["teams"] == [[first, fourth], [third, second]])
    assert_accessible(host)

    tap(host, "Choose cards")
    host.get_by_label("Different sets for each team").check()
    host.locator("[name=sets-1][value='starter/hot-1']").check()
    expect(host.get_by_role("status").last).to_have_text("26 cards, 312 points")
    assert_accessible(host)
    tap(host, "Save")
    expect(host.get_by_role("dialog")).to_have_count(0)
    tap(host, "Start the game")
    expect(host.locator(".toast")).to_contain_text("312")

    tap(host, "House rules")
    host.get_by_label("Start from a preset").select_option(label="Gentle")
    expect(host.get_by_label("Free refusal")).to_be_checked()
    tap(host, "Add one")
    host.keyboard.type("Blindfolded")
    host.keyboard.press("Tab")
    host.keyboard.type("2")
    assert_accessible(host)
    tap(host, "Save")
    expect(host.locator(".in-words")).to_contain_text("Blindfolded")
    setup = ana.snapshot()["setup"]
    assert "gentle" in setup["preset"]
    assert setup["rules"]["free_refusal"]
    assert setup["rules"]["bonuses"][-1]["points"] == 2


def test_among_others_a_shared_phone_is_passed_so_that_each_answers_alone(phones, server):
    ana, *_ = open_room(server.url, "spicify", players=3)
    page = sit(phones(width=320), ana)
    tap(page, "Share this phone")
    page.get_by_label("Your name").fill("Dee")
    page.get_by_label("I am 18 or older").check()
    tap(page, "Take a seat")
    page.get_by_role("radio", name="Dee").click()
    expect(person(page, "Dee")).to_contain_text("You")

    ana.post("/start", starter=0, teams=[[0, 1], [3, 2]])
    expect(page.get_by_role("dialog", name="Pass the phone to Ana")).to_be_visible()
    assert_accessible(page)
    tap(page, "I am Ana")
    expect(page.get_by_role("radio", name="Ana")).to_be_checked()
    ana.do("draw")
    ana.do("refuse")
    button(page.get_by_role("dialog", name="Pass the phone to Dee"), "I am Dee").click()
    expect(page.get_by_role("radio", name="Dee")).to_be_checked()


def test_the_link_can_be_changed_and_copied_without_a_secure_context(phones, server):
    (ana,) = open_room(server.url, players=1)
    page = sit(phones(), ana)
    expect(page.locator(".qr")).to_be_visible()
    before = page.locator(".qr").get_attribute("src")
    tap(page, "Change the address")
    page.get_by_role("textbox").fill("http://192.168.1.20:8000/")
    tap(page, "Save")
    link = f"http://192.168.1.20:8000/r/{ana.code}"
    expect(page.locator(".address")).to_have_text(link)
    expect(page.get_by_text("same Wi-Fi")).to_be_visible()
    expect(page.locator(".qr")).to_be_visible()
    assert page.locator(".qr").get_attribute("src") != before
    tap(page, "Copy link")
    expect(page.locator(".toast")).to_have_text("Link copied.")
    tap(page, "Change the address")
    page.get_by_role("textbox").clear()
    page.keyboard.press("ControlOrMeta+V")
    expect(page.get_by_role("textbox")).to_have_value(link)
