"""Hotseat beside boardgame.io, in alternating runs. `scripts/bench` runs this."""

import argparse
import json
import resource
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from bench.engines import moves_per_second
from bench.targets import Figures, hotseat, load, peer
from games.registry import ENGINES

LANES = 50
OPEN_FILES = 20_000


class Run(NamedTuple):
    name: str
    server: Callable[[], AbstractContextManager[Any]]
    scenario: str
    options: dict[str, object]


def compared_runs(quick: bool) -> Iterator[Run]:
    """Each of ours is followed by its peer. Enough rooms are prepared for the whole window."""

    def flat_out(rooms_per_second: int) -> dict[str, object]:
        seconds = 4 if quick else 8
        return {"lanes": LANES, "seconds": seconds, "rooms": 100 + rooms_per_second * (seconds + 2)}

    paced: dict[str, object] = {"rooms": 1000, "seconds": 10 if quick else 20}
    yield Run("SQLite", hotseat, "saturated", flat_out(40))
    yield Run("peer in memory", peer, "saturated", flat_out(40))
    yield Run("PostgreSQL", partial(hotseat, postgres=True), "saturated", flat_out(35))
    yield Run("peer on PostgreSQL", partial(peer, postgres=True), "saturated", flat_out(2))
    yield Run("1,000 rooms", hotseat, "paced", paced)
    yield Run("peer at 1,000 rooms", peer, "paced", paced)
    if not quick:
        yield Run("100 rooms", hotseat, "paced", paced | {"rooms": 100})


def further_runs() -> Iterator[Run]:
    sixteen = {"game": "spicify", "players": 16, "sets": [["starter/cold-1", "starter/hot-1"]]}
    one_by_one: dict[str, object] = {"lanes": 1, "seconds": 3, "warmUpMs": 500}
    flat_out: dict[str, object] = {"lanes": LANES, "seconds": 8, "rooms": 450}
    # Nearly all the pile lies under World's End, so that a game is over in a few moves.
    short_games = {"players": 2, "rules": {"cards_under_end": 84}}
    yield Run("16 players", hotseat, "saturated", one_by_one | {"rooms": 30, "room": sixteen})
    yield Run("a move by socket", hotseat, "saturated", one_by_one | {"rooms": 60})
    yield Run("a move by HTTP", hotseat, "saturated", one_by_one | {"rooms": 30, "overHttp": True})
    yield Run("200 guests join", hotseat, "crowd", {"rooms": 20, "guestsPerRoom": 10})
    yield Run("4,000 reconnect", hotseat, "reconnect", {"rooms": 1000})
    yield Run("two workers", partial(hotseat, postgres=True, workers=2), "saturated", flat_out)
    yield Run("10,000 games", hotseat, "longRun", {"rooms": 10_000, "room": short_games})


def measure(run: Run) -> Figures:
    with run.server() as server:
        figures = load(server, run.scenario, **run.options)
    # With several workers the gauge sees only their idle supervisor, and reads 0.
    rounded = {n: round(v, 2) if isinstance(v, float) else v for n, v in figures.items() if v}
    print(f"{run.name}: {rounded}", flush=True)
    return figures


def summarise(rounds: dict[str, list[Figures]]) -> Figures:
    print("\nMedians (lowest to highest)")
    medians = {}
    for name, runs in rounds.items():
        for figure in ("moves_per_s", "p50_ms", "p99_ms", "cpu_ms_per_move", "kb_per_socket"):
            if values := [run[figure] for run in runs if figure in run]:
                medians[name, figure] = middle = median(values)
                print(f"{name:20}{figure:17}{middle:9.2f} ({min(values):.2f} to {max(values):.2f})")

    def ratio(figure: str, ours: str, theirs: str) -> float:
        return round(float(medians[ours, figure] / medians[theirs, figure]), 2)

    summary = {
        "sqlite_ratio": ratio("moves_per_s", "SQLite", "peer in memory"),
        "postgres_ratio": ratio("moves_per_s", "PostgreSQL", "peer on PostgreSQL"),
        "p99_ratio": ratio("p99_ms", "1,000 rooms", "peer at 1,000 rooms"),
        "kb_per_socket": round(medians["1,000 rooms", "kb_per_socket"], 1),
    }
    if "100 rooms" in rounds:
        summary["cpu_ratio"] = ratio("cpu_ms_per_move", "1,000 rooms", "100 rooms")
    return summary


def measure_engines() -> None:
    for engine in ENGINES.values():
        print(f"{engine.name} alone: {moves_per_second(engine, 2):.0f} moves/s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one short round of the comparison")
    parser.add_argument("--rounds", type=int, default=3, help="of the comparison, unless --quick")
    arguments = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
    rounds: dict[str, list[Figures]] = defaultdict(list)
    for _ in range(1 if arguments.quick else arguments.rounds):
        for run in compared_runs(arguments.quick):
            rounds[run.name].append(measure(run))
    if not arguments.quick:
        for run in further_runs():
            measure(run)
        measure_engines()
    print(json.dumps(summarise(rounds)))


if __name__ == "__main__":
    main()
