"""An event as it stands, read in a fixed number of queries. It is the same for every viewer."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Literal, TypeVar

from hotseat.events import results, standings
from hotseat.events.models import Event, Guest, PlannedRound, Round, Seat, Table
from hotseat.events.results import Line
from hotseat.events.standings import Standing
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom, Room

T = TypeVar("T")
RoundStatus = Literal["seating", "playing", "over"]
ReadRooms = Callable[[list[str]], list[AnyRoom]]
# What no room has a say in, and what only their results have.
_OWN = (
    "event",
    "openings",
    "rounds",
    "_laid",
    "guests",
    "phones",
    "seats",
    "plan",
    "to_come",
    "companions",
    "_by_key",
    "_stored_lines",
)
_OF_RESULTS = ("lines", "ranking", "public_standings")


class Evening:
    def __init__(self, event: Event, read_rooms: ReadRooms = rooms.read_many) -> None:
        self.event = event
        self.openings = list(event.openings.all())
        laid = list(Table.with_deleted.filter(event=event).select_related("preset"))
        for table in laid:
            table.event = event
        self._laid = [table.as_played for table in laid]
        self._place(read_rooms([opening.room_id for opening in self.openings]))
        self.rounds = list(event.rounds.select_related("planned__preset"))

    def _place(self, found: list[AnyRoom]) -> None:
        self.rooms = found
        self._of_tables: dict[int, dict[Hashable, Any]] = {table.pk: {} for table in self._laid}
        by_code = {room.code: room for room in found}
        codes = {opening.table_id: opening.room_id for opening in self.openings}
        # A table that is not open comes with an empty room, whose code is "".
        tables = (
            (table, by_code.get(codes.get(table.pk, "")) or Room(code="", game=table.game))
            for table in self._laid
        )
        self.tables: list[tuple[Table, AnyRoom]] = [
            (table, room) for table, room in tables if room.is_running or not table.deleted
        ]

    @classmethod
    def of(cls, event: Event) -> "Evening":
        return cls(event)

    def caught_up(self, read_rooms: ReadRooms) -> "Evening":
        """With its rooms read again, and nothing else. It is itself if none has changed."""
        found = read_rooms([opening.room_id for opening in self.openings])
        if list(map(id, found)) == list(map(id, self.rooms)):
            return self
        kept = list(_OWN)
        if [room.placings for room in found] == [room.placings for room in self.rooms]:
            kept += _OF_RESULTS
        later = object.__new__(Evening)
        vars(later).update({name: vars(self)[name] for name in kept if name in vars(self)})
        later._place(found)
        if later._whereabouts == self._whereabouts:
            before = {table.pk: room for table, room in self.tables}
            for table, room in later.tables:
                if room is before.get(table.pk) or room == before.get(table.pk):
                    later._of_tables[table.pk] = self._of_tables[table.pk]
        return later

    def once(self, table_id: int, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave for this key. It is kept until that table changes, or anyone's seat."""
        made = self._of_tables[table_id]
        if key not in made:
            made[key] = make()
        return made[key]  # type: ignore[no-any-return]

    @cached_property
    def _whereabouts(self) -> object:
        return self.next_tables, {key: table.pk for key, (table, _) in self.sitting.items()}

    def guest_with(self, key: str) -> Guest | None:
        return self._by_key.get(key)

    @cached_property
    def _by_key(self) -> dict[str, Guest]:
        return {guest.key: guest for guest in self.guests.values()}

    @cached_property
    def companions(self) -> dict[str, list[str]]:
        """By a guest's key, the names of those who have shared their phone."""
        names: dict[str, dict[str, None]] = defaultdict(dict)
        for guest in self.guests.values():
            names[guest.carrier][guest.name] = None
        return {key: list(each) for key, each in names.items()}

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @cached_property
    def guests(self) -> dict[int, Guest]:
        return {guest.pk: guest for guest in Guest.objects.filter(event=self.event).order_by("pk")}

    @cached_property
    def phones(self) -> list[list[Guest]]:
        """The guests by phone, its owner first. Of one who was added twice, the last row."""
        owners = {guest.key: {"": guest} for guest in self.guests.values() if not guest.carrier}
        for guest in self.guests.values():
            if guest.carrier in owners:
                owners[guest.carrier][guest.name_key] = guest
        return [list(phone.values()) for phone in owners.values()]

    @cached_property
    def seats(self) -> list[Seat]:
        seats = Seat.objects.filter(round__event=self.event).order_by("pk")
        return list(seats) if self.rounds else []

    @cached_property
    def plan(self) -> dict[int | None, list[Guest]]:
        """The last round's guests by their table's id. Those who rest are under None."""
        plan = defaultdict(list)
        for seat in self.seats:
            if seat.round_id == self.rounds[-1].pk and seat.person in self.guests:
                plan[seat.table_id].append(self.guests[seat.person])
        return dict(plan)

    @cached_property
    def open_tables(self) -> dict[int, AnyRoom]:
        """The rooms that have yet to finish the last round's game, by their table's id."""
        return {
            table.pk: room
            for table, room in self.tables
            if self.round and table.pk in self.round.tables
            if not self.round.is_ready or (room.round and room.round.number == self.round.number)
        }

    @property
    def round_status(self) -> RoundStatus:
        if not self.round or not self.open_tables:
            return "over"
        return "playing" if self.round.started_at else "seating"

    @property
    def round_ends_at(self) -> float | None:
        """A paused table's clock stands still, so this is when the first of the others is up."""
        playing = (room.round for room in self.open_tables.values() if room.status == "playing")
        return min((each.ends_at for each in playing if each and each.ends_at), default=None)

    @cached_property
    def next_tables(self) -> dict[int, int]:
        """Where guests have been sent, by their id."""
        laid = {table.pk for table, _ in self.tables if not table.deleted}
        sent = {pk: guest.sent_to_id for pk, guest in self.guests.items()}
        sent |= {guest.pk: pk for pk in self.open_tables for guest in self.plan.get(pk, ())}
        return {guest: table for guest, table in sent.items() if table and table in laid}

    @cached_property
    def sitting(self) -> dict[str, tuple[Table, AnyRoom]]:
        """Where guests have a seat, by their key."""
        return {m.guest: (table, room) for table, room in self.tables for m in rooms.players(room)}

    @cached_property
    def expected(self) -> dict[int, list[str]]:
        """By table, the names of those who were sent there and have not sat down."""
        names = defaultdict(list)
        for pk, table in self.next_tables.items():
            guest = self.guests[pk]
            if guest.key not in self.sitting or self.sitting[guest.key][0].pk != table:
                names[table].append(guest.name)
        return dict(names)

    @cached_property
    def to_come(self) -> list[PlannedRound]:
        return list(self.event.programme.filter(round=None).select_related("preset"))

    @property
    def next_planned(self) -> PlannedRound | None:
        return self.to_come[0] if self.to_come else None

    @cached_property
    def _stored_lines(self) -> list[Line]:
        return results.stored(self.event, self.guests.values())

    @cached_property
    def lines(self) -> list[Line]:
        people = {guest.key: pk for pk, guest in self.guests.items()}
        names = {opening.room_id: opening.table_name for opening in self.openings}
        names |= {room.code: table.name for table, room in self.tables}
        lines = list(self._stored_lines)
        for room in self.rooms:
            lines += results.in_room(room, names[room.code], people)
        once = {(line.room, line.placing.game_number, line.person): line for line in lines}
        return list(once.values())

    @cached_property
    def ranking(self) -> dict[int, Standing]:
        """The organiser's standings, by the guests' ids."""
        return standings.rank(self.lines, self.rounds, self.seats)

    @cached_property
    def public_standings(self) -> list[Standing]:
        ranking = self.ranking
        if not self.event.shows_adult_tables and not all(line.is_public for line in self.lines):
            public = [line for line in self.lines if line.is_public]
            ranking = standings.rank(public, self.rounds, self.seats)
        return [standing for standing in ranking.values() if standing.name]

    def hides(self, table: Table) -> bool:
        """Whether the TV and the other guests are kept from knowing who sits at this table."""
        return table.engine.adults_only and not self.event.shows_adult_tables
