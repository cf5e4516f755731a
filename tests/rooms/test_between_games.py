"""The series, the story, reactions and bots' characters, against a real server."""

import re
import subprocess
import sys

import pytest

from hotseat.rooms.state import Series
from hotseat.rooms.transitions import parties, series
from tests.rooms.client import NO_WAITING, answer, open_room, play_to_the_end, refusal, start_game
from tests.rooms.table import Table
from tests.servers import ROOT

SHORT = NO_WAITING | {"cards_under_end": 80}


@pytest.mark.parametrize("game", ["spicy", "spicify"])
def test_wins_and_points_add_up_until_the_series_is_decided(server, game):
    ana, _ = open_room(server.url, game)
    answer(ana.call("PUT", "/series", first_to=2))
    totals = {0: 0, 1: 0}
    for _ in range(2):
        ana.post("/start")
        assert refusal(ana.call("PUT", "/series", first_to=3)) == (409, "already_started")
        ana.post("/corrections", seat=1, points=5)
        for score in ana.post("/end")["result"]["scores"]:
            totals[score["seat"]] += score["points"]
        tally = ana.post("/rematch")["series"]
    standings = [{"seat": seat, "wins": 2 * seat, "points": totals[seat]} for seat in totals]
    assert tally == {"games": 2, "standings": standings, "first_to": 2, "winners": [1]}
    fresh = {"games": 0, "standings": [], "first_to": 2, "winners": []}
    assert ana.post("/start")["series"] == fresh


def test_other_phones_learn_whom_to_forget_even_after_the_seat_has_gone(server):
    ana, bo = open_room(server.url)
    answer(bo.call("DELETE", "/me"), 204)
    assert ana.snapshot()["forgotten_seats"] == []
    answer(bo.call("DELETE", "/me?forget=true"), 204)
    assert ana.snapshot()["forgotten_seats"] == [1]


def test_a_tally_is_resumed_whole_or_not_at_all(server):
    ana, bo = open_room(server.url)
    line = {"seat": 1, "wins": 2, "points": -4}
    for body in (
        {"first_to": 0},
        {"games": 3},
        {"first_to": 5, "games": 1, "standings": [line]},
        {"games": 3, "standings": [line, line]},
        {"games": 3, "standings": [line | {"seat": 4}]},
    ):
        assert ana.call("PUT", "/series", **body).status_code == 422
    assert ana.snapshot()["series"]["first_to"] is None
    assert answer(ana.call("PUT", "/series", games=3, standings=[line]))["series"]["games"] == 3
    answer(bo.call("DELETE", "/me"), 204)
    assert ana.snapshot()["series"] == {
        "games": 0,
        "standings": [],
        "first_to": None,
        "winners": [],
    }


def test_the_next_party_meets_nothing_of_the_series():
    assert parties.clear(series.set_target(Table().room, 3)).series == Series()


def hidden_cards(story, seat):
    return [s["card"] for s in story["steps"] if s["seat"] == seat and s.get("challenged") is False]


def test_bluffs_are_shown_only_by_their_owner_and_only_for_that_game(server):
    ana, bo = start_game(server.url, rules=SHORT)
    ana.do("play")
    bo.do("play")
    ana.do("play")
    assert refusal(bo.call("GET", "/story")) == (409, "not_finished")
    assert refusal(ana.call("POST", "/story/show", game_number=1)) == (409, "not_finished")
    ana.post("/end")
    own = hidden_cards(answer(ana.call("GET", "/story")), 0)
    assert all(own)
    assert hidden_cards(answer(bo.call("GET", "/story")), 0) == [None, None]
    assert ana.post("/story/show", game_number=1) == ana.post("/story/show", game_number=1)
    assert hidden_cards(answer(bo.call("GET", "/story")), 0) == own
    assert hidden_cards(answer(ana.call("GET", "/story")), 1) == [None]
    ana.post("/rematch")
    ana.post("/start")
    play_to_the_end([ana, bo])
    assert refusal(ana.call("POST", "/story/show", game_number=1)) == (409, "stale")
    assert answer(bo.call("GET", "/story"))["shown"] == []


def test_bots_have_characters_and_show_their_plays_but_never_a_leavers(server):
    ana, bo = open_room(server.url)
    ana.post("/bots", strength="expert", character="vengeful")
    assert refusal(ana.call("POST", "/bots", strength="easy", character="x"))[0] == 422
    seats = ana.post("/bots", strength="easy")["seats"]
    assert [(s["name"], s["character"]) for s in seats[1:]] == [
        ("Bo", None),
        ("Ginger", "vengeful"),
        ("Miso", "cautious"),
    ]
    ana.post("/start", starter=0)
    answer(bo.call("DELETE", "/me"), 204)
    ana.post("/end")
    assert answer(ana.call("GET", "/story"))["shown"] == [2, 3]


def test_a_reaction_goes_to_those_who_asked_and_changes_nothing(server):
    ana, bo = start_game(server.url)
    watcher = ana.join("Cy", watch=True)
    with ana.socket() as plain, bo.socket(hello=False) as asking, watcher.socket() as watching:
        asking.send(type="hello", token=bo.token, reactions=True)
        asking.drain()
        before = ana.snapshot()
        plain.send(type="react", reaction="laugh")
        assert asking.until("reaction") == {"type": "reaction", "seat": 0, "reaction": "laugh"}
        assert "reaction" not in [frame["type"] for frame in plain.drain()]
        assert ana.snapshot() == before
        plain.send(type="react", reaction="<b>")
        assert plain.until("error")["code"] == "unknown_reaction"
        watching.send(type="react", reaction="laugh")
        assert watching.until("error")
        assert "reaction" not in [frame["type"] for frame in asking.drain()]


def test_spicify_has_no_reactions_story_or_guide(server):
    ana, _ = start_game(server.url, "spicify")
    with ana.socket() as socket:
        socket.send(type="react", reaction="laugh")
        assert socket.until("error")["code"] == "unknown_reaction"
    ana.post("/end")
    assert refusal(ana.call("GET", "/story")) == (404, "no_story")
    assert server.get("/learn/spicify").status_code == 404


def test_the_manuals_example_client_plays_a_whole_game_and_a_duel(server, tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.S)
    (tmp_path / "honest.py").write_text(code)
    [ana] = open_room(server.url, players=1, rules=SHORT)
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "honest.py", server.url, ana.code]
    with subprocess.Popen(command, **options) as client, ana.socket() as socket:
        try:
            if len(socket.first["seats"]) < 2:
                socket.until(lambda snapshot: len(snapshot["seats"]) == 2)
            snapshot = ana.post("/start")
            while snapshot["status"] != "finished":
                if 0 in snapshot["awaited"]:
                    ana.do("pass" if snapshot["view"]["phase"] == "turn" else "allow")
                seen = snapshot["version"]
                snapshot = socket.until(lambda later, seen=seen: later["version"] > seen)
            assert (
                client.communicate(timeout=60)[0] == f"Winners: {snapshot['result']['winners']}\n"
            )
        finally:
            client.kill()
    duel = ["duel", "spicy", "honest:decide", "easy", "--games=2"]
    command = [sys.executable, ROOT / "manage.py", *duel]
    assert "honest:decide: " in subprocess.run(command, env=server.environment, **options).stdout
