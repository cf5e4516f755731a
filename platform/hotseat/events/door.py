"""The event as one guest sees it. Who plays at an adults' table is for adults to know."""

import time

from pydantic import BaseModel, Field

from hotseat.events.arrangements import arrangement_of
from hotseat.events.board import Evening, Standing, TableState, standings, state_of
from hotseat.events.guests import companions_of
from hotseat.events.models import Guest, Table
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom, can_sit


class TableDoor(TableState):
    room: str | None = Field(description="The room's code, while the table is open")
    can_sit: bool
    here: bool = Field(description="The caller is at this table")
    seated: bool = Field(description="The caller has a seat at it, and does not only watch")
    can_return: bool = Field(description="The caller left this game, and can have the seat back")


class Known(BaseModel):
    name: str
    adult: bool
    companions: list[str] = Field(description="Those who have shared the caller's phone")


class EventDoor(BaseModel):
    code: str
    name: str
    announcement: str
    you: Known | None
    tables: list[TableDoor]
    standings: list[Standing] = Field(description="Empty until the caller has sat somewhere")


def door_of(evening: Evening, guest: Guest | None) -> EventDoor:
    placings = (placing for room in evening.rooms for placing in room.placings)
    return EventDoor(
        code=evening.event.code,
        name=evening.event.name,
        announcement=evening.event.announcement,
        you=guest and _known(guest),
        tables=[_table_door(table, room, guest) for table, room in evening.tables],
        standings=standings(placings) if guest else [],
    )


def _known(guest: Guest) -> Known:
    names = dict.fromkeys(other.name for other in companions_of(guest))
    return Known(name=guest.name, adult=guest.adult, companions=list(names))


def _table_door(table: Table, room: AnyRoom, guest: Guest | None) -> TableDoor:
    now = time.time()
    here = guest is not None and rooms.is_at(room, guest.key)
    if not here:
        room = rooms.make_ready(room, arrangement_of(table), now)
    state = state_of(table, room)
    if state.adults_only and not (guest and guest.adult):
        state.players = []
    member = rooms.place_of(room, guest.key) if guest else None
    return TableDoor(
        **dict(state),
        room=room.code or None,
        can_sit=can_sit(room, now),
        here=here,
        seated=here and member is not None and member.seat is not None,
        can_return=rooms.can_return(room, member),
    )
