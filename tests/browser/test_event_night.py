"""One evening on a laptop: three tables at once, and everything that can go wrong in between."""

import pytest
from playwright.sync_api import expect

from tests.browser import evening, spicify, spicy
from tests.browser.evening import table
from tests.browser.helpers import assert_accessible, room_api, screenshot
from tests.browser.shell.steps import expect_connection, tap
from tests.servers import Server


@pytest.fixture
def server(tmp_path):
    """One of its own, since it gets killed."""
    with Server(tmp_path) as running:
        yield running


def seat(phones, code, table_name, names, adult):
    pages = [evening.sit_down(phones(), code, table_name, name, adult) for name in names]
    pages[0].get_by_role("button", name="Start the game").click()
    for page in pages:
        expect(page.locator("#table")).to_be_visible()
    return pages


def table_as_seen(page):
    snapshot = room_api(page, "GET", "")
    return snapshot["you"], snapshot["view"], snapshot["actions"]


@pytest.mark.timeout(600)
def test_three_tables_play_through_a_lost_phone_a_leaving_host_and_a_restart(phones, server):
    laptop = phones(width=1280)
    code = evening.plan(laptop, server)
    teams = seat(phones, code, "Living room", ["Ana", "Bo", "Cy", "Dee"], adult=True)
    kitchen = seat(phones, code, "Kitchen", ["Eli", "Fay", "Gus"], adult=False)
    couple = seat(phones, code, "Sofa", ["Hal", "Ivy"], adult=True)
    assert not teams[0].evaluate("isSecureContext")
    assert any(spicy.make_move(page) for page in kitchen)
    for pages in (teams, couple):
        assert any(spicify.make_move(page) for page in pages)
    for name in ("Living room", "Kitchen", "Sofa"):
        expect(table(laptop, name)).to_contain_text("Playing")

    # Fay's phone drops off the Wi-Fi, and misses an announcement.
    fay = kitchen[1]
    fay.context.set_offline(True)
    expect_connection(fay, "reconnecting")
    laptop.get_by_label("Announcement").fill("Pizza is here")
    laptop.get_by_role("button", name="Send").click()
    expect(couple[0].locator("#notices")).to_contain_text("Pizza is here")
    screenshot(laptop, "event-dashboard")
    fay.context.set_offline(False)
    expect(fay.locator("#notices")).to_contain_text("Pizza is here")

    # The team table's host goes home.
    ana, *teams = teams
    tap(ana, "Menu", "Leave", "Leave")
    expect(table(ana, "Living room")).to_contain_text("Take my seat back")
    ana.close()
    spicify.catch_up(teams[0])
    tap(teams[0], "Menu", "Pause")
    expect(table(laptop, "Living room")).to_contain_text("Paused")
    table(laptop, "Living room").get_by_role("button", name="Resume").click()
    expect(table(laptop, "Living room")).to_contain_text("Playing")

    # The laptop's server dies in the middle of all three games.
    everyone = [*teams, *kitchen, *couple]
    before = [table_as_seen(page) for page in everyone]
    server.kill()
    expect(laptop.locator("#stale")).to_be_visible()
    for page in everyone:
        expect_connection(page, "reconnecting")
    server.start()
    for page in everyone:
        expect_connection(page, "online")
    assert [table_as_seen(page) for page in everyone] == before

    spicify.play_to_the_end(teams)
    spicy.play_to_the_end(kitchen)
    spicify.play_to_the_end(couple)
    expect(laptop.locator(".standings tbody tr")).to_have_count(8)
    expect(laptop.locator("#stale")).to_be_hidden()
    assert_accessible(laptop)
