"""The CPU time that seating a round takes: `python -m bench.seating`."""

import time
from collections import Counter, defaultdict
from itertools import permutations
from random import Random

from hotseat.events.seating import Party, Place, seat

GUESTS, TABLES, ROUNDS = 240, 40, 8


def slowest_round(by_score: bool) -> float:
    """Half the tables are for adults, two guests in three ask for them, and some avoid others."""
    rng = Random(1)
    places = [Place(n, 4, 6, True, True) if n % 2 else Place(n, 2, 6) for n in range(TABLES)]
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    slowest = 0.0
    for _ in range(ROUNDS):
        parties = [
            Party((n,), n % 3 > 0, frozenset({n + 1} if n % 5 == 0 else ()), score=rng.random())
            for n in range(GUESTS)
        ]
        began = time.process_time()
        plan = seat(parties, places, met, rng, by_score)
        slowest = max(slowest, time.process_time() - began)
        for table in plan.values():
            for one, other in permutations(table, 2):
                met[one.guests[0]][other.guests[0]] += 1
    return slowest


if __name__ == "__main__":
    print(f"mix {slowest_round(False):.2f} s, standings {slowest_round(True):.2f} s")
