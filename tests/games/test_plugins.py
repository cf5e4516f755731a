"""Games in packages of their own, found by a real server through their metadata."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import httpx
import polib
import pytest

from tests.rooms.client import answer, http, open_room, play_to_the_end, start_game
from tests.servers import PASSWORD, Server

EXAMPLE = Path(__file__).parent / "example"
VARIANTS = """
from games.rules import Preset
from hotseat_pebbles import Pebbles

class Bare(Pebbles):
    id = "bare"
    presets = {"huge": Preset("Huge", {"pile": 999})}

class Painted(Pebbles):
    id, summary = "painted", "With pages"

class Unfinished(Pebbles):
    id = "unfinished"

class Clashing(Pebbles):
    id = "spicy"

class BadId(Pebbles):
    id = "../spicy"

class NoRules(Pebbles):
    id, rules_model = "no-rules", None
"""
FILES = {
    "__init__.py": VARIANTS,
    "static/games/painted/table.js": "export default {};",
    "templates/games/painted/how_to.html": "Take a pebble.",
    "templates/games/painted/rules.html": "Take the last pebble.",
    "static/games/unfinished/table.js": "export default {};",
    "templates/games/unfinished/how_to.html": "{% nonsense %}",
}
FAULTY = {
    "variants:Clashing": "ValueError: another game has the id 'spicy'",
    "variants:BadId": "ValueError: its id must be",
    "variants:NoRules": "AttributeError",
    "nowhere:Game": "ModuleNotFoundError",
    "builtins:dict": "TypeError: it is no subclass",
}


def install_example(site):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", site]
    subprocess.run(build, cwd=EXAMPLE, check=True, capture_output=True)
    with ZipFile(next(site.glob("*.whl"))) as wheel:
        wheel.extractall(site)


def install_variants(site):
    points = ["variants:Bare", "variants:Painted", "variants:Unfinished", *FAULTY]
    files = {f"variants/{name}": text for name, text in FILES.items()} | {
        "variants-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: variants\nVersion: 1\n",
        "variants-1.dist-info/entry_points.txt": "[hotseat.games]\n"
        + "".join(f"variant{n} = {point}\n" for n, point in enumerate(points)),
    }
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    (italian := site / "variants/locale/it/LC_MESSAGES").mkdir(parents=True)
    catalogue = polib.POFile()
    catalogue.append(polib.POEntry(msgid="With pages", msgstr="Con pagine"))
    catalogue.save_as_mofile(italian / "django.mo")


def server_with(site, folder):
    paths = [str(site), *filter(None, [os.environ.get("PYTHONPATH")])]
    return Server(folder, PYTHONPATH=os.pathsep.join(paths))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install_example(site)
    install_variants(site)
    return site


@pytest.fixture(scope="module")
def server(site, tmp_path_factory):
    """The games arrive on a site that was set up without them."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder) as before:
        before.add_user("ada", "admin")
    with server_with(site, folder) as running:
        yield running


def log_in(server):
    browser = httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True, timeout=60)
    browser.get("/admin/login/")
    form = {"username": "ada", "password": PASSWORD, "next": "/admin/"}
    page = browser.post(
        "/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    )
    assert page.url.path == "/admin/"
    return browser


def plan_event(server, game):
    """An event with a table of that game and one of Spicy. Gives the pages that show them."""
    headers = {"Authorization": f"Bearer {server.manage('token', 'ada').split()[-1]}"}

    def post(path, **body):
        return answer(http(server.url).post(path, json=body, headers=headers), 201)

    code = post("/events", name="Night", starts_at="2031-05-17T20:00:00Z")["code"]
    for name in (game, "spicy"):
        table = post(f"/events/{code}/tables", name=name, game=name, seats=2)["id"]
        post(f"/events/{code}/tables/{table}/seats", name=f"Ana {table}")
    admin = [f"/admin/events/event/1/{page}/" for page in ("change", "signs", "live", "tvs")]
    return ["/", f"/e/{code}", f"/e/{code}/tv", "/admin/", "/admin/decks/preset/", *admin]


def broken_among(browser, paths):
    return {path: status for path in paths if (status := browser.get(path).status_code) != 200}


def test_the_shipped_games_come_first_and_faulty_ones_are_left_out(server):
    games = answer(server.get("/api/v1/games"))["items"]
    assert [game["id"] for game in games] == [
        *("spicy", "spicify", "pebbles"),
        *("bare", "painted", "unfinished"),
    ]
    assert games[0]["name"] == "Spicy"
    log = server.log.read_text()
    for point, reason in FAULTY.items():
        assert f"The game {point} was left out. {reason}" in log
    assert "unfinished has no pages, since these are missing or faulty: how_to.html, rules" in log
    assert "The preset huge of bare was left out. rules.pile" in log


def test_the_example_is_played_through_the_api_with_its_own_preset(server):
    seats = start_game(server.url, "pebbles", 3, preset="quick")
    assert seats[1].snapshot()["view"] == {"pile": 7, "turn": 0}
    result = play_to_the_end(seats)["result"]
    assert (result["reason"], len(result["winners"])) == ("last_pebble", 1)
    replayed = http(server.url).post("/games/pebbles/replay", json={"players": 2})
    assert answer(replayed)["awaited"] == [0]


def test_a_packages_pages_static_files_and_translations_are_found(server):
    game = answer(server.get("/api/v1/games/painted", headers={"Accept-Language": "it"}))
    assert (game["has_pages"], game["summary"]) == (True, "Con pagine")
    assert 'data-game="painted"' in server.get("/").text
    assert "Take the last pebble." in server.get("/rules/painted").text
    assert "Take a pebble." in server.get(f"/r/{open_room(server.url, 'painted')[0].code}").text
    assert server.get("/static/games/painted/table.js").text == "export default {};"


def test_a_game_without_pages_breaks_none(server):
    assert 'data-game="bare"' not in server.get("/").text
    assert server.get("/rules/bare").status_code == 404
    room = server.get(f"/r/{open_room(server.url, 'bare')[0].code}")
    assert (room.status_code, "games/bare/" in room.text) == (200, False)
    forms = ["/admin/decks/preset/add/?game=bare", "/admin/events/event/1/tables/add/?game=bare"]
    assert broken_among(log_in(server), [*plan_event(server, "bare"), *forms]) == {}


def test_what_an_uninstalled_game_left_behind_breaks_no_page(site, tmp_path):
    shutil.copytree(site, tmp_path / "site")
    with server_with(tmp_path / "site", tmp_path / "server") as server:
        server.add_user("ada", "admin")
        pages = plan_event(server, "pebbles")
        seat, _ = start_game(server.url, "pebbles")
    shutil.rmtree(tmp_path / "site")
    with server:
        assert broken_among(log_in(server), [*pages, "/api/v1/presets"]) == {}
        assert seat.call("GET").status_code == server.get(f"/r/{seat.code}").status_code == 404
    purge = "from hotseat.rooms.runtime import rows; print(rows.purge(1e12))"
    assert server.manage("shell", "-v", "0", "-c", purge).strip() == "3"
