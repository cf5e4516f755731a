"""Back, a double click and an ended login lose nothing in the admin."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import admin
from tests.browser.helpers import assert_accessible, screenshot


@pytest.fixture
def desk(phones, server):
    page = phones(width=1366, height=900)
    page.name = admin.new_account(page, server)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def row(page, index):
    return page.locator(".card-row").nth(index)


def written(page):
    fields = page.locator(".card-row[id] [name$='-text']").all()
    return [field.input_value() for field in fields]


def test_back_after_a_save_touches_no_other_card(desk):
    admin.start_deck(desk, "Back")
    for index, text in ((0, "Purr"), (2, "Roar"), (4, "Hiss")):
        admin.fill_in(row(desk, index), {"Challenge": text})
    admin.save(desk)
    desk.go_back()
    admin.save(desk)
    assert written(desk) == ["Purr", "Roar", "Hiss"]
    admin.fill_in(row(desk, 0), {"Delete": True})
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.locator(".messagelist")).to_contain_text("Deleted 1 card.")
    desk.go_back()
    admin.fill_in(row(desk, 1), {"Challenge": "Hiss twice"})
    admin.save(desk)
    assert written(desk) == ["Roar", "Hiss twice"]
    expect(desk.locator(".unsaved-work")).to_have_count(0)


def test_saved_work_is_not_offered_to_someone_who_leaves_the_answer_at_once(desk):
    admin.start_deck(desk, "Hasty")
    admin.fill_in(row(desk, 0), {"Challenge": "Purr"})
    desk.route("**/decks/forms.js*", lambda route: route.abort())
    admin.save(desk)
    desk.unroute_all()
    desk.go_back()
    expect(desk.locator(".card-row").first).to_be_visible()
    expect(desk.locator(".unsaved-work")).to_have_count(0)


def test_work_is_offered_back_after_the_login_has_ended(desk):
    admin.start_deck(desk, "Ended")
    admin.write_cards(desk, ["Purr"])
    admin.fill_in(row(desk, 0), {"Challenge": "Purr loudly"})
    admin.fill_in(row(desk, 5), {"Challenge": "Roar", "Partner": "Any partner", "Seconds": 20})
    desk.context.clear_cookies(name="sessionid")
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.get_by_label("Password")).to_be_visible()
    admin.log_in(desk, desk.name)
    screenshot(desk, "studio-home")
    assert_accessible(desk)
    desk.get_by_role("link", name="Carry on").click()
    desk.get_by_role("button", name="Put it back").click()
    admin.save(desk)
    assert written(desk) == ["Purr loudly", "Roar"]
    expect(row(desk, 1).get_by_label("Seconds")).to_have_value("20")
    expect(desk.locator(".unsaved-work")).to_have_count(0)


def test_a_set_that_was_found_by_searching_is_put_back(desk, server, tmp_path):
    cards = [{"set": f"part-{n:02}", "text": f"Hum tune {n}", "heat": "cold"} for n in range(40)]
    (file := tmp_path / "deck.json").write_text(json.dumps({"cards": cards}))
    server.manage("deck", "import", file, "--slug=many-sets", f"--owner={desk.name}", "--publish")
    desk.goto("/admin/events/event/add/")
    desk.get_by_label("Name").fill("Searching")
    desk.get_by_role("button", name="Create the event").click()
    desk.get_by_role("link", name="Add a Spicify table").click()
    box = desk.locator(".set-list").first.locator("[value='many-sets/part-39']")
    desk.get_by_label("Find sets").first.fill("part-39")
    box.check()
    desk.reload()
    expect(box).to_have_count(0)
    desk.get_by_role("button", name="Put it back").click()
    expect(box).to_be_checked()
    expect(box.locator("..")).to_contain_text("Many sets: part-39")


def test_a_form_that_is_sent_twice_goes_once(desk):
    desk.goto("/admin/decks/deck/add/")
    desk.get_by_label("Title").fill("Only one")
    send_twice = """form => {
        const stopped = [];
        addEventListener("submit", event => stopped.push(event.defaultPrevented));
        form.requestSubmit();
        form.requestSubmit();
        return stopped;
    }"""
    assert desk.locator("#content form").evaluate(send_twice) == [False, True]
