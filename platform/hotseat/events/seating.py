"""Who sits where in a round. This is pure: chance comes in as an argument.

Table sizes are settled first. Parties are then placed greedily, and swapped between tables for as
long as that lowers the cost: people who meet again, and people far from their rank.
"""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

# More tables are opened while each still gets this many players.
GOOD_SIZE = 3
# What sitting one whole table away from one's rank costs, counted in repeated meetings.
RANK_WEIGHT = 1.5
FORBIDDEN = 1e6
SIZINGS, ATTEMPTS = 3, 4
# The search is bounded by work, so that its time does not depend on luck.
MAX_STEPS, MAX_COMPARISONS = 1500, 400_000
TABU_STEPS = 4


class Party(NamedTuple):
    """A guest, and those who share their phone."""

    guests: tuple[int, ...]
    wants_adult: bool = False
    # The guests whom one of them avoids.
    avoids: frozenset[int] = frozenset()
    rests: int = 0
    rounds: int = 0
    score: float = 0


class Place(NamedTuple):
    """A table."""

    id: int
    least: int
    most: int
    adults_only: bool = False
    shares_phones: bool = False


Plan = dict[int, list[Party]]
# For each guest, how often they have sat with each other one.
Meetings = Mapping[int, Counter[int]]


def size_of(parties: Sequence[Party]) -> int:
    return sum(len(party.guests) for party in parties)


def admits(place: Place, party: Party, others: Sequence[Party] = ()) -> bool:
    if len(party.guests) > 1 and not place.shares_phones:
        return False
    if not place.adults_only:
        return True
    return party.wants_adult and not any(_clash(party, other) for other in others)


def fill(place: Place, in_order: Sequence[Party]) -> Plan:
    """One table, with the first who may sit there."""
    seated: list[Party] = []
    for party in in_order:
        if size_of([*seated, party]) <= place.most and admits(place, party, seated):
            seated.append(party)
    return {place.id: seated} if size_of(seated) >= place.least else {}


def seat(
    parties: Sequence[Party],
    places: Sequence[Place],
    met: Meetings,
    rng: Random,
    by_score: bool = False,
) -> Plan:
    """The tables that are used, in their order. Whoever is at none of them rests."""
    able = [party for party in parties if any(admits(place, party) for place in places)]
    sizings = _sizings(able, places)
    best: tuple[tuple[int, ...], dict[Place, list[Party]]] = ((0,), {})
    for sizes, _ in product(sizings, range(ATTEMPTS)):
        queue = sorted(rng.sample(able, len(able)), key=lambda p: (-p.rests, p.rounds))
        tables = _place(queue, sizes)
        counts = [size_of(seated) for seated in tables.values()] or [0]
        rests = sum(party.rests for seated in tables.values() for party in seated)
        merit = (sum(counts), min(counts) - max(max(counts), min(counts) + 1), rests)
        best = max(best, (merit, tables), key=lambda each: each[0])
        if sizes is sizings[0] and counts == list(sizes.values()):
            break
    return _Search(best[1], met, by_score).run(rng) if best[1] else {}


def _clash(one: Party, other: Party) -> bool:
    return not (one.avoids.isdisjoint(other.guests) and other.avoids.isdisjoint(one.guests))


def _sizings(parties: Sequence[Party], places: Sequence[Place]) -> list[dict[Place, int]]:
    """The best few ways to share out the guests, each with another number of adults' tables."""
    largest = sorted(places, key=lambda place: -place.most)
    adult, open_to_all = ([p for p in largest if p.adults_only == is_so] for is_so in (True, False))
    guests = size_of(parties)
    adults = size_of([party for party in parties if party.wants_adult])

    def merit(sizes: dict[Place, int]) -> tuple[int, ...]:
        counts = list(sizes.values()) or [0]
        cramped = sum(size < min(GOOD_SIZE, place.most) for place, size in sizes.items())
        is_even = max(counts) - min(counts) <= 1
        return sum(counts), is_even, -cramped, sum(p.adults_only for p in sizes), len(sizes)

    def best_with(count: int) -> dict[Place, int]:
        choices = ({*adult[:count], *open_to_all[:n]} for n in range(len(open_to_all) + 1))
        shared = (_share([p for p in places if p in used], guests, adults) for used in choices)
        return max(shared, key=merit)

    found = filter(None, map(best_with, range(len(adult) + 1)))
    return sorted(found, key=merit, reverse=True)[:SIZINGS]


def _share(places: Sequence[Place], guests: int, adults: int) -> dict[Place, int]:
    """Each guest in turn goes to the smallest table. Empty if some table would stay too small."""
    sizes = {place: place.least for place in places}
    guests -= sum(sizes.values())
    adults -= sum(place.least for place in places if place.adults_only)
    if guests < 0 or adults < 0:
        return {}
    smallest = sorted((place.least, n) for n, place in enumerate(places))
    while guests and smallest:
        size, n = heapq.heappop(smallest)
        place = places[n]
        if size < place.most and (adults or not place.adults_only):
            sizes[place] += 1
            guests, adults = guests - 1, adults - place.adults_only
            heapq.heappush(smallest, (size + 1, n))
    return sizes


