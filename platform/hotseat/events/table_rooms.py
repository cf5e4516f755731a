"""A table's room: opened when someone needs it, and again after a purge."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.db import IntegrityError, transaction

from games.registry import ENGINES
from hotseat.events import access
from hotseat.events.arrangements import arrangement_of, usual_sets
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


def change_game(table: Table, game: str) -> None:
    """A room has one game, so the table leaves its room, which stays for its results."""
    code, game = room_code(table), "" if game == table.as_laid.game else game
    unchanged = Table.objects.filter(pk=table.pk, round_game=table.round_game)
    if game == table.round_game or not unchanged.exists():
        return
    if (room := rooms.vacate(code)) and room.is_running:
        return
    sets = usual_sets(ENGINES[game]) if game else []
    with transaction.atomic():
        if not unchanged.update(round_game=game, round_sets=sets):
            return
        Opening.objects.filter(table=table).update(table=None, table_name=table.name)
    rooms.close_screens(code)


def restore_game(table: Table) -> None:
    """Give the table its own game back, unless a round still needs it."""
    code = room_code(table)
    if not any(room.round for room in rooms.read_many([code] if code else [])):
        change_game(table, "")


def _open(table: Table) -> str:
    event, table = table.event, table.as_played
    code = rooms.open_room(
        table.game, arrangement_of(table), event.code, event.announcement, event.organiser_runs
    )
    with suppress(IntegrityError), transaction.atomic():
        if Table.with_deleted.filter(pk=table.pk, round_game=table.round_game).exists():
            Opening.objects.create(room_id=code, event=event, table=table, table_name=table.name)
    if room_code(table) == code:
        return code
    # Another guest opened the table at the same moment, or it was deleted or changed its game.
    rooms.delete_room(code)
    return room_code(table) or _open(access.table_of(event, table.pk))
