"""The join form comes in the first HTML, and works before the room's modules have arrived."""

from playwright.sync_api import expect

from tests.browser import evening
from tests.browser.helpers import assert_accessible, room_api, screenshot
from tests.browser.shell.steps import (
    before_the_modules,
    button,
    expect_connection,
    hold,
    person,
    tap,
    wait_on,
)
from tests.rooms.client import open_room, start_game

OLD_SEAT = "I was playing on another device"
FIELDS = """() => [...document.querySelectorAll("#door input")].map((input) =>
  [input.name, input.value, input.checked, input.required, input.maxLength, input.dir])"""
BLOCKING = """() => performance.getEntriesByType("resource")
  .filter((file) => file.renderBlockingStatus === "blocking")
  .map((file) => file.name.split("/").pop())"""


def test_what_was_typed_and_ticked_stays_as_the_modules_arrive(phones, server):
    (host,) = open_room(server.url, "spicify", players=1)
    page = phones()
    with before_the_modules(page, host.code):
        assert page.evaluate(BLOCKING) == ["early.js"]
        page.get_by_label("I am 18 or older").check()
        page.get_by_label("Female").check()
        page.get_by_label("Your name").press_sequentially("Zla")
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("ArrowLeft")
        screenshot(page, "first-visit-early")
    page.keyboard.type("e")
    screenshot(page, "first-visit-adopted")
    expect(page.get_by_label("Female")).to_be_checked()
    page.keyboard.press("Enter")
    expect(person(page, "Zela")).to_contain_text("You")
    screenshot(page, "first-visit-lobby")


def test_an_early_press_is_carried_out_once(phones, server):
    (host,) = open_room(server.url, players=1)
    page, posts = phones(), []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    with before_the_modules(page, host.code):
        page.keyboard.type("Bo\n\n")
        tap(page, OLD_SEAT, "Take a seat")
        expect(button(page, "Take a seat")).to_have_attribute("aria-busy", "true")
    expect(person(page, "Bo")).to_contain_text("You")
    assert [url.rpartition("/")[2] for url in posts if "/api/" in url] == ["seats"]

    with before_the_modules(page, open_room(server.url, players=1)[0].code):
        pass
    expect(page.get_by_label("Your name")).to_have_value("Bo")
    with before_the_modules(page, open_room(server.url, players=1)[0].code):
        page.keyboard.type("Cy")
        tap(page, OLD_SEAT)
    expect(page.get_by_label("The name you played under")).to_have_value("Cy")


def test_the_form_in_the_html_is_the_one_that_the_script_builds(phones, server):
    locked, ended = open_room(server.url)[0], start_game(server.url)[0]
    locked.post("/lock", locked=True)
    ended.post("/end")
    hosts = [
        locked,
        ended,
        open_room(server.url, players=6)[0],
        start_game(server.url)[0],
        open_room(server.url, "spicify")[0],
        start_game(server.url, "spicify", players=4)[0],
    ]
    page, seen = phones(), set()
    for host in hosts:
        page.goto(f"/r/{host.code}")
        expect(page.locator("form[method=dialog]")).to_be_visible()
        sent = page.locator("#door-body").aria_snapshot(), page.evaluate(FIELDS)
        for name in (OLD_SEAT, "Back"):
            button(page, name).press("Enter")
        expect(button(page, OLD_SEAT)).to_be_visible()
        assert (page.locator("#door-body").aria_snapshot(), page.evaluate(FIELDS)) == sent
        seen.add(sent[0])
    assert len(seen) == len(hosts)

    page.goto(f"/r/{locked.code}")
    page.get_by_label("Your name").fill("Cy")
    screenshot(page, "join-locked")
    locked.post("/lock", locked=False)
    tap(page, "Take a seat")
    expect_connection(page, "online")
    assert room_api(page, "GET", "")["you"] == 2


def test_only_a_stranger_is_sent_the_form(phones, server):
    ana, bo = start_game(server.url)
    page = phones()

    def has_form(path):
        return 'name="name"' in page.evaluate("async (to) => (await fetch(to)).text()", path)

    page.goto("/")
    assert has_form(f"/r/{ana.code}")
    for path in ("/r/{}/return", "/r/{}/carry", "/tv/{}"):
        assert not has_form(path.format(ana.code))
    hold(page, bo)
    assert not has_form(f"/r/{ana.code}")


def test_every_page_whose_modules_fail_to_load_says_so_and_has_a_way_out(phones, server):
    ana, page = open_room(server.url)[0], phones()
    event = evening.plan(page, server)
    hold(page, ana)
    for path, lost in (
        ("/", "api.js"),
        (f"/e/{event}", "api.js"),
        ("/learn/spicy", "spicy/table.js"),
        (f"/r/{ana.code}", "spicy/table.js"),
    ):
        page.route(f"**/{lost}", lambda route: route.abort())
        page.goto(path)
        expect(page.get_by_role("alert")).to_contain_text("did not load")
        expect(page.locator("main > :visible")).to_have_count(1)
        screenshot(page, f"not-loaded-{path[1:2]}-{lost[:3]}")
        page.unroute_all()
    assert_accessible(page)
    tap(page, "Reload")
    expect_connection(page, "online")

    page.clock.install()
    page.route("**/api.js", lambda route: route.abort(), times=1)
    evening.follow(page, ana.post("/screens", 201, hide_text=False)["url"])
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    page.clock.fast_forward(5000)
    expect_connection(page, "online")


def test_a_room_whose_modules_fail_to_load_says_so_and_keeps_the_name(phones, server):
    page, held = phones(), []
    page.route("**/lobby/teams.js", lambda route: held.append(route))
    with page.expect_request("**/lobby/teams.js"):
        page.goto(f"/r/{open_room(server.url)[0].code}", wait_until="commit")
    page.get_by_label("Your name").fill("Zelda")
    page.keyboard.press("Enter")
    wait_on(page, lambda: held)[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    page.unroute_all()
    tap(page, "Reload")
    expect(page.get_by_label("Your name")).to_have_value("Zelda")


def test_typing_goes_on_after_an_early_reload_and_takes_back_an_early_press(phones, server):
    code, page = open_room(server.url)[0].code, phones()
    with before_the_modules(page, code):
        page.keyboard.type("Car")
    with before_the_modules(page, code):
        page.keyboard.type("\nl")
    expect(page.locator("[data-early]")).to_have_count(0)
    page.keyboard.type("a\n")
    expect(person(page, "Carla")).to_contain_text("You")
