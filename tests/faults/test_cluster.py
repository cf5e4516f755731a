"""Faults in the middle of games, and work that several processes must share."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.faults.cluster import METRICS_TOKEN, kill_worker, running_cluster
from tests.faults.injection import frozen
from tests.faults.ledger import Ledger
from tests.faults.party import Party, through
from tests.rooms.client import NO_WAITING, Seat, answer, http, open_room, pick, refusal, start_game
from tests.servers import is_listening, wait_until

NOTHING_WRONG = {"lost": [], "doubled": []}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster"), HOTSEAT_RATE_LIMITS="on") as running:
        yield running
    for server in (running.pool, running.single):
        assert not re.search(r"hs[ar]_\w|chili-\d|wild-|max_heat", server.log.read_text())


@pytest.fixture
def party(cluster):
    with Party(cluster.urls) as playing:
        playing.play_on()
        yield playing


def assert_play_recovers(party):
    party.play_on()
    assert party.audit() == NOTHING_WRONG


def in_database(cluster, query, *values):
    with psycopg.connect(cluster.single.environment["DATABASE_URL"]) as connection:
        return connection.execute(query, values).fetchone()[0]


def test_killed_workers_are_replaced_and_lose_nothing(cluster, party):
    for worker in cluster.pool.worker_ids():
        kill_worker(cluster.pool, worker)
        party.play_on()
    assert_play_recovers(party)


def test_play_goes_on_without_redis_and_after_its_return(cluster, party):
    cluster.redis.stop()
    try:
        party.play_on(3)
        assert answer(cluster.single.get("/readyz")) == {"database": "ok", "redis": "down"}
    finally:
        cluster.redis.start()
    assert_play_recovers(party)


def test_a_worker_is_ready_while_redis_is_silent(cluster):
    with frozen(cluster.redis):
        wait_until(lambda: cluster.single.get("/readyz").is_success)
        assert cluster.single.get("/readyz").json()["redis"] == "down"
    wait_until(lambda: cluster.single.get("/readyz").json()["redis"] == "ok")


def test_while_postgres_is_down_players_are_told_to_try_again(cluster, party):
    ana, _ = start_game(cluster.single.url)
    move = pick(ana.offer("pass"))
    cluster.postgres.stop()
    try:
        with ThreadPoolExecutor() as threads:
            readiness = threads.submit(cluster.single.get, "/readyz")
            assert refusal(ana.act(move, "again")) == (503, "unavailable")
            assert readiness.result().status_code == 503
        party.wait_until(lambda: any(table.told_to_try_again for table in party.tables))
        assert cluster.single.get("/healthz").status_code == 200
    finally:
        cluster.postgres.start()
    assert_play_recovers(party)
    assert len(answer(ana.act(move, "again"))["view"]["hand"]) == 7


def test_a_move_that_the_database_refuses_is_shown_to_nobody(cluster, party):
    ana, bo = start_game(cluster.single.url)
    move = pick(ana.offer("pass"))
    with through(cluster.pool.url, bo).socket() as watching:
        cluster.postgres.refuse_writes(True)
        try:
            party.wait_until(lambda: all(table.told_to_try_again for table in party.tables))
            assert refusal(ana.act(move, "again")) == (503, "unavailable")
            assert all(frame["view"]["turn"] == 0 for frame in watching.drain())
        finally:
            cluster.postgres.refuse_writes(False)
        assert_play_recovers(party)
        answer(ana.act(move, "again"))
        assert watching.until(lambda snapshot: snapshot["view"]["turn"] == 1)


def test_one_move_sent_to_two_processes_counts_once(cluster):
    seats = start_game(cluster.single.url)
    with ThreadPoolExecutor() as threads:
        for turn in range(10):
            seat, same_id = seats[turn % 2], turn < 5
            move = pick(seat.offer("pass"))
            sent = [
                threads.submit(through(url, seat).act, move, f"move-{turn}" if same_id else None)
                for url in cluster.urls
            ]
            statuses = sorted(each.result().status_code for each in sent)
            assert statuses == [200, 200 if same_id else 409]
    assert [player["cards"] for player in seats[0].snapshot()["view"]["players"]] == [11, 11]


def test_a_read_never_comes_from_a_stale_cache(cluster):
    seats = start_game(cluster.single.url)
    for turn in range(10):
        moved = through(cluster.urls[turn % 2], seats[turn % 2]).do("pass")
        assert (
            through(cluster.urls[1 - turn % 2], seats[0]).snapshot()["version"] == moved["version"]
        )


def test_a_timer_that_every_process_holds_fires_once(cluster):
    began = time.monotonic()
    ana, bo = start_game(cluster.single.url, rules=NO_WAITING | {"turn_seconds": 1})
    with ana.socket() as here, through(cluster.pool.url, bo).socket():
        log = here.until(lambda snapshot: len(snapshot["view"]["log"]) >= 3)["view"]["log"]
    ana.post("/end")
    # A slow machine can only make fewer turns run out, never more.
    assert len(log) <= time.monotonic() - began
    assert [event["seat"] for event in log[:3]] == [0, 1, 0]


def test_a_timer_outlives_the_process_that_set_it(cluster):
    ana, _ = start_game(cluster.single.url, rules=NO_WAITING | {"turn_seconds": 1})
    cluster.single.kill()
    try:
        writes = "SELECT counter FROM rooms_room WHERE code = %s"
        before = in_database(cluster, writes, ana.code)
        wait_until(lambda: in_database(cluster, writes, ana.code) > before)
    finally:
        cluster.single.start()
    assert ana.post("/end")["view"]["log"][0]["type"] == "pass"


def test_a_bot_makes_one_move_for_all_processes(cluster):
    [ana] = start_game(cluster.single.url, players=1, bots=["strong"])
    with ana.socket() as here, through(cluster.pool.url, ana).socket() as there:
        ana.do("pass")
        answered = [
            socket.until(lambda seen: len(seen["view"]["log"]) > 1) for socket in (here, there)
        ]
    assert [event["seat"] for event in ana.snapshot()["view"]["log"]] == [0, 1]
    assert answered[0]["view"]["log"] == answered[1]["view"]["log"]


def test_presence_counts_the_sockets_of_every_process(cluster):
    ana, bo = open_room(cluster.single.url)

    def bo_is(presence):
        return lambda snapshot: snapshot["seats"][1]["presence"] == presence

    with ana.socket() as watching:
        with through(cluster.pool.url, bo).socket() as there:
            there.send(type="visibility", visible=False)
            watching.until(bo_is("away"))
            with bo.socket():
                watching.until(bo_is("here"))
            watching.until(bo_is("away"))
        assert watching.until(bo_is("disconnected"))


def test_a_reaction_reaches_every_process_once_and_is_rate_limited(cluster):
    ana, bo = start_game(cluster.single.url)
    bo.url = cluster.pool.url
    with ana.socket(hello=False) as near, bo.socket(hello=False) as far:
        for socket, seat in ((near, ana), (far, bo)):
            socket.send(type="hello", token=seat.token, reactions=True)
            socket.receive()
        near.send(type="react", reaction="laugh")
        assert near.until("reaction") == far.until("reaction")
        far.send(type="react", reaction="cry")
        assert near.until("reaction") == {"type": "reaction", "seat": 1, "reaction": "cry"}
        for _ in range(13):
            near.send(type="react", reaction="laugh")
        assert near.until("error")["code"] == "too_fast"


def test_a_rate_limit_counts_the_requests_of_every_process(cluster):
    def is_refused():
        # Each process alone would allow these. A window may end in between, so it is tried again.
        [ana] = open_room(cluster.single.url, players=1)
        answers = []
        for url in cluster.urls:
            with through(url, ana).socket() as socket:
                for _ in range(150):
                    socket.send(type="ping")
                    answers.append(socket.receive().get("code"))
        return "too_fast" in answers

    assert any(is_refused() for _ in range(5))


def test_a_purge_by_one_process_closes_the_room_in_all(cluster):
    [ana] = open_room(cluster.single.url, players=1)
    with ana.socket() as socket:
        socket.drain()
        in_database(
            cluster, "UPDATE rooms_room SET active_at = 0 WHERE code = %s RETURNING 1", ana.code
        )
        # A process purges as it starts.
        kill_worker(cluster.pool, cluster.pool.worker_ids()[0])
        assert socket.until("error")["code"] == "unknown_room"


def test_a_takedown_reaches_a_game_in_another_process(cluster):
    cluster.single.manage("adduser", "mo", "--role", "moderator")
    moderator = {"Authorization": f"Bearer {cluster.single.manage('token', 'mo').strip()}"}
    one_set = [["starter/cold-1"]]
    here, there = (start_game(url, "spicify", sets=one_set) for url in cluster.urls[::-1])
    text = draw(there)
    while draw(here) != text:
        here[0].do("veto")
    here[0].post("/reports", 204, text=text, reason="danger")
    [case] = answer(cluster.single.get("/api/v1/cases", headers=moderator))["items"]
    verdict = {"revision": case["revision"], "decision": "take_down", "reason": "danger"}
    with there[0].socket() as socket:
        assert socket.first["view"]["card"]["text"] == text
        route = f"/cases/{case['id']}/decision"
        answer(http(cluster.single.url).post(route, json=verdict, headers=moderator))
        socket.until(lambda snapshot: snapshot["view"]["card"] is None)


def test_an_event_is_one_evening_in_every_process(cluster):
    cluster.single.manage("adduser", "olive", "--role", "organiser")
    olive = {"Authorization": f"Bearer {cluster.single.manage('token', 'olive').strip()}"}
    here, there = map(http, cluster.urls)
    plan = {"name": "Game night", "starts_at": "2031-05-17T20:00:00Z"}
    event = "/events/" + answer(here.post("/events", json=plan, headers=olive), 201)["code"]
    laid = [
        here.post(f"{event}/tables", json={"name": n, "game": "spicy"}, headers=olive) for n in "AB"
    ]
    first, second = (f"{event}/tables/{answer(each, 201)['id']}/seats" for each in laid)

    def sit(client, name):
        return answer(client.post(first, json={"name": name}), 201)

    with ThreadPoolExecutor() as threads:
        tickets = list(threads.map(sit, [here, there] * 2, ["Ana", "Bo", "Cy", "Dee"]))
    assert len({ticket["code"] for ticket in tickets}) == 1
    with Seat(cluster.single.url, tickets[0]).socket() as socket:
        bo = {"Authorization": f"Bearer {tickets[1]['guest_token']}"}
        answer(here.post(second, json={}, headers=bo), 201)
        answer(here.post(f"{event}/announcement", json={"text": "Pizza"}, headers=olive))
        assert len(socket.until(lambda snapshot: snapshot["announcement"])["seats"]) == 3
    tables = answer(there.get(f"{event}/dashboard", headers=olive))["tables"]
    assert [table["taken"] for table in tables] == [3, 1]


def draw(seats):
    return seats[seats[0].snapshot()["awaited"][0]].do("draw")["view"]["card"]["text"]


def test_one_scrape_covers_every_process(cluster):
    def scraped():
        page = cluster.pool.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
        return set(map(int, re.findall(r'hotseat_live_rooms\{worker=".*:(\d+)"', page.text)))

    wait_until(lambda: scraped() >= {cluster.single.process.pid, *cluster.pool.worker_ids()})


def is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_supervisor_stops_cleanly_with_all_its_workers(cluster, party):
    workers = cluster.pool.worker_ids()
    cluster.pool.stop()
    assert cluster.pool.process.returncode == 0
    assert not any(map(is_running, workers))
    assert "did not stop" not in cluster.pool.log.read_text()
    cluster.pool.start()
    assert_play_recovers(party)


def test_workers_free_the_port_when_their_supervisor_is_killed(cluster):
    cluster.pool.kill()
    wait_until(lambda: not is_listening(cluster.pool.port))
    cluster.pool.start()


def test_the_ledger_notices_a_lost_and_a_doubled_move():
    def snapshot(*seats):
        log = [{"n": n, "type": "pass", "seat": seat} for n, seat in enumerate(seats, 1)]
        return {"version": len(log), "view": {"log": log}}

    ledger = Ledger()
    ledger.acknowledge(0, {"type": "pass"}, 1)
    ledger.saw(snapshot(0, 0), (0, 0))
    assert (ledger.all_lost(), ledger.all_doubled()) == ([], [(0, "pass")])
    ledger.saw(snapshot(0), ledger.high_water())
    assert ledger.all_lost() == ["went back from (2, 2) to (1, 1)"]
