from playwright.sync_api import expect

from tests.browser.shell.steps import expect_connection, tap
from tests.rooms.client import open_room


def test_a_typed_name_outlives_a_reload_but_not_the_door(phones, server):
    page = phones()
    page.goto(f"/r/{open_room(server.url, 'spicy')[0].code}")
    page.get_by_label("Your name").fill("Zelda")
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Zelda")
    tap(page, "Take a seat")
    expect_connection(page, "online")
    assert "Zelda" not in page.evaluate("JSON.stringify(sessionStorage)")
