"""A table's room: opened when someone needs it, and again after a purge."""

from contextlib import suppress

from asgiref.sync import async_to_sync
from django.db import IntegrityError, transaction
from msgspec.structs import replace

from games.refusals import NotFound
from hotseat.events import access
from hotseat.events.arrangements import arrangement_of
from hotseat.events.models import Event, Opening, Table
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import rows
from hotseat.rooms.runtime.hub import change_room, hub
from hotseat.rooms.state import AnyRoom
from hotseat.rooms.table import hosting
from hotseat.rooms.table.timer import Transition


def rooms_of(event: Event) -> list[AnyRoom]:
    return rows.read_many(event.openings.values_list("room_id", flat=True))


def room_code(table: Table) -> str | None:
    return Opening.objects.filter(table=table).values_list("room_id", flat=True).first()


def open_and_change(table: Table, transition: Transition) -> AnyRoom:
    if (code := room_code(table)) and (room := change_unless_purged(code, transition)):
        return room
    return change_room(_open(table), transition)


def change_if_open(table: Table, transition: Transition) -> AnyRoom | None:
    code = room_code(table)
    return change_unless_purged(code, transition) if code else None


def change_all(event: Event, transition: Transition) -> list[AnyRoom]:
    codes = list(event.openings.values_list("room_id", flat=True))
    return [room for code in codes if (room := change_unless_purged(code, transition))]


def change_unless_purged(code: str, transition: Transition) -> AnyRoom | None:
    try:
        return change_room(code, transition)
    except NotFound as refusal:
        if refusal.code != "unknown_room":
            raise
    return None


def _open(table: Table) -> str:
    event, arrangement = table.event, arrangement_of(table)

    def furnish(room: AnyRoom, now: float) -> AnyRoom:
        room = replace(room, event=event.code, arrangement=arrangement)
        return hosting.announce(room, event.announcement) if event.announcement else room

    async def create() -> AnyRoom:
        return await hub().create(table.game, furnish)

    code = async_to_sync(create)().code
    with suppress(IntegrityError), transaction.atomic():
        Opening.objects.create(room_id=code, event=event, table=table)
    if room_code(table) == code:
        return code
    # Another guest opened the table at the same moment, or it was deleted.
    StoredRoom.objects.filter(pk=code).delete()
    return room_code(table) or _open(access.table_of(event, table.pk))
