"""An organiser's tasks in the admin, for any browser test. Use a page at least 1000 px wide."""

from itertools import count

from playwright.sync_api import expect

from tests.servers import PASSWORD

_numbers = count(1)


def log_in(page, name):
    page.goto("/admin/login/?next=/admin/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


def new_account(page, server, role="organiser"):
    """Create an account, log in with it, and answer its name."""
    name = f"{role}-{next(_numbers)}"
    server.add_user(name, role)
    log_in(page, name)
    return name


def fill_in(scope, values):
    """Set fields by their labels: True ticks a box, and a menu takes an option's words."""
    for label, value in values.items():
        field = scope.get_by_label(label, exact=not isinstance(value, bool)).first
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def start_deck(page, title):
    """Create a deck and open its one set, `cold-1`."""
    page.goto("/admin/decks/deck/add/")
    page.get_by_label("Title").fill(title)
    page.get_by_role("button", name="Create the deck").click()
    page.get_by_role("link", name="Write Cold 1").click()
    page.wait_for_load_state()


def write_cards(page, cards):
    """Each card is its text, or fields by label: `{"Challenge": "…", "Partner": "Any partner"}`."""
    for index, card in enumerate(cards):
        if index == page.locator(".card-row").count():
            page.get_by_role("button", name="Add a card").click()
        values = {"Challenge": card} if isinstance(card, str) else card
        fill_in(page.locator(".card-row").nth(index), values)
    save(page)


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("Saved")


def publish(page):
    """From the set editor or the deck's page."""
    page.locator("a[href$='/publish/']").click()
    page.get_by_role("button", name="Publish version").click()
    expect(page.locator(".messagelist")).to_contain_text("ready to pick")


def write_deck(page, title, cards):
    """Its set is then `SLUG/cold-1`, which this page's account may pick."""
    start_deck(page, title)
    write_cards(page, cards)
    publish(page)


def write_preset(page, game, name, options, rows=()):
    """`options` and each of `rows` are fields by label, like `{"Score by clothing": True}`."""
    page.goto(f"/admin/decks/preset/add/?game={game}")
    fill_in(page, {"Name": name} | options)
    for index, row in enumerate(rows):
        if index:
            page.get_by_role("button", name="Add a row").click()
        fill_in(page.locator(".option-row").nth(index), row)
    save(page)
