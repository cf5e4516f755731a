"""Challenge cards, and the private limits that decide whom they suit."""

from collections.abc import Collection
from typing import Literal, TypedDict

from msgspec import Struct

Heat = Literal["cold", "hot"]
Partner = Literal["none", "either", "opposite"]
Pick = Literal["choice", "random"]
Sex = Literal["female", "male", "unspecified"]
Outcome = Literal["played", "refused", "set_aside"]

# How the id of a card begins that only its table's host has read.
OWN_PREFIX = "guest-own:"

MAX_CLOTHES = 4
MAX_TEXT_LENGTH = 500
MAX_POINTS = 1000
MAX_SECONDS = 3600
STANDARD_REWARDS: dict[Heat, range] = {"cold": range(2, 15), "hot": range(10, 23)}
DEFAULT_REWARD: dict[Heat, int] = {"cold": 8, "hot": 16}


def standard_refusal(heat: Heat, reward: int) -> int:
    return reward if heat == "hot" else (reward + 1) // 2


def standard_penalty(refusal: int) -> int:
    return refusal // 2


class Translation(TypedDict):
    text: str
    penalty_text: str


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # The same in every version of a deck, so that a takedown finds the card in all of them.
    id: str = ""
    text: str
    penalty_text: str = ""
    heat: Heat
    reward: int
    refusal: int
    penalty: int
    partner: Partner = "none"
    pick: Pick = "choice"
    clothes: int = 0
    topics: tuple[str, ...] = ()
    # Whether somebody has vouched that `topics` is complete.
    reviewed: bool = False
    seconds: int | None = None
    # Its deck's, filled in when a room loads it, so that screen readers pronounce it right.
    language: str = ""
    # By language code. `text` and `penalty_text` stay in the deck's own language.
    translations: dict[str, Translation] = {}
    # The translations that were made before the card was reworded. No player is shown them.
    outdated: tuple[str, ...] = ()

    def __hash__(self) -> int:
        # The default would hash every field, and a dict has no hash.
        return hash((self.id, self.text, self.reward))

    @property
    def is_own(self) -> bool:
        return self.id.startswith(OWN_PREFIX)

    @property
    def shown_translations(self) -> dict[str, Translation]:
        if not self.outdated:
            return self.translations
        return {c: words for c, words in self.translations.items() if c not in self.outdated}

    @property
    def reviewed_topics(self) -> tuple[str, ...] | None:
        return self.topics if self.reviewed else None


def is_clear_of(topics: Collection[str] | None, unwanted: Collection[str]) -> bool:
    """Topics that nobody has reviewed (None) might include any."""
    if not unwanted:
        return True
    if topics is None:
        return False
    return set(map(str.casefold, unwanted)).isdisjoint(map(str.casefold, topics))


class CardSet(Struct, frozen=True):
    name: str
    cards: tuple[Card, ...]


class Limits(Struct, frozen=True, omit_defaults=True):
    max_heat: Heat = "hot"
    max_clothes: int = MAX_CLOTHES
    avoid_topics: tuple[str, ...] = ()
    avoid_seats: tuple[int, ...] = ()
