from collections import Counter, defaultdict
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hotseat.events import seating
from hotseat.events.seating import Party, Place, seat, size_of


def evening(guests, places, rounds, seed=0):
    """Each round's tables, and how often each guest has rested by then."""
    rng, met, rests = Random(seed), defaultdict(Counter), Counter(dict.fromkeys(range(guests), 0))
    for _ in range(rounds):
        plan = seat([Party((n,), rests=rests[n]) for n in range(guests)], places, met, rng)
        tables = [[party.guests[0] for party in seated] for seated in plan.values()]
        for one, other in (pair for table in tables for pair in permutations(table, 2)):
            met[one][other] += 1
        rests.update(set(range(guests)).difference(*tables))
        yield tables, rests


def tables_of(count, seats):
    return [Place(n, 2, seats) for n in range(count)]


@pytest.mark.parametrize(("guests", "seeds"), [(24, 25), (160, 1)])
def test_at_tables_of_four_nobody_meets_twice_in_four_rounds(guests, seeds):
    for seed in range(seeds):
        rounds = evening(guests, tables_of(guests // 4, 4), 4, seed)
        pairs = Counter(p for ts, _ in rounds for t in ts for p in combinations(sorted(t), 2))
        assert (len(pairs), max(pairs.values())) == (guests * 6, 1)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(2, 30), st.integers(1, 6), st.integers(3, 6))
def test_tables_are_even_no_seat_is_wasted_and_resting_goes_round(guests, count, seats):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seating, "MAX_STEPS", 20)
        for tables, rests in evening(guests, tables_of(count, seats), 5):
            sizes = list(map(len, tables))
            assert max(sizes) - min(sizes) <= 1
            assert sum(sizes) == min(guests, count * seats)
            assert max(rests.values()) - min(rests.values()) <= 1


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.booleans())
def test_no_seating_crosses_anyones_consent(seed, by_score):
    rng = Random(seed)
    places = [
        Place(n, 4, rng.randint(4, 9), True, True) if rng.random() < 0.6 else Place(n, 2, 4)
        for n in range(rng.randint(1, 5))
    ]
    parties = [
        Party(
            (n, n + 100) if rng.random() < 0.2 else (n,),
            wants_adult=rng.random() < 0.7,
            avoids=frozenset(rng.sample(range(30), rng.choice((0, 0, 1, 4)))) - {n},
            score=rng.randrange(4),
        )
        for n in range(rng.randint(0, 30))
    ]
    met = {n: Counter({n ^ 1: 1, n ^ 2: 2}) for n in range(32)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seating, "MAX_STEPS", 40)
        plan = seat(parties, places, met, rng, by_score)
    seated = [party for table in plan.values() for party in table]
    assert len(seated) == len(set(seated))
    for number, table in plan.items():
        place, guests = places[number], {guest for party in table for guest in party.guests}
        assert place.least <= size_of(table) <= place.most
        for party in table:
            if place.adults_only:
                assert party.wants_adult
                assert not party.avoids & guests
            else:
                assert len(party.guests) == 1


def test_two_who_avoid_each_other_both_play_where_there_are_two_tables():
    parties = [Party((n,), True, frozenset({1} if n == 0 else ())) for n in range(8)]
    places = [Place(n, 4, 4, True, True) for n in range(2)]
    for seed in range(20):
        assert list(map(len, seat(parties, places, {}, Random(seed)).values())) == [4, 4]


def test_like_sits_with_like_unless_they_have_met():
    def tables(scores, met, seats):
        parties = [Party((n,), score=score) for n, score in enumerate(scores)]
        plan = seat(parties, tables_of(len(scores) // seats, seats), met, Random(1), by_score=True)
        return [sorted(party.guests[0] for party in table) for table in plan.values()]

    assert tables(range(24, 0, -1), {}, 4) == [list(range(n, n + 4)) for n in range(0, 24, 4)]
    assert [0, 1] not in tables([9, 9, 9, 9, 1, 1], {0: Counter([1]), 1: Counter([0])}, 2)
