"""Kill servers in the middle of games, again and again, and count what was lost.

.venv/bin/python -m bench.faults [--kills 60]
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from tests.faults.cluster import kill_worker, running_cluster
from tests.faults.party import Party
from tests.servers import Server

GAMES = ("spicy", "spicify") * 2
KILLS_PER_SERVICE_CRASH = 10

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


def on_sqlite(folder: Path, kills: int) -> dict[str, Any]:
    with Server(folder / "laptop") as server:
        return endure(
            [server.url], [("server", partial(restart, server.kill, server.start))] * kills
        )


def on_postgres(folder: Path, kills: int) -> dict[str, Any]:
    with running_cluster(folder) as cluster:

        def kill_oldest_worker() -> None:
            kill_worker(cluster.pool, cluster.pool.worker_ids()[0])

        faults: list[Fault] = []
        for number in range(1, kills + 1):
            faults.append(("worker", kill_oldest_worker))
            if number % KILLS_PER_SERVICE_CRASH == 0:
                for name, service in (("redis", cluster.redis), ("postgres", cluster.postgres)):
                    faults.append((name, partial(restart, service.stop, service.start)))
        return endure(cluster.urls, faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=60, help="on each kind of database")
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
