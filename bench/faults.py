"""Break servers in the middle of games, again and again, and count what was lost.

.venv/bin/python -m bench.faults [--kills 50]
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from tests.faults.cluster import kill_worker, running_cluster
from tests.faults.injection import Clock, damage_room, frozen, full_disk
from tests.faults.party import Party
from tests.rooms.client import http, open_room
from tests.servers import Server

GAMES = ("spicy", "spicify") * 2
ROUNDS_PER_RARE_FAULT = 10
FORM = "application/x-www-form-urlencoded"

Fault = tuple[str, Callable[[], object]]


def endure(urls: list[str], faults: Iterable[Fault]) -> dict[str, Any]:
    pauses: dict[str, list[float]] = {}
    rng = Random(0)
    with Party(urls, GAMES) as party:
        party.play_on()
        for name, strike in faults:
            time.sleep(rng.uniform(0, 0.3))
            struck_at = time.monotonic()
            strike()
            party.play_on(3)
            pauses.setdefault(name, []).append(time.monotonic() - struck_at)
        wrong = party.audit()
    return {
        "games": sum(len(table.ledgers) for table in party.tables),
        "moves": sum(table.moves for table in party.tables),
        **wrong,
        "seconds_until_every_table_played_on": {
            name: summary(seconds) for name, seconds in pauses.items()
        },
    }


def summary(seconds: list[float]) -> dict[str, float]:
    median, longest = round(statistics.median(seconds), 1), round(max(seconds), 1)
    return {"count": len(seconds), "median": median, "longest": longest}


def restart(stop: Callable[[], object], start: Callable[[], object]) -> None:
    stop()
    start()


def for_a_while(fault: AbstractContextManager[object], seconds: float) -> None:
    with fault:
        time.sleep(seconds)


def send_a_huge_form(url: str) -> None:
    answer = http(url).post("/rooms", content=b"a=1&" * 2**21, headers={"Content-Type": FORM})
    assert answer.status_code == 413


def on_sqlite(folder: Path, kills: int) -> dict[str, Any]:
    clock, steps = Clock(folder), cycle([3600, -3600])
    with Server(folder / "laptop", **clock.environment) as server:

        def damage_another_room() -> None:
            (host,) = open_room(server.url, players=1)
            damage_room(server, host.code)
            assert host.call("GET").status_code == 404

        kinds: list[Fault] = [
            ("server", partial(restart, server.kill, server.start)),
            ("clock step", lambda: clock.step(next(steps))),
            ("damaged room", damage_another_room),
            ("full disk", lambda: for_a_while(full_disk(server), 1)),
            ("8 MiB form", partial(send_a_huge_form, server.url)),
        ]
        rare: list[Fault] = [("freeze of 8 s", lambda: for_a_while(frozen(server), 8))]
        return endure([server.url], mixed(kinds, rare, kills))


def on_postgres(folder: Path, kills: int) -> dict[str, Any]:
    with running_cluster(folder, relayed=True) as cluster:

        def kill_oldest_worker() -> None:
            kill_worker(cluster.pool, cluster.pool.worker_ids()[0])

        def fail_over() -> None:
            cluster.relay.fail_over()
            # Moves that were already on their way must not count as play going on.
            time.sleep(1)

        rare: list[Fault] = [
            ("redis", partial(restart, cluster.redis.stop, cluster.redis.start)),
            ("postgres", partial(restart, cluster.postgres.stop, cluster.postgres.start)),
            ("silent failover", fail_over),
        ]
        return endure(cluster.urls, mixed([("worker", kill_oldest_worker)], rare, kills))


def mixed(kinds: list[Fault], rare: list[Fault], rounds: int) -> list[Fault]:
    faults = kinds * rounds + rare * (rounds // ROUNDS_PER_RARE_FAULT)
    Random(0).shuffle(faults)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="and as many of each common fault")
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        runs = {
            "sqlite": on_sqlite(Path(folder), kills),
            "postgres": on_postgres(Path(folder), kills),
        }
    print(json.dumps(runs, indent=2))
    sys.exit(any(run["lost"] or run["doubled"] for run in runs.values()))


if __name__ == "__main__":
    main()
