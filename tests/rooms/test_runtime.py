"""Restarts, purging and rate limits, each on a server of its own."""

import sqlite3
from contextlib import closing

import pytest

from hotseat.rooms import rates
from hotseat.rooms.codes import new_code
from tests.rooms.client import answer, http, open_room, pick, refusal, start_game
from tests.servers import Server, free_port


def run_sql(server, statement, *values):
    with closing(sqlite3.connect(server.folder / "data/hotseat.sqlite3")) as database, database:
        return database.execute(statement, values).fetchall()


def test_a_restart_keeps_seats_moves_and_clocks_and_purges_idle_rooms(tmp_path):
    with Server(tmp_path) as server:
        ana, _ = start_game(server.url)
        action = pick(ana.offer("play"))
        played = answer(ana.act(action, "once"))
        timed, _ = start_game(server.url, rules={"turn_seconds": 300})
        ends_at = timed.snapshot()["clock"]["ends_at"]
        (idle,) = open_room(server.url, players=1, name="Ichabod")
        server.kill()
        run_sql(
            server, "UPDATE rooms_room SET active_at = active_at - 90000 WHERE code = ?", idle.code
        )
        server.start()

        assert answer(ana.act(action, "once")) == played
        assert timed.snapshot()["clock"]["ends_at"] > ends_at
        assert refusal(idle.call("GET")) == (404, "unknown_room")
        files = (server.folder / "data").glob("*.sqlite3*")
        assert not any(b"Ichabod" in path.read_bytes() for path in files)


def test_a_write_by_another_process_reaches_sockets_and_is_never_overwritten(server):
    ana, bo = start_game(server.url)
    stale = pick(ana.offer("pass"))
    with bo.socket() as client:
        server.manage(
            "shell",
            "-c",
            "from hotseat.rooms.service import change as change_room\n"
            "from hotseat.rooms.transitions.hosting import pause\n"
            f"change_room({ana.code!r}, pause)",
        )
        assert refusal(ana.act(stale)) == (409, "paused")
        assert client.receive()["status"] == "paused"


@pytest.fixture
def limited(tmp_path):
    with Server(tmp_path, HOTSEAT_RATE_LIMITS="on") as server:
        yield server


def first_refusal(rate, request):
    """A window may end midway, so twice the allowance is the most that can get through."""
    responses = (request() for _ in range(2 * rate.most + 1))
    response = next(response for response in responses if response.status_code == 429)
    assert 0 < int(response.headers["Retry-After"]) <= rate.seconds
    return refusal(response)


def test_a_big_party_gets_in_from_one_address_and_a_guesser_does_not_stop_their_game(limited):
    (ana,) = open_room(limited.url, players=1)
    for number in range(200):
        assert ana.knock(f"Guest {number}", watch=True).status_code == 201
    client = http(limited.url)
    new_room = {"game": "spicy", "name": "Ana"}
    assert first_refusal(rates.NEW_ROOMS, lambda: client.post("/rooms", json=new_room))
    assert first_refusal(rates.WRONG_CODES, lambda: client.get(f"/rooms/{new_code()}/door"))
    assert len(ana.snapshot()["watchers"]) == 200


def test_a_flooding_seat_is_slowed_and_its_neighbour_is_not(limited):
    ana, bo = start_game(limited.url)
    with ana.socket(max_queue=None) as client:
        count = 3 * rates.SEAT_REQUESTS.most
        for number in range(count):
            client.send(type="action", id=str(number), action={})
        assert "too_fast" in {client.receive()["code"] for _ in range(count)}
    assert bo.snapshot()["you"] == 1


def test_a_site_can_keep_new_rooms_to_organisers(tmp_path):
    with Server(tmp_path, HOTSEAT_ROOMS_NEED_ORGANISER="on") as server:
        server.add_user("olive", "organiser")
        token = server.manage("token", "olive").split()[-1]
        request = {"url": "/rooms", "json": {"game": "spicy", "name": "Ana"}}
        assert refusal(http(server.url).post(**request)) == (403, "organisers_only")
        answer(http(server.url).post(**request, headers={"Authorization": f"Bearer {token}"}), 201)


def test_each_worker_can_have_a_port_of_its_own(tmp_path):
    own = free_port()
    with Server(tmp_path, "--worker-ports", str(own)) as server:
        (ana,) = open_room(f"http://127.0.0.1:{own}", players=1)
        assert answer(server.get(f"/api/v1/rooms/{ana.code}", headers=ana.headers))["you"] == 0
        assert (
            "--worker-ports" in server.attempt("serve", "--port=0", f"--worker-ports={own}").stderr
        )
