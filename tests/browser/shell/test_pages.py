import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.browser.shell.steps import expect_connection, hold, sit, tap
from tests.rooms.client import open_room, start_game

TRANSFERS = """() => [
  ...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource"),
].map((entry) => [new URL(entry.name).pathname, entry.transferSize])"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, input")]
  .filter((node) => node.checkVisibility() && node.type !== "hidden")
  .map((node) => node.closest("label") ?? node)
  .filter((node) => node.offsetWidth < 44 || node.offsetHeight < 44)
  .map((node) => node.outerHTML)"""


def transfers(page, path):
    page.goto(path, wait_until="networkidle")
    return page.evaluate(TRANSFERS)


def weight(page, path):
    total = sum(size for _, size in transfers(page, path))
    print(f"{page.title()}: {total / 1000:.0f} KB")
    return total


def test_the_first_page_weighs_under_100_kb(phones):
    assert 10_000 < weight(phones(), "/") <= 100_000


@pytest.mark.parametrize("game", ["spicy", "spicify"])
def test_a_table_weighs_under_200_kb_and_is_cached_from_then_on(phones, server, game):
    ana, _ = start_game(server.url, game)
    page = hold(phones(), ana)
    assert 50_000 < weight(page, f"/r/{ana.code}") <= 200_000
    expect_connection(page, "online")
    page.goto("about:blank")
    again = [path for path, size in transfers(page, f"/r/{ana.code}") if size]
    assert [path for path in again if path.startswith(("/static/", "/words/"))] == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_plain_pages_are_accessible_at_320_px(phones, scheme):
    page = phones(width=320, color_scheme=scheme)
    for path in ("/join?code=x", "/nowhere", "/rules/spicy", "/rules/spicify?adult=yes"):
        page.goto(path)
        assert_accessible(page)


def test_every_target_in_the_shell_is_44_px(phones, server):
    ana, *_ = open_room(server.url, "spicify", players=4)
    page = phones(width=320)
    page.goto("/")
    assert page.evaluate(SMALL_TARGETS) == []
    tap(sit(page, ana), "Menu")
    assert page.evaluate(SMALL_TARGETS) == []


def test_the_check_page_tells_what_works_and_what_to_try(phones):
    page = phones(width=320)
    page.goto("/check")
    expect(page.get_by_text("It works.")).to_have_count(3)
    page.route_web_socket("**/ws/**", lambda socket: socket.close())
    page.route("**/check/cookie", lambda route: route.fulfill(status=400))
    page.reload()
    expect(page.get_by_text("Allow cookies")).to_be_visible()
    expect(page.get_by_text("HOTSEAT_PUBLIC_URL")).to_be_visible()
    assert_accessible(page)


def test_the_api_reference_renders_under_the_content_security_policy(phones):
    page = phones(1280, 800)
    page.goto("/api/v1/docs")
    page.get_by_text("List Games", exact=True).click()
    tap(page, "Try it out", "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"spicy"')


def test_the_language_follows_the_browser_until_it_is_switched(phones, server):
    (ana,) = open_room(server.url, players=1)
    page = sit(phones(locale="it-IT"), ana)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    page.locator("#room-tools button").last.click()
    tap(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator(".room-code")).to_have_text(ana.code)


def test_sound_and_vibration_mark_my_turn_once_they_are_switched_on(phones, server):
    ana, bo = start_game(server.url)
    page = phones()
    page.add_init_script("""
      navigator.vibrate = () => { document.body.dataset.buzzed = "yes"; };
      OscillatorNode.prototype.start = () => { document.body.dataset.rang = "yes"; };
      OscillatorNode.prototype.stop = () => {};""")
    sit(page, bo)
    ana.do("pass")
    expect(page.locator("#moves")).to_contain_text("Ana")
    expect(page.locator("body[data-buzzed], body[data-rang]")).to_have_count(0)
    tap(page, "Menu")
    page.get_by_label("Sound").check()
    page.get_by_label("Vibration").check()
    page.evaluate("delete document.body.dataset.buzzed; delete document.body.dataset.rang")
    bo.do("pass")
    ana.do("pass")
    expect(page.locator("body[data-buzzed][data-rang]")).to_have_count(1)
