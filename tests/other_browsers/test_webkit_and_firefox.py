"""The main paths in the engines of iPhones and of Firefox. Scripts play the other seats."""

import pytest

from tests.browser.spicy import UNHURRIED
from tests.other_browsers import drivers
from tests.rooms.client import answer, open_room, pick
from tests.servers import PASSWORD, wait_until

ONLINE = "return !!document.querySelector('#connection[data-state=online]')"
NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
CALL_API = """const request = new XMLHttpRequest();
request.open("POST", `/api/v1${arguments[0]}`, false);
request.setRequestHeader("X-CSRFToken", document.documentElement.dataset.csrf);
request.send(JSON.stringify(arguments[1]));
return JSON.parse(request.responseText);"""


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def page(request, server, tmp_path_factory):
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as send:
        page = drivers.Page(send, f"http://{drivers.HOSTS[request.param]}:{server.port}")
        page.organiser = f"organiser-{request.param}"
        server.add_user(page.organiser, "organiser")
        send("SetWindowRect", width=500, height=950)
        yield page


def expect_a_room(page):
    wait_until(lambda: page.run(ONLINE), 60)
    assert page.run("return [isSecureContext, document.getElementById('old-browser').hidden]") == [
        False,
        True,
    ]


def log_in(page):
    page.goto("/admin/login/?next=/admin/")
    page.find("body")
    if page.run("return location.pathname") != "/admin/":
        page.type("#id_username", page.organiser)
        page.type("#id_password", PASSWORD)
        page.click("[type=submit]")
    page.find("button", "Log out")


@pytest.mark.parametrize(
    ("game", "start", "verb"),
    [("spicy", "bots", "Deal me in"), ("spicify", "room", "Open the room")],
)
def test_a_forms_button_stays_where_it_is_and_takes_the_first_click(page, game, start, verb):
    page.goto("/")
    page.click(f"[data-game={game}] [data-start={start}]")
    button = page.find("dialog form button", verb)
    moved = """const [button] = arguments, before = button.offsetTop;
    button.style.marginLeft = "1px";
    return button.offsetTop - before;"""
    assert page.run(moved, button) == 0
    if game == "spicify":
        page.type("dialog [name=name]", "Ana")
        page.click("dialog [name=adult]")
    page.click("dialog form button", verb)
    expect_a_room(page)


def play_spicy(page):
    if page.run("return !!document.querySelector('[data-part=allow][aria-disabled=false]')"):
        return page.click("[data-part=allow]")
    page.click("[data-part=hand] label")
    page.click("[data-part=claims] label")
    if page.run(drivers.FIND, "[data-part=announce]", ""):
        page.click("[data-part=announce]")
    return page.click("[data-part=lay]")


@pytest.mark.parametrize(
    ("game", "rules", "move"),
    [
        ("spicy", UNHURRIED | {"hand_size": 2}, play_spicy),
        ("spicify", {"max_turns": 2}, lambda page: page.click("#table [data-action]")),
    ],
    ids=["spicy", "spicify"],
)
def test_a_whole_game(page, server, game, rules, move):
    (host,) = open_room(server.url, game, 1, rules=rules)
    page.goto(f"/r/{host.code}")
    page.find("#door form")
    page.run(NOTE_ERRORS)
    page.type("#door [name=name]", "Bo")
    if game == "spicify":
        page.click("#door [name=adult]")
    page.click("#door form button")
    expect_a_room(page)
    host.post("/start", starter=1)

    while (snapshot := host.snapshot())["status"] == "playing":
        if 1 in snapshot["awaited"]:
            page.find(f"#table [data-version='{snapshot['version']}']")
            move(page)
            wait_until(lambda: host.snapshot()["version"] > snapshot["version"])
        else:
            offers = {offer["type"]: offer for offer in snapshot["actions"]}
            wanted = offers.get("allow") or offers.get("play") or snapshot["actions"][0]
            answer(host.act(pick(wanted)))
    page.find("#result", "Bo")
    assert page.run("return errors") == []


def test_a_guest_joins_an_event(page):
    log_in(page)
    page.goto("/")
    page.find("[data-game]")
    event = {"name": "Game night", "starts_at": "2031-05-17T20:00:00Z"}
    code = page.run(CALL_API, "/events", event)["code"]
    page.run(CALL_API, f"/events/{code}/tables", {"name": "Kitchen", "game": "spicy"})
    page.goto(f"/e/{code}")
    page.click("[data-table]", "Take a seat")
    page.type("dialog [name=name]", "Cy")
    page.click("dialog form button")
    expect_a_room(page)
    page.find("#lobby .roster", "Cy")


def test_an_organiser_edits_a_set(page):
    log_in(page)
    page.goto("/admin/decks/deck/add/")
    page.type("[name=title]", f"Deck of {page.organiser}")
    page.click("button", "Create the deck")
    page.click("a", "Write Cold 1")
    page.type(".card-row textarea", "Hum a tune.")
    page.click("button", "Preview")
    page.find("#preview[open]", "Hum a tune.")
    page.click("#preview button", "Close")
    page.click(".save-bar button", "Save")
    page.find(".messagelist", "Saved")
    assert page.run("return document.querySelector('.card-row textarea').value") == "Hum a tune."
