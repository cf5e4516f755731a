"""The event as its guests see it: what is the same for all of them, and then one guest's part."""

import time
from collections import defaultdict
from functools import cached_property, partial
from typing import NamedTuple

from pydantic import BaseModel, Field

from hotseat.events import rounds
from hotseat.events.arrangements import arrangement_of
from hotseat.events.board import RoundState, TableState, round_of, state_of
from hotseat.events.evening import Evening
from hotseat.events.models import Guest, Table
from hotseat.events.standings import Standing
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom, can_sit


class TableDoor(TableState):
    room: str | None = Field(description="The room's code, while the table is open")
    can_sit: bool
    here: bool = Field(False, description="The caller is at this table")
    seated: bool = Field(False, description="The caller has a seat at it, and does not only watch")
    can_return: bool = Field(False, description="The caller left this game, and can have it back")
    kept: bool = Field(description="Its seats are kept for others in this round")


class Known(BaseModel):
    name: str
    adult: bool
    companions: list[str] = Field(description="Those who have shared the caller's phone")
    status: str = Field(description="`here`, `resting`, `left` or `removed`")
    adult_tables: bool = Field(description="A round may send the caller to an adults' table")
    next_table: int | None = Field(description="Where the caller has been sent")
    can_rate: bool = Field(description="The caller has finished a game with cards")


class EventDoor(BaseModel):
    code: str
    name: str
    announcement: str
    you: Known | None
    round: RoundState | None
    has_adult_rounds: bool = Field(description="A round could use an adults' table")
    tables: list[TableDoor]
    standings: list[Standing] = Field(description="Empty until the caller has checked in")


def shared_door(evening: Evening) -> EventDoor:
    """As a guest who has confirmed their age, and is at no table, sees it."""
    return EventDoor(
        code=evening.event.code,
        name=evening.event.name,
        announcement=evening.event.announcement,
        you=None,
        round=evening.round and round_of(evening, evening.round),
        has_adult_rounds=rounds.may_be_for_adults(evening),
        tables=[_table_door(evening, table, room, False) for table, room in evening.tables],
        standings=evening.public_standings,
    )


def door_of(evening: Evening, guest: Guest | None, shared: EventDoor | None = None) -> EventDoor:
    """It makes no query that `shared_door` has not made, so many guests can share one."""
    doors = Doors(evening)
    if shared:
        doors.shared = shared
    return doors.of(guest)


class Kind(NamedTuple):
    """All that decides how a guest sees a table that they have nothing to do with."""

    adult: bool
    is_sent: bool


class Doors:
    """Every guest's door. What guests have in common is worked out once."""

    def __init__(self, evening: Evening) -> None:
        self.evening = evening

    @cached_property
    def shared(self) -> EventDoor:
        return shared_door(self.evening)

    def of(self, guest: Guest | None) -> EventDoor:
        own, others = self.own_tables(guest), self.other_tables(self.kind_of(guest))
        tables = [own.get(place, table) for place, table in enumerate(others)]
        you, standings = self.known(guest), self.shared.standings if guest else []
        return self.shared.model_copy(update={"tables": tables, "you": you, "standings": standings})

    def kind_of(self, guest: Guest | None) -> Kind:
        if not guest:
            return Kind(adult=False, is_sent=False)
        return Kind(guest.adult, guest.pk in self.evening.next_tables)

    def known(self, guest: Guest | None) -> Known | None:
        if guest is None:
            return None
        return Known(
            name=guest.name,
            adult=guest.adult,
            companions=self.evening.companions.get(guest.key, []),
            status=guest.status,
            adult_tables=bool(guest.wants_adult),
            next_table=self.evening.next_tables.get(guest.pk),
            can_rate=guest.key in self._raters,
        )

    def other_tables(self, kind: Kind) -> list[TableDoor]:
        def seen(door: TableDoor, table: Table) -> TableDoor:
            return _as_seen(door, kind.adult, rounds.is_kept(self.evening, table, kind.is_sent))

        return [
            self.evening.once(door.id, kind, partial(seen, door, table))
            for door, (table, _) in zip(self.shared.tables, self.evening.tables, strict=True)
        ]

    def own_tables(self, guest: Guest | None) -> dict[int, TableDoor]:
        """Where the guest is, was or has been sent, by the table's place in the list."""
        if not guest:
            return {}
        once, tables = self.evening.once, self.shared.tables
        return {
            place: once(tables[place].id, ("own", guest.pk), partial(self._own, guest, place))
            for place in self._places.get(guest.key, ())
        }

    def _own(self, guest: Guest, place: int) -> TableDoor:
        (table, room), door = self.evening.tables[place], self.shared.tables[place]
        if rooms.is_at(room, guest.key):
            door = _table_door(self.evening, table, room, True)
        member = rooms.place_of(room, guest.key)
        return _as_seen(
            door,
            guest.adult,
            rounds.is_kept_from(self.evening, guest, table),
            seated=door.here and member is not None and member.seat is not None,
            # A table whose game is over is cleared for whoever comes, and their old seat with it.
            can_return=rooms.can_return(room, member) and door.status not in ("empty", "lobby"),
        )

    @cached_property
    def _places(self) -> dict[str, set[int]]:
        evening, places = self.evening, defaultdict(set)
        for place, (_, room) in enumerate(evening.tables):
            for member in room.members:
                places[member.guest].add(place)
        by_id = {table.pk: place for place, (table, _) in enumerate(evening.tables)}
        for person, table_id in evening.next_tables.items():
            places[evening.guests[person].key].add(by_id[table_id])
        return places

    @cached_property
    def _raters(self) -> set[str]:
        with_cards = (r for r in self.evening.rooms if r.engine.cards and r.card_outcomes)
        return {placing.guest for room in with_cards for placing in room.placings}


def _table_door(evening: Evening, table: Table, room: AnyRoom, is_here: bool) -> TableDoor:
    return evening.once(
        table.pk, ("door", is_here), lambda: _new_door(evening, table, room, is_here)
    )


def _new_door(evening: Evening, table: Table, room: AnyRoom, is_here: bool) -> TableDoor:
    now = time.time()
    if not is_here:
        room = rooms.make_ready(room, arrangement_of(table), now)
    state = state_of(evening, table, room)
    return TableDoor(
        **dict(state.without_names() if evening.hides(table) and not is_here else state),
        room=room.code or None,
        can_sit=can_sit(room, now) and not table.deleted,
        here=is_here,
        kept=table.deleted,
    )


def _as_seen(door: TableDoor, adult: bool, kept: bool, **own: bool) -> TableDoor:
    if door.adults_only and not adult:
        door = door.without_names()
    kept = door.kept or kept
    return door.model_copy(update={"can_sit": door.can_sit and not kept, "kept": kept, **own})
