"""Everything there is to know about a game of Spicy."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine import Json, with_event
from games.refusals import Refusal
from games.spicy.rulebook import Rulebook
from games.spicy.rules import SpicyRules
from games.spicy.variants import rulebook_for

Phase = Literal["turn", "hold", "last_card", "over"]


class Seat(Struct, frozen=True, omit_defaults=True):
    seat: int
    hand: tuple[str, ...]
    # The cards that this player laid and that nobody else has seen.
    played: tuple[str, ...] = ()
    won: int = 0
    trophies: int = 0
    correction: int = 0
    # From the rules that an organiser invented: in all, and from each in their order.
    rule_points: int = 0
    rule_shares: tuple[int, ...] = ()
    # Of this player's cards that were shown, how many were just as claimed, and how many not.
    truths: int = 0
    lies: int = 0


class Top(Struct, frozen=True, omit_defaults=True):
    seat: int
    card: str
    claim: str
    at: int
    is_copy: bool = False
    # A last card that took its trophy can no longer be challenged or copied.
    is_safe: bool = False


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rules: SpicyRules
    # As `rules.variants`, with `random` decided.
    variants: tuple[str, ...] = ()
    players: tuple[Seat, ...]
    # Only the cards above World's End: those under it never matter.
    pile: tuple[str, ...]
    pile_at_start: int
    # Likewise, nobody ever sees a covered card, so the stack is a count and its top.
    stack: int = 0
    top: Top | None = None
    shown: tuple[str, ...] = ()
    phase: Phase = "turn"
    turn: int
    moment: int
    # The seats that have not yet allowed the top card, in `hold` and `last_card`.
    waiting: tuple[int, ...] = ()
    ends_at: float | None = None
    log: tuple[Json, ...] = ()
    # Everyone's points after each challenge and trophy.
    course: tuple[tuple[int, ...], ...] = ()
    # See `history`. It stays empty in a game that began without one.
    history: str = ""
    reason: str | None = None

    @property
    def rulebook(self) -> Rulebook:
        return rulebook_for(self.variants, self.rules.reversed_wilds)

    @property
    def legal_claims(self) -> tuple[str, ...]:
        return self.rulebook.legal_claims[self.top.claim if self.top else None]

    @property
    def open_top(self) -> Top | None:
        """The top card, while it can be challenged."""
        return self.top if self.top and not self.top.is_safe and self.phase != "over" else None

    @property
    def copyable_top(self) -> Top | None:
        top = self.open_top
        if top is None or top.at != self.moment or self.phase == "last_card":
            return None
        return top if self.rulebook.can_be_copied(top.claim) else None

    @property
    def raider(self) -> int | None:
        top = self.top
        raiding = top and self.phase != "over" and self.rulebook.starts_raid(top.claim)
        return top.seat if top and raiding else None

    @property
    def phase_seconds(self) -> float:
        """How long this phase may last. 0 is without limit."""
        if self.phase == "hold":
            return self.rules.challenge_seconds
        if self.phase == "last_card":
            return self.rules.last_card_seconds
        return self.rules.turn_seconds

    def player(self, seat: int) -> Seat:
        for player in self.players:
            if player.seat == seat:
                return player
        raise Refusal("not_playing", "That seat is not in this game.")

    def seat_after(self, seat: int) -> int:
        seats = [player.seat for player in self.players]
        return seats[(seats.index(seat) + 1) % len(seats)]

    def with_player(self, changed: Seat) -> "State":
        players = tuple([changed if p.seat == changed.seat else p for p in self.players])
        return replace(self, players=players)

    def logged(self, kind: str, **details: object) -> "State":
        return replace(self, log=with_event(self.log, kind, details))

    def place_of(self, seat: int) -> int:
        return [player.seat for player in self.players].index(seat)

    def noted(self, kind: str, seat: int, rest: str = "") -> "State":
        if not self.history:
            return self
        return replace(self, history=f"{self.history} {kind}{self.place_of(seat)}{rest}")

    def entering(self, phase: Phase, now: float, waiting: tuple[int, ...] = ()) -> "State":
        state = replace(self, phase=phase, waiting=waiting, ends_at=None)
        seconds = state.phase_seconds
        return replace(state, ends_at=now + seconds) if seconds else state
