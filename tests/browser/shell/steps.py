"""What a person does in the shell, in their own words."""

from contextlib import contextmanager

from playwright.sync_api import expect

from hotseat.rooms.codes import seat_cookie
from tests.browser.helpers import HOST
from tests.servers import wait_until

# Time is then counted inside the page, so that a slow machine cannot stretch it.
FREEZE_TIME = "() => { const now = Date.now(); window.later = 0; Date.now = () => now + later; }"


def hold(page, seat):
    """Give the page the cookie of a seat that was taken through the API."""
    cookie = {"name": seat_cookie(seat.code), "value": seat.token, "domain": HOST, "path": "/"}
    page.context.add_cookies([cookie])
    return page


def sit(page, seat):
    hold(page, seat).goto(f"/r/{seat.code}")
    expect_connection(page, "online")
    return page


def wait_on(page, condition):
    # Playwright runs the handlers of routes and sockets only while it is being called.
    return wait_until(lambda: page.evaluate("true") and condition())


@contextmanager
def holding_back(page, module, path):
    """Opens the page, and lets that module arrive only afterwards."""
    held, holding = [], True
    # Never unrouted: Playwright can miss a request that starts as interception is switched off.
    page.route(module, lambda route: held.append(route) if holding else route.continue_())
    with page.expect_request(module):
        page.goto(path, wait_until="commit")
    yield
    holding = False
    for route in held:
        route.continue_()
    page.wait_for_load_state()


@contextmanager
def before_the_modules(page, code):
    with holding_back(page, "**/room/main.js", f"/r/{code}"):
        expect(page.get_by_label("Your name")).to_be_focused()
        yield


def expect_connection(page, state):
    expect(page.locator("#connection")).to_have_attribute("data-state", state)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, *names):
    # One locator, so that it follows a dialog that opens or closes while the button is awaited.
    on_top = page.locator("body, dialog[open]").last
    for name in names:
        button(on_top, name).click()


def person(page, name):
    return page.locator(".roster:visible li").filter(has=page.get_by_text(name, exact=True))


def manage(page, name, *choices):
    tap(page, "Menu", "Players and watchers", f"Manage {name}", *choices)


def close_dialog(page):
    expect(page.get_by_role("dialog")).to_have_count(1)
    tap(page, "Close")


def link_in_dialog(page):
    return page.get_by_role("dialog").locator(".address").inner_text()


def set_visible(page, visible):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        not visible,
    )
