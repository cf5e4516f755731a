"""The public state of an event's tables. It is built from allowed fields, and holds no card."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from hotseat.events.evening import Evening, RoundStatus
from hotseat.events.models import Round, Table
from hotseat.events.standings import Standing
from hotseat.rooms.service import AnyRoom, Member, Presence, device_of

TONES = 8
PODIUM = 3


class Sitter(BaseModel):
    seat: int
    name: str
    bot: bool
    presence: Presence
    host: bool
    awaited: bool
    points: int | None = Field(description="Null in the lobby")
    won: bool

    @property
    def tone(self) -> int:
        """The seat's colour, as in its room."""
        return self.seat % TONES


class TableState(BaseModel):
    id: int
    name: str
    game: str
    game_name: str
    adults_only: bool
    status: Literal["empty", "lobby", "playing", "paused", "finished"]
    seats: int
    taken: int
    watchers: int
    locked: bool
    players: list[Sitter]
    expected: list[str] = Field(description="Those who were sent here, and have not sat down")
    deleted: bool = Field(description="It goes once its game is over")

    def without_names(self) -> Self:
        return self.model_copy(update={"players": [], "expected": []})


class RoundState(BaseModel):
    number: int
    title: str
    seating: str
    status: RoundStatus
    ends_at: float | None = Field(description="In the server's Unix time")


class Board(BaseModel):
    code: str
    name: str
    announcement: str
    tables: list[TableState]
    standings: list[Standing]
    round: RoundState | None
    resting: list[str]
    podium: list[Standing] = Field(description="Empty until the tournament is over")


def board_of(evening: Evening) -> Board:
    tables = ((table, present_state(evening, table, room)) for table, room in evening.tables)
    # Naming those who rest would tell, by elimination, who sits at a table that is hidden.
    is_hidden = any(evening.hides(t) for t, _ in evening.tables if t.pk in evening.open_tables)
    is_listed = evening.round_status == "seating" and not is_hidden
    resting = evening.plan.get(None, ()) if is_listed else ()
    return Board(
        code=evening.event.code,
        name=evening.event.name,
        announcement=evening.event.announcement,
        tables=[state.without_names() if evening.hides(t) else state for t, state in tables],
        standings=evening.public_standings,
        round=evening.round and round_of(evening, evening.round),
        resting=[guest.name for guest in resting],
        podium=[s for s in evening.public_standings if s.place <= PODIUM and _is_done(evening)],
    )


def round_of(evening: Evening, round: Round) -> RoundState:
    status = evening.round_status if round == evening.round else "over"
    return RoundState(
        number=round.number,
        title=round.title,
        seating=round.seating,
        status=status,
        ends_at=evening.round_ends_at if status == "playing" else None,
    )


def _is_done(evening: Evening) -> bool:
    """A tournament is over after a final, or after the last round of its programme."""
    round = evening.round
    if not round or evening.round_status != "over":
        return False
    if any(room.is_running for table, room in evening.tables if table.pk in round.tables):
        # They play on for fun, and the TV goes back to the tables.
        return False
    return round.seating == "final" or bool(round.planned and not evening.next_planned)


def present_state(evening: Evening, table: Table, room: AnyRoom) -> TableState:
    return evening.once(table.pk, "state", lambda: state_of(evening, table, room))


def state_of(evening: Evening, table: Table, room: AnyRoom) -> TableState:
    seated = list(room.seated())
    in_use = any(member.is_person for member in seated)
    return TableState(
        id=table.pk,
        name=table.name,
        game=table.game,
        game_name=table.engine.name,
        adults_only=table.engine.adults_only,
        status=room.status if in_use else "empty",
        seats=(in_use and room.arrangement.max_seats) or table.seats,
        taken=sum(not member.has_left for member in seated) if in_use else 0,
        watchers=sum(member.is_person and member.seat is None for member in room.members),
        locked=room.locked,
        players=_sitters(room, seated) if in_use else [],
        expected=evening.expected.get(table.pk, []),
        deleted=table.deleted,
    )


def _sitters(room: AnyRoom, seated: list[Member]) -> list[Sitter]:
    scores = {} if room.play is None else room.engine.scores(room.play)
    awaited = room.engine.awaited(room.play) if room.is_running else ()
    last = (p for p in room.placings if p.game_number == room.games_finished and p.won)
    winners = {placing.guest for placing in last} if room.status == "finished" else ()
    return [
        Sitter(
            seat=member.seat,
            name=member.name,
            bot=bool(member.bot),
            presence=device_of(room, member).presence,
            host=member.seat == room.host,
            awaited=member.seat in awaited,
            points=scores.get(member.seat),
            won=member.guest in winners,
        )
        for member in seated
        if member.seat is not None and member.name
    ]
