"""What only some games have. A game has a feature when it overrides the feature's first method."""

from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.content import Card, Limits, Outcome, Sex

StateT = TypeVar("StateT", bound=Struct)
Teams = tuple[tuple[int, ...], ...]


class Player(Struct, frozen=True):
    seat: int
    sex: Sex = "unspecified"
    prize: str = ""
    limits: Limits = Limits()


class Character(Struct, frozen=True):
    """Who a bot is. Its temperament is a word or two that players see, marked for translation."""

    name: str
    temperament: str


class Lesson(Struct, frozen=True):
    """What seat 0 is told, the move that it makes, and seat 1's replies. No move has an `at`."""

    text: str
    move: dict[str, Any]
    replies: tuple[dict[str, Any], ...] = ()


class Guide(Struct, Generic[StateT], frozen=True):
    start: StateT
    lessons: tuple[Lesson, ...]
    ending: str


class Cards(Generic[StateT]):
    """The game is dealt from decks, through `Setup.content`, and takes guests' cards."""

    def add_card(self, state: StateT, card: Card) -> StateT:
        """Shuffle a guest's card in between turns. A card that is known already changes nothing."""
        return state

    def deals(self, card: Card, rules: Any) -> bool:
        """Whether these house rules let the card into a game."""
        return True

    def withdraw_card(self, state: StateT, card_id: str, now: float) -> StateT:
        """Take a card out of the game at no cost, or return `state` itself if it is not there."""
        return state

    def deal_last(self, state: StateT, card_ids: Set[str]) -> StateT:
        """Before the first move, put these cards under the others."""
        return state

    def open_hot_piles(self, state: StateT) -> StateT:
        """Stop holding hot cards back. Return `state` itself if none are."""
        return state

    def without_warm_up(self, rules: dict[str, Any]) -> dict[str, Any]:
        """These house rules, but for those that hold hot cards back."""
        return rules

    def table_card(self, state: StateT) -> Card | None:
        return None

    def card_outcomes(self, state: StateT) -> list[tuple[str, Outcome]]:
        """What became of each card that was drawn, by its id."""
        return []


class PrivateLimits(Generic[StateT]):
    def set_limits(self, state: StateT, seat: int, limits: Limits, now: float) -> StateT:
        """Nothing that another seat can see may change until a deadline passes."""
        return state

    def set_absent(self, state: StateT, seats: frozenset[int], now: float) -> StateT:
        """Learn which seats show as away or disconnected. Until told, everyone is here."""
        return state


class TeamPlay:
    def propose_teams(self, players: Sequence[Player]) -> Teams | None:
        return None


class Features(Cards[StateT], PrivateLimits[StateT], TeamPlay):
    """How the platform asks an engine what it has: each feature is None in a game without it."""

    # Short for cards, private limits and the whole profile.
    uses_decks: bool = False

    @cached_property
    def cards(self) -> Cards[StateT] | None:
        return self if self.uses_decks or _overrides(self, "add_card") else None

    @cached_property
    def limits(self) -> PrivateLimits[StateT] | None:
        return self if self.uses_decks or _overrides(self, "set_limits") else None

    @cached_property
    def teams(self) -> TeamPlay | None:
        return self if _overrides(self, "propose_teams") else None

    @cached_property
    def profile(self) -> tuple[str, ...]:
        """The fields of `Player` that the game asks each player for."""
        return ("sex", "prize") if self.uses_decks else ()

    def profile_for(self, cards: Iterable[Card], rules: Any) -> tuple[str, ...]:
        """The part of `profile` that a game with these cards and house rules has a use for."""
        return self.profile


def _overrides(engine: object, method: str) -> bool:
    return getattr(type(engine), method) is not getattr(Features, method)
