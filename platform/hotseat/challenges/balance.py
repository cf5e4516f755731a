"""Keeping two teams' sets even after a takedown."""

from collections.abc import Iterator, Sequence, Set
from itertools import combinations, islice
from typing import NamedTuple

from games.content import Card

MAX_TRIES = 20_000
Pair = tuple[frozenset[str], frozenset[str]]


class Balance(NamedTuple):
    taken_down: frozenset[str]
    # The ids that each team does without, besides those taken down.
    set_aside: Pair
    is_even: bool


def after_takedowns(
    first: Sequence[Card], second: Sequence[Card], gone: Set[str]
) -> Balance | None:
    """None unless the takedowns are what made these cards uneven."""
    kept = [[card for card in cards if card.id not in gone] for cards in (first, second)]
    if _worth(first) != _worth(second) or _worth(kept[0]) == _worth(kept[1]):
        return None
    lost = [card for card in (*first, *second) if card.id in gone]
    heats = {card.heat for card in lost}
    kept = [sorted(cards, key=lambda card: card.heat not in heats) for cards in kept]
    set_aside = next(_ways_to_even(*kept), None)
    nothing: Pair = (frozenset(), frozenset())
    return Balance(frozenset(card.id for card in lost), set_aside or nothing, bool(set_aside))


def _worth(cards: Sequence[Card]) -> tuple[int, int]:
    return len(cards), sum(card.reward for card in cards)


def _ways_to_even(first: list[Card], second: list[Card]) -> Iterator[Pair]:
    """The fewest cards first. Where no card has the lost one's reward, each team gives up more."""
    surplus = _worth(first)[1] - _worth(second)[1]
    for size in range(min(len(first), len(second)), 0, -1)[:3]:
        ours, theirs = (islice(combinations(c, len(c) - size), MAX_TRIES) for c in (first, second))
        by_worth = {_worth(cards)[1]: cards for cards in reversed(list(theirs))}
        for cards in ours:
            if (match := by_worth.get(_worth(cards)[1] - surplus)) is not None:
                yield frozenset(card.id for card in cards), frozenset(card.id for card in match)
