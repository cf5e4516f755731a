"""The public state of an event's tables. It is built from allowed fields, and holds no card."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from hotseat.events import table_rooms
from hotseat.events.models import Event, Table
from hotseat.rooms.service import AnyRoom, Member, Placing, Presence, Room, device_of

TONES = 8


class Sitter(BaseModel):
    seat: int
    name: str
    bot: bool
    presence: Presence
    host: bool
    awaited: bool
    points: int | None = Field(description="Null in the lobby")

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


class Standing(BaseModel):
    place: int
    name: str
    wins: int
    games: int
    points: int


class Board(BaseModel):
    code: str
    name: str
    announcement: str
    tables: list[TableState]
    standings: list[Standing]


class Evening(NamedTuple):
    """An event with its rooms, read in a fixed number of queries."""

    event: Event
    # A table that is not open comes with an empty room, whose code is "".
    tables: list[tuple[Table, AnyRoom]]
    rooms: list[AnyRoom]

    @classmethod
    def of(cls, event: Event) -> "Evening":
        rooms = {room.code: room for room in table_rooms.rooms_of(event)}
        codes = dict(event.openings.values_list("table_id", "room_id"))
        tables = [
            (table, rooms.get(codes.get(table.pk, "")) or Room(code="", game=table.game))
            for table in event.tables.select_related("preset")
        ]
        return cls(event, tables, list(rooms.values()))

    def board(self) -> Board:
        return Board(
            code=self.event.code,
            name=self.event.name,
            announcement=self.event.announcement,
            tables=[state_of(table, room) for table, room in self.tables],
            standings=standings(p for room in self.rooms for p in room.placings),
        )


def state_of(table: Table, room: AnyRoom) -> TableState:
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
        locked=in_use and room.locked,
        players=_sitters(room, seated) if in_use else [],
    )


def _sitters(room: AnyRoom, seated: list[Member]) -> list[Sitter]:
    scores = {} if room.play is None else room.engine.scores(room.play)
    awaited = room.engine.awaited(room.play) if room.is_running else ()
    return [
        Sitter(
            seat=member.seat,
            name=member.name,
            bot=bool(member.bot),
            presence=device_of(room, member).presence,
            host=member.seat == room.host,
            awaited=member.seat in awaited,
            points=scores.get(member.seat),
        )
        for member in seated
        if member.seat is not None and member.name
    ]


def standings(placings: Iterable[Placing]) -> list[Standing]:
    """Wins come first, since a point is not worth the same in every game."""
    by_guest: dict[str, Standing] = {}
    for placing in placings:
        blank = Standing(place=0, name=placing.name, wins=0, games=0, points=0)
        standing = by_guest.setdefault(placing.guest, blank)
        standing.games += 1 + placing.earlier_games
        standing.wins += placing.won + placing.earlier_wins
        standing.points += placing.points
    ranked = sorted(by_guest.values(), key=lambda s: (-s.wins, -s.points, s.name))
    places: dict[tuple[int, int], int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.place = places.setdefault((standing.wins, standing.points), place)
    return ranked
