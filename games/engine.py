"""The protocol that every game implements.

An engine is pure: state is immutable, and time and randomness come in as arguments.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.content import Card, CardSet, Limits, Outcome, Sex
from games.refusals import Phrase, Refusal
from games.rules import Rules

StateT = TypeVar("StateT", bound=Struct)
RulesT = TypeVar("RulesT", bound=Rules)

Json = dict[str, Any]
Teams = tuple[tuple[int, ...], ...]
# A bot gets its seat, that seat's view and offers, and answers with an action, or None to wait.
Bot = Callable[[int, Json, list[Json], Random], Json | None]


class Player(Struct, frozen=True):
    seat: int
    sex: Sex = "unspecified"
    prize: str = ""
    limits: Limits = Limits()


class Setup(Struct, Generic[RulesT], frozen=True, kw_only=True):
    # In the order of play. Seat numbers may have gaps.
    players: tuple[Player, ...]
    rules: RulesT
    # One group of sets for each team, or a single group that serves all.
    content: tuple[tuple[CardSet, ...], ...] = ()
    starter: int | None = None
    teams: Teams | None = None
    # Where `at` starts, so that an answer to an earlier game cannot land in a rematch.
    first_moment: int = 0


class Clock(Struct, frozen=True):
    """A countdown that everyone may see."""

    kind: str
    ends_at: float
    seconds: float


class Engine(ABC, Generic[StateT, RulesT]):
    id: str
    name: str
    summary: str
    adults_only: bool
    min_players: int
    max_players: int
    rules_model: type[RulesT]
    state_type: type[StateT]
    # By strength, the weakest first. In a game with bots, the strongest takes over from a leaver.
    bots: Mapping[str, Bot] = {}
    # Such a game takes decks, private limits, and guests' cards.
    uses_decks: bool = False
    # True where no seat holds cards that the others must not see.
    can_share_phone: bool = False
    actions_while_paused: frozenset[str] = frozenset()

    @abstractmethod
    def start(self, setup: Setup[RulesT], seed: int, now: float) -> StateT: ...

    @abstractmethod
    def apply(self, state: StateT, seat: int, action: Json, now: float) -> StateT:
        """Raise `Malformed` or `Refusal` for anything unacceptable: `action` is untrusted."""

    @abstractmethod
    def public_view(self, state: StateT) -> Json:
        """The fields that every seat and watcher sees alike."""

    @abstractmethod
    def private_view(self, state: StateT, seat: int | None) -> Json:
        """The fields that differ by seat (None is a watcher). No key is also a public one."""

    def view(self, state: StateT, seat: int | None) -> Json:
        return self.public_view(state) | self.private_view(state, seat)

    def discreet_view(self, state: StateT) -> Json:
        """A watcher's view for a screen that must show no card text."""
        return self.view(state, None)

    @abstractmethod
    def offers(self, state: StateT, seat: int | None) -> list[Json]: ...

    @abstractmethod
    def awaited(self, state: StateT) -> tuple[int, ...]:
        """The seats that play is waiting for, as far as the public can tell."""

    def must_be_connected(self, state: StateT) -> tuple[int, ...]:
        """The awaited seats that are skipped if their connection stays lost."""
        return ()

    @abstractmethod
    def clock(self, state: StateT) -> Clock | None: ...

    @abstractmethod
    def deadline(self, state: StateT) -> float | None:
        """When `expire` is due. Unlike `clock`, it may be a secret."""

    @abstractmethod
    def expire(self, state: StateT, now: float) -> StateT: ...

    @abstractmethod
    def postpone(self, state: StateT, seconds: float) -> StateT:
        """Give every clock back the time that a pause or an outage took."""

    def is_stalled(self, state: StateT) -> bool:
        """Whether nobody seems to play, so that the room should pause. `postpone` clears it."""
        return False

    @abstractmethod
    def skip(self, state: StateT, seat: int, now: float) -> StateT:
        """Go on without an awaited seat's answer, as if its time had run out."""

    @abstractmethod
    def leave(self, state: StateT, seat: int, now: float) -> StateT: ...

    def join(self, state: StateT, player: Player, now: float) -> StateT:
        """Take in a latecomer, or a leaver who returns."""
        raise Refusal("already_started", "This game has started. You can watch, and play the next.")

    def forget(self, state: StateT, seat: int) -> StateT:
        """Erase a leaver's sex, limits and prize, also from a game that is over."""
        return state

    @abstractmethod
    def end(self, state: StateT, reason: str) -> StateT: ...

    @abstractmethod
    def correct_score(self, state: StateT, seat: int, points: int) -> StateT:
        """Add points of either sign, in plain sight."""

    @abstractmethod
    def scores(self, state: StateT) -> dict[int, int]:
        """Each seat's points, were the game to end now."""

    @abstractmethod
    def result(self, state: StateT) -> Json | None: ...

    @abstractmethod
    def describe_rules(self, rules: RulesT) -> list[Phrase]:
        """The house rules in plain words, one sentence each."""

    @abstractmethod
    def scoring_example(self, rules: RulesT) -> list[Phrase]:
        """A worked example under these rules, one step each."""

    def propose_teams(self, players: Sequence[Player]) -> Teams | None:
        return None

    def set_limits(self, state: StateT, seat: int, limits: Limits, now: float) -> StateT:
        """Nothing that another seat can see may change until a deadline passes."""
        return state

    def set_absent(self, state: StateT, seats: frozenset[int], now: float) -> StateT:
        """Learn which seats show as away or disconnected. Until told, everyone is here."""
        return state

    def add_card(self, state: StateT, card: Card) -> StateT:
        """Shuffle a guest's card in between turns. A card that is known already changes nothing."""
        return state

    def withdraw_card(self, state: StateT, card_id: str, now: float) -> StateT:
        """Take a card out of the game at no cost, or return `state` itself if it is not there."""
        return state

    def table_card(self, state: StateT) -> Card | None:
        return None

    def card_outcomes(self, state: StateT) -> list[tuple[str, Outcome]]:
        """What became of each card that was drawn, by its id."""
        return []


AnyEngine = Engine[Any, Any]
