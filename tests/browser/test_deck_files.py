import re

import pytest
from playwright.sync_api import expect

from tests.browser import admin, spicify
from tests.browser.helpers import assert_accessible, room_api, screenshot
from tests.decks.files.helpers import messy_workbook, texts


@pytest.fixture(scope="module")
def organiser(server):
    server.add_user("fenella", "organiser")
    return "fenella"


@pytest.fixture
def desk(phones, organiser):
    page = phones(width=1366, height=900)
    admin.log_in(page, organiser)
    page.goto("/admin/decks/deck/")
    page.get_by_role("link", name="Import a deck").click()
    page.wait_for_load_state()
    return page


def inspect(page, name):
    screenshot(page, f"files-{name}")
    assert_accessible(page)


def test_a_messy_workbook_becomes_a_played_game(desk, phones):
    inspect(desk, "start")
    workbook = {"name": "Hen night.xlsx", "mimeType": "", "buffer": messy_workbook()}
    desk.get_by_label("File").set_input_files(workbook)
    expect(desk.locator("#outcome")).to_contain_text("Hot 1: 1 hot")
    desk.get_by_label("cheeky").focus()
    desk.get_by_label("cheeky").select_option("cold")
    expect(desk.locator("#outcome")).to_contain_text("Cold 1: 3 cold, 28 points")
    expect(desk.get_by_label("cheeky")).to_be_focused()
    inspect(desk, "preview")
    desk.get_by_role("button", name="Create the deck").click()
    admin.publish(desk)

    desk.goto("/")
    couple = [desk, phones()]
    spicify.start_game(couple, sets=[["hen-night/cold-1"]])
    spicify.do(desk, "draw")
    expect(spicify.card_text(couple[1])).to_have_text(re.compile("pirate|1999|lampshade"))
    spicify.play_to_the_end(couple)
    scores = room_api(desk, "GET", "")["result"]["scores"]
    assert sum(score["points"] for score in scores) == 28


def test_pasted_cells_are_mapped_then_exported_printed_and_rehearsed_on_a_phone(desk):
    desk.set_viewport_size({"width": 390, "height": 844})
    desk.get_by_label("Or paste").fill("Sfida\tPunti\tIn due\nCanta\t3\tno\nBalla\t9\tsì")
    expect(desk.locator("#outcome")).to_contain_text("No column holds")
    inspect(desk, "fault")
    for header, meaning in {"Sfida": "text", "Punti": "reward", "In due": "partner"}.items():
        desk.get_by_label(header).select_option(meaning)
        expect(desk.get_by_label(header).locator("option").first).to_have_text("Detect it")
    desk.get_by_role("button", name="Create the deck").click()

    assert texts(download(desk, "Export"), "deck.xlsx") == ["Canta", "Balla"]
    assert download(desk, "Print").startswith(b"%PDF")
    desk.get_by_role("link", name="Rehearse").click()
    desk.get_by_role("button", name="Rehearse").click()
    expect(desk.locator("#outcome")).to_contain_text("400 simulated games of 4 turns")
    inspect(desk, "rehearsal")


def download(page, tool):
    page.get_by_role("link", name=tool).click()
    inspect(page, tool.lower())
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    page.get_by_role("link", name="Sets").click()
    return started.value.path().read_bytes()
