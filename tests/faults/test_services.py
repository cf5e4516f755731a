"""PostgreSQL that goes silent or stands behind pgbouncer, and Redis in an outage."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.injection import Relay
from tests.faults.party import Party
from tests.rooms.client import open_room
from tests.servers import Server, free_port, wait_until
from tests.services import PgBouncer, Postgres, Redis

NOTHING_WRONG = {"lost": [], "doubled": []}


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


def test_play_resumes_after_a_silent_failover_and_pages_say_503_in_an_outage(postgres, tmp_path):
    with Relay(postgres.port) as relay:
        hosts = f"127.0.0.1:{free_port()},127.0.0.1:{relay.port}"
        url = postgres.new_database().replace(f"127.0.0.1:{postgres.port}", hosts)
        with Server(tmp_path, DATABASE_URL=url) as server:
            with Party([server.url]) as party:
                party.play_on()
                relay.fail_over()
                wait_until(lambda: server.get("/readyz").status_code == 503, 60)
                party.play_on()
                assert party.audit() == NOTHING_WRONG
            assert "PostgreSQL has gone silent" in server.log.read_text()
            page = f"/r/{open_room(server.url)[0].code}"
            postgres.stop()
            try:
                assert server.get(page).status_code == 503
            finally:
                postgres.start()


def test_commands_games_and_backups_work_behind_pgbouncer(postgres, tmp_path):
    with PgBouncer(postgres) as bouncer:
        url = postgres.new_database().replace(f":{postgres.port}/", f":{bouncer.port}/")
        server = Server(tmp_path, DATABASE_URL=url)
        with ThreadPoolExecutor() as threads:
            links = list(threads.map(lambda name: server.manage("adduser", name), ["ada", "bo"]))
        assert all("/accounts/password/" in link for link in links)
        with server, Party([server.url]) as party:
            party.play_on()
            assert "Saved" in server.manage("backup", tmp_path / "backup.zip")
            assert party.audit() == NOTHING_WRONG


def test_a_redis_outage_is_one_line_of_our_own_in_the_log(tmp_path):
    with Redis() as redis, Server(tmp_path, REDIS_URL=redis.url) as server:
        before = server.log.read_text()
        redis.stop()
        wait_until(lambda: "Redis is unreachable" in server.log.read_text())
        with Party([server.url]) as party:
            party.play_on(30)
        redis.start()
        assert len(server.log.read_text().removeprefix(before).splitlines()) == 1
