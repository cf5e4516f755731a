"""The event as its guests see it: what is the same for all of them, and then one guest's part."""

import time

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
    tables = [table for table, _ in evening.tables if not rounds.is_for_a_couple(table)]
    return EventDoor(
        code=evening.event.code,
        name=evening.event.name,
        announcement=evening.event.announcement,
        you=None,
        round=evening.round and round_of(evening, evening.round),
        has_adult_rounds=any(table.engine.adults_only for table in tables),
        tables=[_table_door(evening, table, room, False) for table, room in evening.tables],
        standings=evening.public_standings,
    )


def door_of(evening: Evening, guest: Guest | None, shared: EventDoor | None = None) -> EventDoor:
    """It makes no query that `shared_door` has not made, so many guests can share one."""
    shared = shared or shared_door(evening)
    tables = [
        _as_seen_by(evening, guest, door, table, room)
        for door, (table, room) in zip(shared.tables, evening.tables, strict=True)
    ]
    you, standings = (_known(evening, guest), shared.standings) if guest else (None, [])
    return shared.model_copy(update={"tables": tables, "you": you, "standings": standings})


def _known(evening: Evening, guest: Guest) -> Known:
    others = (other for other in evening.guests.values() if other.carrier == guest.key)
    with_cards = (room for room in evening.rooms if room.engine.cards and room.card_outcomes)
    return Known(
        name=guest.name,
        adult=guest.adult,
        companions=list(dict.fromkeys(other.name for other in others)),
        status=guest.status,
        adult_tables=bool(guest.wants_adult),
        next_table=evening.next_tables.get(guest.pk),
        can_rate=any(p.guest == guest.key for room in with_cards for p in room.placings),
    )


def _table_door(evening: Evening, table: Table, room: AnyRoom, is_here: bool) -> TableDoor:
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


def _as_seen_by(
    evening: Evening, guest: Guest | None, door: TableDoor, table: Table, room: AnyRoom
) -> TableDoor:
    if guest and rooms.is_at(room, guest.key):
        door = _table_door(evening, table, room, True)
    if door.adults_only and not (guest and guest.adult):
        door = door.without_names()
    member = rooms.place_of(room, guest.key) if guest else None
    kept = door.kept or rounds.is_kept_from(evening, guest or Guest(), table)
    # A table whose game is over is cleared for whoever comes, and their old seat with it.
    can_return = rooms.can_return(room, member) and door.status not in ("empty", "lobby")
    return door.model_copy(
        update={
            "seated": door.here and member is not None and member.seat is not None,
            "can_return": can_return,
            "can_sit": door.can_sit and not kept,
            "kept": kept,
        }
    )
