"""What goes wrong with a laptop: its lid, its clock, its disk and its files."""

import os
import resource
import socket
import time
from contextlib import ExitStack

import httpx
import pytest

from tests.faults.injection import (
    Clock,
    damage_room,
    database_of,
    frozen,
    full_disk,
    limited,
    run_sql,
)
from tests.rooms.client import NO_WAITING, answer, http, open_room, pick, refusal, start_game
from tests.servers import PASSWORD, Server, wait_until


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def laptop(tmp_path_factory, clock):
    with Server(tmp_path_factory.mktemp("laptop"), **clock.environment) as running:
        yield running


@pytest.fixture(scope="module")
def first_page(laptop):
    laptop.add_user("ada", "admin")
    with httpx.Client(base_url=laptop.url, trust_env=False, timeout=60) as browser:
        browser.get("/admin/login/")
        form = {"username": "ada", "password": PASSWORD}
        browser.post(
            "/admin/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )
        yield lambda: browser.get("/admin/").text


def seconds_left(seat, clock):
    snapshot = seat.snapshot()
    assert snapshot["awaited"] == [0], "the turn was lost"
    return snapshot["clock"]["ends_at"] - clock.now()


def has_room_time_back(seat, clock):
    return 200 < seconds_left(seat, clock) < 310


def test_a_closed_lid_costs_no_turn_even_if_the_sockets_drop_first(laptop, clock):
    ana, bo = start_game(laptop.url, rules=NO_WAITING | {"turn_seconds": 300})
    with ExitStack() as sockets:
        ends = [sockets.enter_context(seat.socket()).connection.socket for seat in (ana, bo)]
        with frozen(laptop):
            for end in ends:
                end.shutdown(socket.SHUT_RDWR)
            clock.step(600)
    wait_until(lambda: ana.snapshot()["seats"][0]["presence"] == "disconnected")
    assert has_room_time_back(ana, clock)


def test_a_clock_that_steps_moves_each_deadline_once_and_no_later_one(laptop, clock):
    rules = NO_WAITING | {"turn_seconds": 300}
    watched, _ = start_game(laptop.url, rules=rules)
    unwatched, _ = start_game(laptop.url, rules=rules)
    for step in (3600, -3600, -3600):
        clock.step(step)
        wait_until(lambda: has_room_time_back(watched, clock))
    for _ in range(2):
        ana, bo = start_game(laptop.url, rules={"challenge_seconds": 3})
        held = ana.do("play")
        assert held["clock"]["ends_at"] - clock.now() <= 3
        assert has_room_time_back(unwatched, clock)
        laptop.kill()
        laptop.start()
    wait_until(lambda: bo.offer("pass"))


def test_a_full_disk_is_named_and_play_goes_on_after_it(laptop, first_page):
    ana, _ = start_game(laptop.url)
    move = pick(ana.offer("pass"))
    assert "disk is full" not in first_page()
    with full_disk(laptop):
        assert refusal(ana.act(move, "again")) == (503, "unavailable")
        assert "The disk is full" in answer(laptop.get("/readyz"), 503)["cause"]
    assert "The disk is full" in laptop.log.read_text()
    assert "The disk is full" in first_page()
    assert len(answer(ana.act(move, "again"))["view"]["hand"]) == 7
    wait_until(lambda: laptop.get("/readyz").is_success)


def test_running_out_of_open_files_is_named(laptop, first_page):
    with limited(laptop, resource.RLIMIT_NOFILE, 3):
        wait_until(lambda: "run out of open files" in laptop.log.read_text())
    assert "run out of open files" in first_page()


def test_a_damaged_room_is_named_and_fails_alone(laptop):
    (ana,), (bo,) = open_room(laptop.url, players=1), open_room(laptop.url, players=1)
    damage_room(laptop, ana.code)
    assert refusal(ana.call("GET")) == (404, "damaged_room")
    with ana.socket() as closed:
        assert closed.first["code"] == "damaged_room"
    assert laptop.log.read_text().count(f"Room {ana.code} is damaged") == 1
    assert bo.snapshot()["status"] == "lobby"


def test_a_form_is_never_parsed_on_the_event_loop(laptop):
    """Twisted answers 400 to a form that it cannot parse, whatever the path."""
    headers = {"Content-Type": "multipart/form-data"}
    assert http(laptop.url).post(f"{laptop.url}/healthz", content=b"?", headers=headers).is_success


def test_a_damaged_file_is_explained_restored_and_kept(tmp_path):
    with Server(tmp_path) as server:
        (ana,) = open_room(server.url, players=1)
        server.manage("backup", backup := tmp_path / "backup.zip")
    file = database_of(server)
    run_sql(server, "PRAGMA wal_checkpoint(TRUNCATE)")
    whole = file.read_bytes()
    # In the header, nothing opens. In the middle, only some tables fail.
    for damaged in (b"?" * 100 + whole[100:], whole[:-40_000] + b"?" * 40_000):
        file.write_bytes(damaged)
        refused = server.attempt("serve", "--port", 0).stderr
        assert "restore FILE --replace" in refused
        assert "Traceback" not in refused
        assert "Nothing has changed" in server.attempt("restore", server.log, "--replace").stderr
        assert file.read_bytes() == damaged
        assert "is kept as" in server.manage("restore", backup, "--replace")
        (aside,) = file.parent.glob("*.damaged-*[0-9]")
        assert aside.read_bytes() == damaged
        aside.unlink()
    assert run_sql(server, "SELECT code FROM rooms_room") == [(ana.code,)]


def test_a_backup_precedes_a_migration_and_goes_with_the_rooms(tmp_path):
    server = Server(tmp_path)
    server.manage("migrate", "rooms", "0001")
    assert not list(server.folder.glob("data/*.zip"))
    server.manage("adduser", "ada")
    (backup,) = server.folder.glob("data/before-upgrade-*.zip")
    with server:
        assert backup.exists()
    os.utime(backup, (0, time.time() - 25 * 3600))
    with server:
        wait_until(lambda: not backup.exists())


def test_a_command_names_a_full_disk(tmp_path):
    server = Server(tmp_path, HOTSEAT_SECRET_KEY="k" * 50)
    server.command = ["prlimit", "--fsize=0", *server.command]
    assert "The disk is full" in server.attempt("serve", "--port", 0).stderr
