"""Everything that a game of Spicify remembers."""

from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.content import Card, Heat, Limits, Sex
from games.engine import Clock, Json, with_event
from games.spicify.rules import Bonus, SpicifyRules

Phase = Literal["draw", "decide", "pick", "ask", "fallback", "perform", "over"]
SexSymbol = Literal["either", "opposite", "same"]
PickSymbol = Literal["choice", "random", "other_team"]
Ending = Literal[
    "done", "forfeit", "refused", "declined", "no_partner", "vetoed", "set_aside", "withdrawn"
]
TermKind = Literal["reward", "rule", "garments", "cap", "bonus", "floor", "refusal", "penalty"]


class Member(Struct, frozen=True, omit_defaults=True):
    seat: int
    team: int
    sex: Sex = "unspecified"
    prize: str = ""
    limits: Limits = Limits()
    has_left: bool = False


class Team(Struct, frozen=True):
    seats: tuple[int, ...]
    next_index: int = 0
    score: int = 0

    @property
    def next_drawer(self) -> int:
        return self.seats[self.next_index % len(self.seats)]


class Piles(Struct, frozen=True):
    """Positions in `State.cards`, the top card first."""

    cold: tuple[int, ...] = ()
    hot: tuple[int, ...] = ()

    def of(self, heat: Heat) -> tuple[int, ...]:
        return self.hot if heat == "hot" else self.cold

    def with_pile(self, heat: Heat, pile: tuple[int, ...]) -> "Piles":
        return Piles(self.cold, pile) if heat == "hot" else Piles(pile, self.hot)


class Modifiers(Struct, frozen=True):
    sex: SexSymbol
    pick: PickSymbol


# A rule's place in the house rules, and what it adds to a figure.
Steps = tuple[tuple[int, int], ...]


class Figures(Struct, frozen=True, array_like=True):
    """The invented rules that hold for a card, and what they do to it."""

    holding: tuple[int, ...]
    reward: int
    refusal: int
    penalty: int
    seconds: int | None
    reward_steps: Steps = ()
    refusal_steps: Steps = ()
    penalty_steps: Steps = ()


class Turn(Struct, frozen=True, omit_defaults=True):
    """The card on the table, and what has been said about it."""

    position: int
    drawn_at: int
    modifiers: Modifiers | None = None
    partner: int | None = None
    declined: tuple[int, ...] = ()
    # Those among them who gave no answer at all.
    unanswered: tuple[int, ...] = ()
    is_forfeit: bool = False
    drawer_garments: int = 0
    partner_garments: int = 0
    bonuses: tuple[str, ...] = ()
    figures: Figures | None = None
    # These two are secret, and go with the turn, so that no trace of a limit outlives it.
    nothing_suited: bool = False
    limit_acts_at: float | None = None


class Term(Struct, frozen=True, omit_defaults=True):
    kind: TermKind
    points: int
    seat: int | None = None
    count: int = 0
    label: str = ""


class Line(Struct, frozen=True, array_like=True):
    """A line of the score sheet: a turn, or the host's correction, which has no card."""

    outcome: Ending | Literal["correction"]
    seat: int
    points: tuple[int, int]
    position: int | None = None
    heat: Heat | None = None
    partner: int | None = None
    terms: tuple[Term, ...] = ()


class State(Struct, frozen=True, kw_only=True):
    rules: SpicifyRules
    seed: int
    moment: int
    members: tuple[Member, ...]
    teams: tuple[Team, ...]
    # Each card once and as written, however many piles hold it. Only its id outlasts its copies.
    cards: tuple[Card | str, ...]
    # One for each team, or one that a couple shares.
    piles: tuple[Piles, ...]
    arriving_cards: tuple[Card, ...] = ()
    # Some card of this game, played or not, has a clothing level above 0.
    uses_clothes: bool = True
    phase: Phase = "draw"
    drawer: int = 0
    turn: Turn | None = None
    turns_played: int = 0
    # An organiser has cut `hot_after` short.
    is_hot_open: bool = False
    clock: Clock | None = None
    skipped: tuple[int, ...] = ()
    # The seats that show as away or disconnected.
    absent: tuple[int, ...] = ()
    sheet: tuple[Line, ...] = ()
    log: tuple[Json, ...] = ()
    reason: str | None = None

    @property
    def is_couple(self) -> bool:
        return len(self.piles) == 1

    @property
    def table(self) -> Turn:
        assert self.turn is not None
        return self.turn

    @property
    def written_card(self) -> Card:
        """The card on the table as limits judge it."""
        return self.card_at(self.table.position)

    @property
    def card(self) -> Card:
        """As the house rules have it, but for the invented ones, which change only figures."""
        return self.rules.as_played(self.written_card)

    @property
    def played_card(self) -> Card:
        turn = self.table
        card, to = self.rules.as_played(self.card_at(turn.position)), turn.figures
        if to is None:
            return card
        return replace(
            card, reward=to.reward, refusal=to.refusal, penalty=to.penalty, seconds=to.seconds
        )

    @property
    def turns_left(self) -> int:
        """Counting the one that is being played."""
        if self.phase == "over":
            return 0
        cards = sum(len(piles.cold) + len(piles.hot) for piles in self.piles) + bool(self.turn)
        limit = self.rules.max_turns
        return min(cards, limit - self.turns_played) if limit else cards

    @property
    def turns_until_hot(self) -> int:
        return 0 if self.is_hot_open else max(0, self.rules.hot_after - self.turns_played)

    @property
    def ticked_bonuses(self) -> list[Bonus]:
        return [bonus for bonus in self.rules.bonuses if bonus.label in self.table.bonuses]

    @property
    def drawing_team(self) -> int:
        return self.member(self.drawer).team

    @property
    def opponents(self) -> Team:
        return self.teams[1 - self.drawing_team]

    def card_at(self, position: int) -> Card:
        card = self.cards[position]
        assert isinstance(card, Card)
        return card

    def piles_of(self, team: int) -> Piles:
        return self.piles[team % len(self.piles)]

    def find(self, seat: int | None) -> Member | None:
        for member in self.members:
            if member.seat == seat:
                return member
        return None

    def member(self, seat: int) -> Member:
        member = self.find(seat)
        assert member is not None
        return member

    def is_present(self, seat: int | None) -> bool:
        member = self.find(seat)
        return member is not None and not member.has_left

    def random(self, purpose: str) -> Random:
        """Chance that leaves no mark on the state, so that a secret delay cannot shift a draw."""
        return Random(f"{self.seed}/{self.moment}/{purpose}")


def with_turn(state: State, **changes: object) -> State:
    return replace(state, turn=replace(state.table, **changes))


def with_team(state: State, index: int, **changes: object) -> State:
    changed = replace(state.teams[index], **changes)
    return replace(state, teams=(*state.teams[:index], changed, *state.teams[index + 1 :]))


def with_member(state: State, member: Member) -> State:
    others = (other for other in state.members if other.seat != member.seat)
    return replace(state, members=tuple(sorted((*others, member), key=lambda m: m.seat)))


def logged(state: State, kind: str, /, **details: object) -> State:
    return replace(state, log=with_event(state.log, kind, details))
