"""An event's organiser and guests, as they go about it in a browser."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser import admin
from tests.browser.helpers import call_api
from tests.browser.shell.steps import expect_connection
from tests.browser.spicy import UNHURRIED


def plan(page, server):
    """Log in as a new organiser with three tables of short games. Gives the event's code."""
    admin.new_account(page, server)
    page.goto("/")
    body = {"name": "Olive’s game night", "starts_at": "2031-05-17T20:00:00Z"}
    code = call_api(page, "POST", "/events", body)["code"]
    for name, game, seats, rules in (
        ("Living room", "spicify", 10, {"max_turns": 3}),
        ("Kitchen", "spicy", 6, UNHURRIED | {"hand_size": 2}),
        ("Sofa", "spicify", 2, {"max_turns": 2}),
    ):
        body = {"name": name, "game": game, "seats": seats, "rules": rules}
        call_api(page, "POST", f"/events/{code}/tables", body)
    page.goto("/admin/events/event/")
    page.get_by_role("link", name="Dashboard").click()
    return code


def table(page, name):
    """That table's panel, on the guests' page, the dashboard or the TV."""
    return page.locator("[id^=table-]").filter(has=page.get_by_role("heading", name=name))


def introduce(page, name=None, adult=False):
    dialog = page.get_by_role("dialog")
    if name:
        dialog.get_by_label("Your name").fill(name)
    if adult:
        dialog.get_by_label("I am 18 or older").check()
    dialog.locator("form button").click()
    expect_a_room(page)


def expect_a_room(page):
    expect(page).to_have_url(re.compile("/r/"))
    expect_connection(page, "online")


def sit_down(page, code, table_name, name, adult=False):
    page.goto(f"/e/{code}")
    table(page, table_name).get_by_role("button", name="Take a seat").click()
    introduce(page, name, adult)
    return page


def follow(page, link):
    """Open a link that was meant for another device."""
    parts = urlsplit(link)
    page.goto(f"{parts.path}#{parts.fragment}" if parts.fragment else parts.path)
    return page
