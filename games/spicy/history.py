"""The whole game in a few hundred bytes, since the state is stored again at every move.

A record is a letter, a place at the table, and then one letter for each card:

    d0ABC   draws these cards             p0CAB   claims C and lays A, on the extra B
    s0      passes                        c0CAB   the same, as a copy
    r0      raids the stack               x0n1    challenges the number, and place 1 wins
    t0      takes a trophy

It holds everybody's cards, so it leaves the engine only through `story`.
"""

from collections.abc import Iterable, Iterator
from string import ascii_letters

from games.spicy.cards import CARDS

CARD_OF = dict(zip(ascii_letters, CARDS, strict=False))
_LETTER_OF = {card: letter for letter, card in CARD_OF.items()}
TRAIT_OF = {"n": "number", "s": "spice", "b": "both"}


def spelt(cards: Iterable[str]) -> str:
    return "".join([_LETTER_OF[card] for card in cards])


def cards_in(letters: str) -> list[str]:
    return [CARD_OF[letter] for letter in letters]


def of_deal(hands: Iterable[Iterable[str]]) -> str:
    return " ".join(f"d{place}{spelt(hand)}" for place, hand in enumerate(hands))


def records(history: str) -> Iterator[tuple[str, int, str]]:
    """Each record's kind, its place, and the rest."""
    return ((record[0], int(record[1]), record[2:]) for record in history.split())
