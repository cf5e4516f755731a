"""Plays Spicy on a page as a person would: by its cards and buttons."""

from playwright.sync_api import expect

from tests.browser.helpers import join_room, open_room, room_api

# No clock runs under these rules, so a slow machine changes nothing.
UNHURRIED = {"challenge_seconds": 0, "last_card_seconds": 0}
NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli", "Fay")


def part(page, name):
    return page.locator(f"#table .spicy [data-part={name}]")


def cards(page):
    return part(page, "hand").get_by_role("radio")


def claims(page):
    return part(page, "claims").get_by_role("radio")


def start_game(pages, **rules):
    """Seat the pages in order and start. The first one hosts and begins."""
    code = open_room(pages[0], "spicy", NAMES[0], rules=UNHURRIED | rules)
    for page, name in zip(pages[1:], NAMES[1:], strict=False):
        join_room(page, code, name)
    room_api(pages[0], "POST", "/start", {"starter": 0})
    for page in pages:
        expect(part(page, "headline")).to_be_visible()
    return code


def catch_up(page):
    """The room's present snapshot, once the page shows it."""
    snapshot = room_api(page, "GET", "")
    page.locator(f"#table .spicy[data-version='{snapshot['version']}']").wait_for(state="attached")
    return snapshot


def settle(page, version):
    """Wait until the page has moved on from that version, and has had its answer."""
    expect(page.locator(f"#table .spicy[data-version='{version}']")).to_have_count(0)
    expect(page.locator("#table [aria-busy]")).to_have_count(0)


def press(page, name):
    version = page.locator("#table .spicy").get_attribute("data-version")
    part(page, name).click()
    settle(page, version)


def lay_a_card(page):
    """The first card in hand, under the lowest claim."""
    cards(page).first.check()
    claims(page).first.check()
    if part(page, "announce").is_visible():
        part(page, "announce").check()
    press(page, "lay")


def make_move(page):
    """Lay a card, or let one stand, if the table waits for this page. Says whether it did.

    It counts on `UNHURRIED` rules and no bots, so that nothing happens between its taps.
    """
    if part(page, "allow").get_attribute("aria-disabled") == "false":
        press(page, "allow")
    elif part(page, "pass").get_attribute("aria-disabled") == "false":
        lay_a_card(page)
    else:
        return False
    return True


def play_to_the_end(pages):
    """Nobody challenges, so the game ends on trophies. `hand_size` 2 makes it short."""
    for _ in range(2000):
        if pages[0].locator("#table .spicy[data-phase=over]").count():
            break
        if not any(make_move(page) for page in pages):
            pages[0].wait_for_timeout(50)
    for page in pages:
        expect(page.locator("#result")).to_be_visible()
