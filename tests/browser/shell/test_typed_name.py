from playwright.sync_api import expect

from tests.browser.helpers import screenshot
from tests.browser.shell.steps import before_the_modules, button, person, tap
from tests.rooms.client import open_room


def test_the_name_and_choices_but_not_the_age_outlive_a_reload_until_the_door(phones, server):
    page, code = phones(), open_room(server.url, "spicify")[0].code
    age, watch = page.get_by_label("I am 18 or older"), page.get_by_label("I only want to watch")
    with before_the_modules(page, code):
        page.get_by_label("Your name").fill("Zelda")
        page.get_by_label("Female").check()
    watch.check()
    age.check()

    def expect_the_draft():
        expect(page.get_by_label("Your name")).to_have_value("Zelda")
        expect(page.get_by_label("Female")).to_be_checked()
        expect(watch).to_be_checked()
        expect(age).not_to_be_checked()
        expect(button(page, "Watch")).to_be_visible()

    with before_the_modules(page, code):
        expect_the_draft()
    screenshot(page, "join-reloaded")
    tap(page, "I was playing on another device", "Back")
    expect_the_draft()
    age.check()
    tap(page, "Watch")
    expect(person(page, "Zelda")).to_contain_text("Watching")
    kept = page.evaluate("JSON.stringify(sessionStorage)")
    assert "Zelda" not in kept
    assert "female" not in kept
