"""A room's whole state, as its row stores it."""

from collections.abc import Iterator
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.content import Card, Heat, Limits, Outcome, Sex
from games.engine import AnyEngine, Json, Player, Teams
from games.refusals import NotFound
from games.registry import ENGINES

# Rises when a stored room no longer decodes as it is. New fields with defaults need no new format.
# Format 1 differs only in that it never has lists stored apart.
FORMAT = 2

Status = Literal["lobby", "playing", "paused", "finished"]
Presence = Literal["here", "away", "disconnected", "left", "removed"]
PlayT = TypeVar("PlayT")


class Member(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A player, a bot, a watcher or a TV."""

    id: int
    name: str
    seat: int | None = None
    # Digests: of the seat's token, of the browser's lasting cookie, and of a one-time link.
    token: str = ""
    guest: str = ""
    invite: str = ""
    # The digest of the member's own link to another browser, and when it lapses.
    carry: str = ""
    carry_until: float = 0
    # The browser that held this seat before it moved to another device.
    former_guest: str = ""
    # The strength of the bot that plays this seat, from the start or in place of a leaver.
    bot: str = ""
    character: str = ""
    # The seat whose phone this one shares.
    carrier: int | None = None
    sex: Sex = "unspecified"
    prize: str = ""
    # These three are private, and only `hotseat.challenges` changes them.
    limits: Limits = Limits()
    hidden_limits: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()
    presence: Presence = "here"
    # For each server process with a socket of this member: whether a page is in view there.
    links: dict[str, bool] = {}
    gone_since: float | None = None
    next_game: bool = False
    # An organiser who has taken the table over: hosts with or without a seat.
    steward: bool = False
    # For a TV: the id of the member who opened it (-1 for an organiser), and its text switch.
    screen_of: int | None = None
    hide_text: bool = False

    @property
    def has_left(self) -> bool:
        return self.presence in ("left", "removed")

    @property
    def is_person(self) -> bool:
        return not (self.bot or self.has_left or self.screen_of is not None)

    def as_player(self) -> Player:
        assert self.seat is not None
        return Player(self.seat, self.sex, self.prize, self.limits)


class SetChoice(Struct, frozen=True, omit_defaults=True):
    ref: str
    # The account whose rights opened this deck, so that a later host can still start with it.
    account: int | None = None


class OwnCard(Struct, frozen=True):
    card: Card
    # The id of the member who brought it.
    writer: int


class Arrangement(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the lobby has chosen for the next game."""

    rules: Json = {}
    preset: str | None = None
    table_rules: str = ""
    sets: tuple[tuple[SetChoice, ...], ...] = ()
    teams: Teams | None = None
    order: tuple[int, ...] = ()
    starter: int | None = None
    max_seats: int | None = None
    max_heat: Heat = "hot"
    # These two belong to `hotseat.challenges`.
    own_cards: tuple[OwnCard, ...] = ()
    seen: tuple[str, ...] = ()


class Claim(Struct, frozen=True, omit_defaults=True):
    """A new device that asks the host for a seat, or for a watcher's place."""

    id: int
    seat: int | None
    token: str
    guest: str
    watcher: int | None = None

    def is_for(self, member: Member) -> bool:
        return member.id == self.watcher if self.seat is None else member.seat == self.seat


class Leaver(Struct, frozen=True, omit_defaults=True):
    """What lets somebody who has gone ask to be forgotten. It holds no name."""

    id: int
    # Empty once they are forgotten.
    guest: str
    # The digest of their phone's token, which is good for nothing else now.
    token: str
    # Their seat, if the phone was somebody else's.
    shared_seat: int | None = None
    # Other phones go by it, to drop what they keep of this person.
    seat: int | None = None


class Ban(Struct, frozen=True):
    id: int
    name: str
    guest: str


class Placing(Struct, frozen=True, omit_defaults=True):
    """One person's result in a finished game."""

    game_number: int
    guest: str
    name: str
    points: int
    won: bool
    # In a long-lived room, their earlier games are added to this one, and to its points.
    earlier_games: int = 0
    earlier_wins: int = 0
    # The share of the other players or teams that they beat, a tie being half. It is None for a
    # game that ended before anyone scored.
    beaten: float | None = None
    # The number of the event's round, or 0 in free play.
    round: int = 0


class TableRound(Struct, frozen=True, omit_defaults=True):
    """The event's round that this room is to play, or is playing."""

    number: int
    ends_at: float | None = None
    is_last_try: bool = False

    def postponed(self, seconds: float) -> "TableRound":
        return self if self.ends_at is None else replace(self, ends_at=self.ends_at + seconds)


class Tally(Struct, frozen=True):
    seat: int
    wins: int
    points: int


class Series(Struct, frozen=True, omit_defaults=True):
    games: int = 0
    standings: tuple[Tally, ...] = ()
    first_to: int | None = None


class BotPlan(Struct, frozen=True):
    moment: str
    # None once the bot has had its say on that moment.
    due: float | None


class Room(Struct, Generic[PlayT], frozen=True, kw_only=True, omit_defaults=True):
    code: str
    game: str
    version: int = 0
    status: Status = "lobby"
    host: int | None = None
    members: tuple[Member, ...] = ()
    next_id: int = 0
    next_seat: int = 0
    arrangement: Arrangement = Arrangement()
    # An organiser's edit that came during a game, and waits for the lobby.
    next_arrangement: Arrangement | None = None
    locked: bool = False
    bans: tuple[Ban, ...] = ()
    claims: tuple[Claim, ...] = ()
    leavers: tuple[Leaver, ...] = ()
    event: str | None = None
    # At an event: the organiser's own set-up, which each new party starts from.
    laid: Arrangement | None = None
    organiser_runs: bool = False
    round: TableRound | None = None
    # The ids of those who last played together, and `next_id` as the table was last cleared.
    party: tuple[int, ...] = ()
    party_from: int = 0
    announcement: Json | None = None
    # These, and the outcomes below, belong to `hotseat.challenges`.
    guest_cards: tuple[Card, ...] = ()
    reported_cards: tuple[str, ...] = ()
    # Outside events: the ids of the players whose cards these are.
    card_party: tuple[int, ...] = ()
    party_sets: tuple[str, ...] = ()
    reviews_version: int = 0

    play: PlayT | None = None
    # Digests of recent action ids, keyed by the token, so that they do not say who acted.
    applied: bytes = b""
    bot_plans: dict[int, BotPlan] = {}
    corrections: tuple[Json, ...] = ()
    paused_at: float | None = None
    moved_at: float = 0

    games_finished: int = 0
    series: Series = Series()
    # The seats that have chosen to show their plays in the finished game.
    shown_plays: tuple[int, ...] = ()
    placings: tuple[Placing, ...] = ()
    card_outcomes: tuple[tuple[int, str, Outcome], ...] = ()
    earlier_outcomes: dict[str, dict[Outcome, int]] = {}
    played_sets: tuple[SetChoice, ...] = ()
    saved_at: float = 0
    # The number of the last outage that the deadlines allow for.
    last_outage: int = 0
    # When a person last did something: the room is purged some hours later.
    active_at: float = 0

    @property
    def engine(self) -> AnyEngine:
        return ENGINES[self.game]

    @property
    def is_running(self) -> bool:
        return self.status in ("playing", "paused")

    @property
    def game_number(self) -> int:
        return self.games_finished + self.is_running

    def seated(self) -> Iterator[Member]:
        return (member for member in self.members if member.seat is not None)

    def at_seat(self, seat: int) -> Member:
        for member in self.members:
            if member.seat == seat:
                return member
        raise NotFound("unknown_seat", "Nobody sits there.")

    def claimed_by(self, claim: Claim) -> Member:
        return next(filter(claim.is_for, self.members))

    def game_time(self, now: float) -> float:
        """The game's clocks stand still during a pause."""
        return now if self.paused_at is None else self.paused_at


AnyRoom = Room[Any]


def bump_version(room: AnyRoom, **changes: Any) -> AnyRoom:
    """A change that the room can see. Private ones use `replace`, and keep the version."""
    return replace(room, version=room.version + 1, **changes)


def with_member(room: AnyRoom, member: Member, **changes: Any) -> AnyRoom:
    members = tuple(replace(m, **changes) if m.id == member.id else m for m in room.members)
    return replace(room, members=members)
