"""The core that every game implements. `features` holds what only some games have.

An engine is pure: state is immutable, and time and randomness come in as arguments.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from random import Random
from typing import Any, Generic, NotRequired, TypedDict, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.content import CardSet
from games.custom_rules import Fact
from games.features import Character, Features, Guide, StateT
from games.features import Player as Player
from games.features import Teams as Teams
from games.refusals import Phrase, Refusal
from games.rules import Preset, Rules

RulesT = TypeVar("RulesT", bound=Rules)
Json = dict[str, Any]
LOG_LENGTH = 8


class Offer(TypedDict):
    """A move that a seat may make. Its action repeats `type` and `at`, and makes each choice."""

    type: str
    at: int
    choices: Json
    optional: NotRequired[Json]
    stakes: NotRequired[Json]


class Result(TypedDict):
    reason: str | None
    winners: list[int]
    scores: list[dict[str, int]]
    breakdown: NotRequired[list[Json]]
    course: NotRequired[list[Json]]
    awards: NotRequired[list[Json]]


class LogEvent(TypedDict):
    """What every event has. A state stores events as `Json`, or loading would drop the rest."""

    n: int
    type: str


# A bot gets its seat, that seat's view and offers, and answers with an action, or None to wait.
Bot = Callable[[int, Json, list[Offer], Random], Json | None]


def with_event(log: tuple[Json, ...], kind: str, details: Json) -> tuple[Json, ...]:
    event: LogEvent = {"n": log[-1]["n"] + 1 if log else 1, "type": kind}
    return (*log[1 - LOG_LENGTH :], {**event, **details})


def highest_wins(reason: str | None, scores: dict[int, int]) -> Result:
    return {
        "reason": reason,
        "winners": sorted(seat for seat in scores if scores[seat] == max(scores.values())),
        "scores": [{"seat": seat, "points": scores[seat]} for seat in sorted(scores)],
    }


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


class Engine(Features[StateT], ABC, Generic[StateT, RulesT]):
    id: str
    name: str
    summary: str
    adults_only: bool
    min_players: int
    max_players: int
    rules_model: type[RulesT]
    state_type: type[StateT]
    # House rules that come with the game, by short name. Its defaults are always `classic`.
    presets: Mapping[str, Preset] = {}
    # What an organiser is asked, to try the house rules out.
    situation: Mapping[str, Fact] = {}
    # By strength, the weakest first. In a game with bots, the strongest takes over from a leaver.
    bots: Mapping[str, Bot] = {}
    characters: Mapping[str, Character] = {}
    # What players may float from their seats: each picture's id, and its words.
    reactions: Mapping[str, str] = {}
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
    def offers(self, state: StateT, seat: int | None) -> list[Offer]: ...

    @abstractmethod
    def scores(self, state: StateT) -> dict[int, int]:
        """Each seat's points, were the game to end now."""

    def has_scored(self, state: StateT) -> bool:
        """Whether anybody has won or lost anything yet."""
        return any(self.scores(state).values())

    def private_view(self, state: StateT, seat: int | None) -> Json:
        """The fields that differ by seat (None is a watcher). No key is also a public one."""
        return {}

    def view(self, state: StateT, seat: int | None) -> Json:
        return self.public_view(state) | self.private_view(state, seat)

    def bot_view(self, state: StateT, seat: int) -> Json:
        """The seat's view, and whatever a person in that seat could remember besides."""
        return self.view(state, seat)

    def bot(self, strength: str, character: str = "") -> Bot:
        return self.bots[strength]

    def story(self, state: StateT, seat: int | None, shown: Set[int]) -> Json | None:
        """A finished game as this seat may look back on it. `shown` seats show their plays."""
        return None

    def guide(self) -> Guide[StateT] | None:
        """A scripted first game."""
        return None

    def discreet_view(self, state: StateT) -> Json:
        """A watcher's view for a screen that must show no card text."""
        return self.view(state, None)

    def awaited(self, state: StateT) -> tuple[int, ...]:
        """The seats that play is waiting for, as far as the public can tell."""
        return tuple(seat for seat in self.scores(state) if self.offers(state, seat))

    def must_be_connected(self, state: StateT) -> tuple[int, ...]:
        """The awaited seats that are skipped if their connection stays lost."""
        return ()

    def clock(self, state: StateT) -> Clock | None:
        return None

    def deadline(self, state: StateT) -> float | None:
        """When `expire` is due. Unlike `clock`, it may be a secret."""
        return None

    def expire(self, state: StateT, now: float) -> StateT:
        return state

    def postpone(self, state: StateT, seconds: float) -> StateT:
        """Give every clock back the time that a pause or an outage took."""
        return state

    def is_stalled(self, state: StateT) -> bool:
        """Whether nobody seems to play, so that the room should pause. `postpone` clears it."""
        return False

    def skip(self, state: StateT, seat: int, now: float) -> StateT:
        """Go on without an awaited seat's answer, as if its time had run out."""
        raise Refusal("not_allowed", "You cannot do that now.")

    def leave(self, state: StateT, seat: int, now: float) -> StateT:
        return state if self.bots else self.end(state, "too_few_players")

    def join(self, state: StateT, player: Player, now: float) -> StateT:
        """Take in a latecomer, or a leaver who returns."""
        raise Refusal("already_started", "This game has started. You can watch, and play the next.")

    def forget(self, state: StateT, seat: int) -> StateT:
        """Erase what a leaver said about themselves, also from a game that is over."""
        return state

    def correct_score(self, state: StateT, seat: int, points: int) -> StateT:
        """Add points of either sign, in plain sight."""
        raise Refusal("not_allowed", "You cannot do that now.")

    def end(self, state: StateT, reason: str) -> StateT:
        return state if self.result(state) else replace(state, reason=reason)

    def result(self, state: Any) -> Result | None:
        """Unless this and `end` are overridden, a game is over once its state has a `reason`."""
        return highest_wins(state.reason, self.scores(state)) if state.reason else None

    def describe_rules(self, rules: RulesT) -> list[Phrase]:
        """The house rules in plain words, one sentence each."""
        return []

    def scoring_example(self, rules: RulesT) -> list[Phrase]:
        """A worked example under these rules, one step each."""
        return []

    def try_out(self, rules: RulesT, situation: Json) -> list[str]:
        """What the rules make of a situation, for the admin. A heading may have lines under it."""
        return []

    def rule_warnings(self, rules: RulesT) -> list[tuple[int, str]]:
        """The places of the invented rules that can never matter, each with the reason."""
        return []


AnyEngine = Engine[Any, Any]
