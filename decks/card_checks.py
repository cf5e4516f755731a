"""What the deck editor asks of moderation's checks, which stand above it."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import NamedTuple, Protocol

from decks.cards import CLOTHES
from games.content import Card

# Where a page would check a whole deck unasked, it stops after this many cards.
MAX_CARDS_AT_ONCE = 2000


class Lacking(NamedTuple):
    """What a card's words suggest, and the card does not say."""

    topics: list[str]
    # A higher level than the card has, or 0.
    clothes: int

    @property
    def clothes_in_words(self) -> str:
        return CLOTHES[self.clothes]


class Advice(NamedTuple):
    # In sentences.
    concerns: list[str]
    lacking: Lacking


class Checks(Protocol):
    # Reads the site's checks once, so keep its answer for a whole page.
    adviser: Callable[[], Callable[[Card], Advice]]


checks: Checks = SimpleNamespace()
