import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, join_room, open_room, screenshot
from tests.browser.shell.steps import button, expect_connection, tap
from tests.games.test_plugins import install_example, install_variants, server_with


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install_example(site)
    install_variants(site)
    with server_with(site, tmp_path_factory.mktemp("server")) as running:
        yield running


def start(ana, bo):
    join_room(bo, ana.url.rpartition("/")[2], "Bo")
    tap(ana, "Manage Ana", "Let them start")
    expect(bo.locator(".roster")).to_contain_text("Starts")
    tap(ana, "Start the game")


def test_the_example_is_played_from_the_first_page_to_the_result(phones):
    ana, bo = phones(), phones()
    ana.goto("/")
    ana.locator("[data-game=pebbles] [data-start=room]").click()
    ana.get_by_label("Your name").fill("Ana")
    tap(ana, "Open the room")
    expect_connection(ana, "online")
    start(ana, bo)
    for page, left in zip([ana, bo, ana, bo, ana], range(15, 0, -3), strict=True):
        expect(page.get_by_label(f"Pebbles left: {left}")).to_be_visible()
        screenshot(page, "pebbles")
        tap(page, "Take 3")
    expect(bo.locator("#result")).to_contain_text("Ana wins!The last pebble is gone.")
    assert_accessible(bo)


@pytest.mark.parametrize(
    ("game", "advice"), [("spicy", "The youngest starts"), ("pebbles", "Choose who starts")]
)
def test_the_lobby_names_only_this_games_custom_for_who_starts(phones, game, advice):
    ana = phones()
    open_room(ana, game, "Ana")
    join_room(phones(), ana.url.rpartition("/")[2], "Bo")
    expect(ana.locator("#lobby")).to_contain_text(advice)


def test_a_game_without_pages_gets_a_plain_table(phones):
    ana, bo = phones(), phones()
    open_room(ana, "bare", "Ana", rules={"pile": 4})
    start(ana, bo)
    ana.get_by_label("count").select_option("3")
    expect(ana.locator("#table").get_by_role("heading")).to_have_text("Pebbles")
    screenshot(ana, "plain-table")
    assert_accessible(ana)
    tap(ana, "take")
    expect(bo.locator("#table")).to_contain_text("pile: 1")
    expect(button(ana, "take")).to_have_count(0)
    tap(bo, "take")
    expect(bo.locator("#result")).to_contain_text("You win!")
