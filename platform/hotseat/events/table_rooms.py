"""A table's room: opened when someone needs it, and again after a purge."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.db import IntegrityError, transaction

from hotseat.events import access
from hotseat.events.arrangements import arrangement_of
from hotseat.events.models import Event, Opening, Table
from hotseat.http.errors import try_again
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom

T = TypeVar("T")


def codes_of(event: Event) -> list[str]:
    return list(event.openings.values_list("room_id", flat=True))


def rooms_of(event: Event) -> list[AnyRoom]:
    return rooms.read_many(event.openings.values_list("room_id", flat=True))


def room_code(table: Table) -> str | None:
    return Opening.objects.filter(table=table).values_list("room_id", flat=True).first()


def in_room(table: Table, operation: Callable[[str], T | None]) -> T:
    """Run one of the rooms' operations at this table, in a new room if it has none."""
    code = room_code(table)
    done = operation(code) if code else None
    if code and not done:
        # The room is damaged. It stays in the event until it is cleared or purged.
        Opening.objects.filter(room_id=code).update(table=None)
    if done := done or operation(_open(table)):
        return done
    raise try_again()


def _open(table: Table) -> str:
    event = table.event
    code = rooms.open_room(
        table.game, arrangement_of(table), event.code, event.announcement, event.organiser_runs
    )
    with suppress(IntegrityError), transaction.atomic():
        Opening.objects.create(room_id=code, event=event, table=table, table_name=table.name)
    if room_code(table) == code:
        return code
    # Another guest opened the table at the same moment, or it was deleted.
    rooms.delete_room(code)
    return room_code(table) or _open(access.table_of(event, table.pk))
