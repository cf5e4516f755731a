"""Plays Spicify on a page as a person would: by its buttons."""

from playwright.sync_api import expect

from tests.browser.helpers import join_room, open_room, room_api

NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli", "Fay")


def part(page, name):
    return page.locator(f"#table .spicify [data-part={name}]")


def answer(page, kind=None):
    """The buttons that answer the present question, the yes first."""
    return page.locator(f"#table [data-action={kind}]" if kind else "#table [data-action]")


def card_text(page):
    return page.locator("#table .spicify-card-text")


def gather(pages, **body):
    """Seat the pages in order. The first one hosts."""
    code = open_room(pages[0], "spicify", NAMES[0], **body)
    for page, name in zip(pages[1:], NAMES[1:], strict=False):
        join_room(page, code, name)
    return code


def add_companion(page, name):
    """Waits for the page to hear of it, since a dialog is built for those seated as it opens."""
    room_api(page, "POST", "/companions", {"name": name, "adult": True})
    expect(page.locator("#lobby").get_by_text(name, exact=True).first).to_be_attached()


def start_game(pages, **body):
    """The first page draws first."""
    code = gather(pages, **body)
    room_api(pages[0], "POST", "/start", {"starter": 0})
    for page in pages:
        expect(part(page, "headline")).to_be_visible()
    return code


def catch_up(page):
    """The room's present snapshot, once the page shows it."""
    while True:
        snapshot = room_api(page, "GET", "")
        shown = page.locator("#table .spicify").get_attribute("data-version")
        if int(shown) == snapshot["version"]:
            return snapshot
        page.wait_for_timeout(20)


def press(page, button):
    """Click an answer, and wait until its question has gone."""
    pressed = button.first.element_handle()
    pressed.click()
    pressed.wait_for_element_state("hidden")
    expect(page.locator("#table [aria-busy]")).to_have_count(0)


def do(page, *kinds):
    for kind in kinds:
        press(page, answer(page, kind))


def make_move(page):
    """Draw, or say yes, if the table waits for this page. Says whether it did."""
    catch_up(page)
    if not answer(page).count():
        return False
    press(page, answer(page))
    return True


def play_to_the_end(pages):
    """Everybody says yes to everything. The house rule `max_turns` makes it short."""
    by_seat = {room_api(page, "GET", "")["you"]: page for page in pages}
    while awaited := room_api(pages[0], "GET", "")["awaited"]:
        make_move(by_seat[awaited[0]])
    for page in pages:
        expect(page.locator("#result")).to_be_visible()
