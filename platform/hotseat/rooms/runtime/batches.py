"""Many rooms' changes in one commit. It blocks, so the event loop never calls it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import IntegrityError, connection, transaction

from hotseat.rooms.models import RoomLists, StoredRoom
from hotseat.rooms.state import FORMAT

# Keeps a statement's parameters under SQLite's limit.
MAX_WRITES = 500


class Write(NamedTuple):
    code: str
    # The counter as it was read: the write counts only if the row still has it.
    counter: int
    due_at: float | None
    active_at: float
    state: bytes
    # As in `Packed`.
    lists: bytes | None = None


def commit(writes: Sequence[Write]) -> set[str]:
    """Write a batch in one transaction. Gives the codes that counted."""
    update = _update_on_sqlite if connection.vendor == "sqlite" else _update_on_postgres
    if all(write.lists is None for write in writes):
        return update(writes)
    with transaction.atomic():
        counted = update(writes)
        lists = {w.code: w.lists for w in writes if w.lists is not None and w.code in counted}
        RoomLists.objects.filter(pk__in=lists).delete()
        RoomLists.objects.bulk_create(
            RoomLists(room_id=code, items=each) for code, each in lists.items() if each
        )
    return counted


def _update_on_sqlite(writes: Sequence[Write]) -> set[str]:
    """A row that had changed gets a null counter, and so fails the whole statement.

    That spares RETURNING, for each row of which sqlite3 must win the GIL from the event loop.
    """
    values = ", ".join(["(%s, %s, %s, %s, %s)"] * len(writes))
    try:
        with connection.cursor() as cursor:
            cursor.execute(
                "UPDATE rooms_room SET counter = CASE counter WHEN column2 THEN counter + 1 END,"
                f" format = {FORMAT}, due_at = column3, active_at = column4, state = column5"
                f" FROM (VALUES {values}) WHERE code = column1",
                [value for write in writes for value in write[:5]],
            )
            written = cursor.rowcount
    except IntegrityError:
        if len(writes) == 1:
            return set()
        with transaction.atomic():
            return {code for write in writes for code in _update_on_sqlite([write])}
    codes = {write.code for write in writes}
    if written == len(writes):
        return codes
    return set(StoredRoom.objects.filter(pk__in=codes).values_list("code", flat=True))


def _update_on_postgres(writes: Sequence[Write]) -> set[str]:
    """Django's own cursor would spell each state out in hexadecimal, inside the statement."""
    from psycopg import Cursor

    with connection.cursor() as own, connection.wrap_database_errors:
        counted = Cursor(own.connection).execute(
            "WITH batch AS (SELECT sent.* FROM"
            " unnest(%t::text[], %t::bigint[], %t::float8[], %t::float8[], %b::bytea[])"
            " AS sent (room, seen, due, active, data)"
            " JOIN rooms_room ON code = room AND counter = seen"
            # Two processes that lock the same rows in different orders would deadlock.
            " ORDER BY code FOR UPDATE OF rooms_room)"
            f" UPDATE rooms_room SET counter = seen + 1, format = {FORMAT},"
            " due_at = due, active_at = active, state = data"
            " FROM batch WHERE code = room AND counter = seen RETURNING code",
            [list(column) for column in zip(*writes, strict=True)][:5],
        )
        return {code for (code,) in counted.fetchall()}