def _place(queue: Sequence[Party], sizes: dict[Place, int]) -> dict[Place, list[Party]]:
    """Those at the front of the queue get the seats, and the hardest to seat are placed first."""
    tables: dict[Place, list[Party]] = {place: [] for place in sizes}
    taken: Counter[Place] = Counter()

    def put(party: Party, limits: Mapping[Place, int]) -> bool:
        free = [p for p in tables if taken[p] + len(party.guests) <= limits[p]]
        for place in sorted(free, key=lambda place: taken[place] - sizes[place]):
            if admits(place, party, tables[place]):
                tables[place].append(party)
                taken[place] += len(party.guests)
                return True
        return False

    seats = sum(sizes.values())
    open_seats = sum(size for place, size in sizes.items() if not place.adults_only)
    chosen, spare = [], []
    for party in queue:
        size = len(party.guests)
        if size <= (seats if party.wants_adult else min(seats, open_seats)):
            chosen.append(party)
            seats, open_seats = seats - size, open_seats - (0 if party.wants_adult else size)
        else:
            spare.append(party)
    avoided = {guest for party in chosen for guest in party.avoids}
    chosen.sort(
        key=lambda p: (-len(p.guests), p.wants_adult, not (p.avoids or avoided & {*p.guests}))
    )
    left = [party for party in (*chosen, *spare) if not put(party, sizes)]
    most = {place: place.most for place in sizes}
    for place in sorted(tables, key=taken.__getitem__):
        if taken[place] < place.least:
            left = [party for party in (*tables.pop(place), *left) if not put(party, sizes)]
    for party in left:
        put(party, most)
    return tables


class _Search:
    """A tabu search that swaps parties of one size, so the tables keep theirs."""

    def __init__(self, tables: dict[Place, list[Party]], met: Meetings, by_score: bool) -> None:
        self.places = list(tables)
        self.parties = parties = [party for seated in tables.values() for party in seated]
        self.at = [t for t, seated in enumerate(tables.values()) for _ in seated]
        index = {guest: i for i, party in enumerate(parties) for guest in party.guests}
        self.repeats: list[Counter[int]] = [Counter() for _ in parties]
        self.clashes: list[set[int]] = [set() for _ in parties]
        for i, party in enumerate(parties):
            for guest in party.guests:
                for other, times in met.get(guest, Counter()).items():
                    if index.get(other, i) != i:
                        self.repeats[i][index[other]] += times**2
            for j in {index.get(other, i) for other in party.avoids} - {i}:
                self.clashes[i].add(j)
                self.clashes[j].add(i)
        # What each party would cost at each table, with everyone else where they are.
        self.cost = [[0.0 if admits(p, party) else FORBIDDEN for p in tables] for party in parties]
        if by_score:
            self._add_ranks([size_of(seated) for seated in tables.values()])
        for i, table in enumerate(self.at):
            self._count(i, table, 1)

    def run(self, rng: Random) -> Plan:
        at, cost = self.at, self.cost
        best, total, lowest = list(at), 0.0, 0.0
        free_at = [0] * len(at)
        for step in range(min(MAX_STEPS, MAX_COMPARISONS // len(at))):
            if not (unhappy := [i for i, table in enumerate(at) if cost[i][table] > 1e-6]):
                break
            i = rng.choice(unhappy)
            change, _, j = min(
                ((self._change(i, j), rng.random(), j) for j in self._partners(i, free_at, step)),
                default=(FORBIDDEN, 0, i),
            )
            if change > FORBIDDEN / 2 or (change > 0 and rng.random() > 0.1):
                continue
            self._swap(i, j)
            free_at[i] = free_at[j] = step + rng.randrange(TABU_STEPS)
            total += change
            if total < lowest - 1e-6:
                best, lowest = list(at), total
        plan: Plan = {place.id: [] for place in self.places}
        for party, table in zip(self.parties, best, strict=True):
            plan[self.places[table].id].append(party)
        return plan

    def _add_ranks(self, sizes: list[int]) -> None:
        """The first table is for the best. Equal scores share a stretch of ranks."""
        scores = sorted((p.score for p in self.parties for _ in p.guests), reverse=True)
        for party, costs in zip(self.parties, self.cost, strict=True):
            first = scores.index(party.score)
            last, start = first + scores.count(party.score) - 1, 0
            for table, size in enumerate(sizes):
                away = max(0, start - last, first - (start + size - 1)) * len(sizes) / len(scores)
                costs[table] += RANK_WEIGHT * away * (1 + away)
                start += size

    def _partners(self, i: int, free_at: list[int], step: int) -> list[int]:
        size, own = len(self.parties[i].guests), self.at[i]
        return [
            j
            for j, party in enumerate(self.parties)
            if self.at[j] != own and free_at[j] <= step and len(party.guests) == size
        ]

    def _change(self, i: int, j: int) -> float:
        one, other, mine, theirs = self.at[i], self.at[j], self.cost[i], self.cost[j]
        change = mine[other] - mine[one] + theirs[one] - theirs[other]
        if j in self.clashes[i]:
            change -= FORBIDDEN * (self.places[one].adults_only + self.places[other].adults_only)
        return change - 2 * self.repeats[i].get(j, 0)

    def _swap(self, i: int, j: int) -> None:
        for party, table in ((i, self.at[j]), (j, self.at[i])):
            self._count(party, self.at[party], -1)
            self._count(party, table, 1)
            self.at[party] = table

    def _count(self, i: int, table: int, sign: int) -> None:
        for j, times in self.repeats[i].items():
            self.cost[j][table] += sign * times
        for j in self.clashes[i] if self.places[table].adults_only else ():
            self.cost[j][table] += sign * FORBIDDEN
