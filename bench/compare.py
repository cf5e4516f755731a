"""Hotseat beside boardgame.io, under load by turns. `scripts/bench` runs this."""

import argparse
import json
import re
import resource
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from bench.costs import measure_costs
from bench.engines import moves_per_second
from bench.first_visit import measure_first_visit
from bench.full_house import full_houses
from bench.targets import Figures, Options, hotseat, load, peer
from games.registry import ENGINES

LANES = 50
OPEN_FILES = 20_000
FIGURES = ("moves_per_s", "p50_ms", "p99_ms", "cpu_ms_per_move", "generator_cores", "kb_per_socket")
# Each is taken within a round, where both sides met the same machine.
RATIOS = {
    "sqlite_ratio": ("moves_per_s", "SQLite", "peer in memory"),
    "postgres_ratio": ("moves_per_s", "PostgreSQL", "peer on PostgreSQL"),
    "p99_ratio": ("p99_ms", "1,000 rooms", "peer at 1,000 rooms"),
    "two_worker_cpu_ratio": ("cpu_ms_per_move", "two workers", "one worker"),
    "cpu_ratio": ("cpu_ms_per_move", "1,000 rooms", "100 rooms"),
}


class Target(NamedTuple):
    name: str
    server: Callable[[], AbstractContextManager[Any]]
    options: Options


class Run(NamedTuple):
    scenario: str
    targets: tuple[Target, ...]


def compared_runs(quick: bool) -> Iterator[Run]:
    """Ours beside its peer. The turns end early if either has played all its rooms."""

    def flat_out(rooms_per_turn: int) -> Options:
        turns = 5 if quick else 8
        return {"lanes": LANES, "turns": turns, "rooms": 100 + rooms_per_turn * (turns + 2)}

    paced: Options = {"rooms": 1000, "turns": 3 if quick else 8}
    on_sqlite = Target("SQLite", hotseat, flat_out(55))
    yield Run("saturated", (on_sqlite, Target("peer in memory", peer, flat_out(55))))
    on_postgres = Target("PostgreSQL", partial(hotseat, postgres=True), flat_out(40))
    peer_on_postgres = Target("peer on PostgreSQL", partial(peer, postgres=True), flat_out(4))
    yield Run("saturated", (on_postgres, peer_on_postgres))
    behind_nginx = partial(hotseat, postgres=True, proxied=True)
    two = Target("two workers", partial(behind_nginx, workers=2), flat_out(25))
    yield Run("saturated", (two, Target("one worker", behind_nginx, flat_out(25))))
    busy = Target("1,000 rooms", hotseat, paced), Target("peer at 1,000 rooms", peer, paced)
    yield Run("paced", busy)
    if not quick:
        yield Run("paced", (Target("100 rooms", hotseat, paced | {"rooms": 100}),))


def further_runs() -> Iterator[Run]:
    def alone(name: str, scenario: str, **options: object) -> Run:
        return Run(scenario, (Target(name, hotseat, options),))

    sixteen = {"game": "spicify", "players": 16, "sets": [["starter/cold-1", "starter/hot-1"]]}
    # Nearly all the pile lies under World's End, so that a game is over in a few moves.
    short_games = {"players": 2, "rules": {"cards_under_end": 84}}
    yield alone("16 players", "saturated", lanes=1, turns=3, rooms=40, room=sixteen)
    yield alone("a move by socket", "saturated", lanes=1, turns=3, rooms=100)
    yield alone("a move by HTTP", "saturated", lanes=1, turns=3, rooms=30, overHttp=True)
    yield alone("200 guests join", "crowd", rooms=20, guestsPerRoom=10)
    yield alone("4,000 reconnect", "reconnect", rooms=1000)
    paced: Options = {"rooms": 1000, "turns": 3}
    limited = Target("rate limits on", partial(hotseat, rate_limits=True), paced)
    yield Run("paced", (limited, Target("rate limits off", hotseat, paced)))
    yield alone("10,000 games", "longRun", rooms=10_000, room=short_games)


def measure(run: Run) -> dict[str, Figures]:
    with ExitStack() as stack:
        targets = [(stack.enter_context(target.server()), target.options) for target in run.targets]
        names = [target.name for target in run.targets]
        measured = dict(zip(names, load(run.scenario, targets), strict=True))
    for name, figures in measured.items():
        show(name, figures)
    return measured


def show(name: str, figures: Figures) -> Figures:
    rounded = {n: round(v, 2) if isinstance(v, float) else v for n, v in figures.items()}
    print(f"{name}: {rounded}", flush=True)
    return rounded


def summarise(rounds: dict[str, list[Figures]]) -> Figures:
    print("\nMedians (lowest to highest)")
    medians = {}
    for name, runs in rounds.items():
        for figure in FIGURES:
            if values := [run[figure] for run in runs if figure in run]:
                medians[name, figure] = middle = median(values)
                print(f"{name:20}{figure:17}{middle:9.2f} ({min(values):.2f} to {max(values):.2f})")

    summary = {"kb_per_socket": round(medians["1,000 rooms", "kb_per_socket"], 1)}
    for name, (figure, ours, theirs) in RATIOS.items():
        if theirs in rounds:
            pairs = zip(rounds[ours], rounds[theirs], strict=True)
            ratios = [first[figure] / second[figure] for first, second in pairs]
            summary[name] = round(median(ratios), 2)
            print(f"{name:37}{summary[name]:9.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
    return summary


def measure_engines() -> None:
    for engine in ENGINES.values():
        print(f"{engine.name} alone: {moves_per_second(engine, 2):.0f} moves/s", flush=True)


def measure_events(quick: bool) -> Figures:
    """The worst of the houses of 240 guests."""
    houses = {name: show(name, figures) for name, figures in full_houses(quick)}
    pushed = [figures for name, figures in houses.items() if re.fullmatch("240 .* pushed", name)]
    return {f"event_{name}": max(each[name] for each in pushed) for name in ("cores", "move_ratio")}


def measure_many_decks() -> None:
    """In a process of its own, since it sets Django up."""
    figures = subprocess.check_output([sys.executable, "-m", "bench.many_decks"])
    show("500 decks", json.loads(figures))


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
            for name, figures in measure(run).items():
                rounds[name].append(figures)
    if not arguments.quick:
        for run in further_runs():
            measure(run)
        measure_engines()
        measure_many_decks()
    others = show("Bytes", measure_costs()) | measure_events(arguments.quick)
    others |= show("First visit", measure_first_visit())
    print(json.dumps(summarise(rounds) | others))


if __name__ == "__main__":
    main()
