"""What twenty invented rules cost each engine: `python -m bench.custom_rules [ROUNDS]`."""

import sys
from itertools import cycle, islice
from statistics import median

from bench.engines import moves_per_second
from games.custom_rules import MAX_RULES
from games.engine import AnyEngine, Json
from games.spicify import vocabulary as spicify
from games.spicify.engine import SpicifyEngine
from games.spicy import vocabulary as spicy
from games.spicy.engine import SpicyEngine

GALLERIES: dict[AnyEngine, tuple[Json, ...]] = {
    SpicyEngine(): spicy.GALLERY,
    SpicifyEngine(): spicify.GALLERY,
}


def cost(engine: AnyEngine, rules: list[Json], rounds: int) -> float:
    """The share of moves a second that is lost. By turns, since a machine's speed drifts."""
    options = {"custom_rules": rules}
    return 1 - median(
        moves_per_second(engine, 0.05, options) / moves_per_second(engine, 0.05)
        for _ in range(rounds)
    )


def main(rounds: int = 30) -> None:
    for engine, gallery in GALLERIES.items():
        usual = [
            rule | {"name": f"{rule['name']} {number}"}
            for number, rule in enumerate(islice(cycle(gallery), MAX_RULES))
        ]
        always = [rule | {"when": []} for rule in usual]
        for kind, rules in (("from the gallery", usual), ("that always hold", always)):
            lost = cost(engine, rules, rounds)
            print(f"{engine.name}, twenty rules {kind}: {lost:.0%} fewer moves/s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
