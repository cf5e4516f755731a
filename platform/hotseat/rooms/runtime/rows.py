"""Rooms to and from their rows. Everything here blocks, so the event loop never calls it."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from threading import Event
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import BinaryField, QuerySet
from django.db.models.functions import Cast

from games import storage
from games.refusals import NotFound, Refusal
from games.registry import ENGINES
from hotseat.http import troubles
from hotseat.rooms import hooks
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime.packing import Apart, unpack
from hotseat.rooms.state import FORMAT, AnyRoom, Room

# Moves wait behind each batch.
PURGE_BATCH = 20

Blob = bytes | memoryview
# In SQLite, a damaged value may have any type, and text that is not UTF-8 fails the whole query.
_PARTS = [Cast(part, BinaryField()) for part in ("state", "lists__items")]
COLUMNS: tuple[str | Cast, ...] = ("code", "counter", "game", "format", *_PARTS)

scrub_owed = Event()


class Stored(NamedTuple):
    room: AnyRoom
    counter: int
    apart: Apart


def decode(game: str, format: int, state: Blob) -> AnyRoom:
    if format > FORMAT:
        raise ValueError(f"A room has format {format}, from a newer Hotseat. Upgrade this one.")
    return storage.load(bytes(state), Room[ENGINES[game].state_type])  # type: ignore[misc,arg-type]


def _decode_row(
    code: str, counter: int, game: str, format: int, state: Blob, lists: Blob | None
) -> Stored | None:
    """None for a damaged row, which must fail alone."""
    try:
        whole, apart = unpack(bytes(state), bytes(lists)) if lists else (state, Apart())
        return Stored(decode(game, format, whole), counter, apart)
    except (msgspec.MsgspecError, ValueError, TypeError, LookupError, RecursionError) as error:
        why = (
            "is from a newer Hotseat" if format > FORMAT else f"is damaged ({type(error).__name__})"
        )
        troubles.warn(f"Room {code} {why}. It stays closed until it is cleared or purged")
    return None


def _decoded(rows: QuerySet[StoredRoom], word: str = "") -> Iterator[tuple[str, AnyRoom | None]]:
    for row in rows.filter(game__in=ENGINES).values_list(*COLUMNS).iterator(100):
        if not word or any(word.encode() in bytes(part) for part in row[-2:] if part):
            stored = _decode_row(*row)
            yield row[0], stored.room if stored else None


def insert(room: AnyRoom) -> bool:
    """False if the code is taken. Strangers who fill the site do not stop an organiser's event."""
    if not room.event and StoredRoom.objects.count() >= settings.MAX_ROOMS:
        raise Refusal("too_many_rooms", "This server holds all the rooms that it can. Try later.")
    try:
        with transaction.atomic():
            StoredRoom.objects.create(
                code=room.code,
                game=room.game,
                format=FORMAT,
                active_at=room.active_at,
                state=storage.dump(room),
            )
    except IntegrityError:
        return False
    return True


def read(code: str, unless_counter: int = -1) -> Stored | int | None:
    """The room; or just its counter, if that is the one given; or None if there is no room."""
    blob = connection.data_types["BinaryField"]
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT counter, game, format, CASE WHEN counter <> %s THEN CAST(state AS {blob}) END,"
            f" (SELECT CAST(items AS {blob}) FROM rooms_roomlists"
            " WHERE room_id = code AND counter <> %s)"
            " FROM rooms_room WHERE code = %s",
            [unless_counter, unless_counter, code],
        )
        row = cursor.fetchone()
    if row is None or row[1] not in ENGINES:
        return None
    if row[3] is None:
        return unless_counter
    if stored := _decode_row(code, *row):
        return stored
    raise NotFound("damaged_room", "This room’s saved game is damaged. Please start a new one.")


def read_many(codes: Iterable[str] | None = None) -> list[AnyRoom]:
    """Committed rooms, for pages and reports that change nothing. None means every room."""
    rows = StoredRoom.objects.all() if codes is None else StoredRoom.objects.filter(pk__in=codes)
    return [room for _, room in _decoded(rows) if room]


class RoomReader:
    """`read_many` for a caller who asks again and again. An unchanged room is the same object."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[int, AnyRoom | None]] = {}

    def read(self, codes: Sequence[str]) -> list[AnyRoom]:
        known = {code: self._known.get(code, (-1, None)) for code in codes}
        if stale := known and changed({code: counter for code, (counter, _) in known.items()}):
            known |= dict.fromkeys(stale, (-1, None))
            found = StoredRoom.objects.filter(pk__in=stale, game__in=ENGINES)
            for row in found.values_list(*COLUMNS):
                stored = _decode_row(*row)
                known[row[0]] = (row[1], stored.room if stored else None)
        self._known = known
        return [room for _, room in known.values() if room]


def damaged_codes(codes: Iterable[str], mentioning: str = "") -> list[str]:
    rows = StoredRoom.objects.filter(pk__in=codes)
    return [code for code, room in _decoded(rows, mentioning) if not room]


def raw(code: str) -> bytes:
    parts = StoredRoom.objects.filter(pk=code).values_list(*_PARTS).first()
    return b"\n".join(bytes(part) for part in parts or () if part)


def delete_room(code: str) -> None:
    StoredRoom.objects.filter(pk=code).only("pk").delete()
    scrub_owed.set()


def mentioning(word: str, games: Iterable[str]) -> Iterator[AnyRoom]:
    """Searched in the rows' bytes, so that no other room is decoded, locked or written."""
    return (room for _, room in _decoded(StoredRoom.objects.filter(game__in=games), word) if room)


def changed(counters: Mapping[str, int]) -> set[str]:
    """The rooms whose rows have moved past these counters, or have gone."""
    values = ", ".join(["(%s, %s)"] * len(counters))
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT column1 FROM (VALUES {values}) AS cached LEFT JOIN rooms_room"
            " ON code = column1 WHERE counter IS NULL OR counter > column2",
            [value for pair in counters.items() for value in pair],
        )
        return {code for (code,) in cursor.fetchall()}


def overdue(before: float) -> list[str]:
    due = StoredRoom.objects.filter(due_at__lt=before, game__in=ENGINES)
    return list(due.values_list("code", flat=True))


def expiry() -> float:
    """A room that has been idle since before this time is due to be purged."""
    return time.time() - settings.ROOM_RETENTION_HOURS * 3600


def purge(idle_since: float) -> int:
    """Delete one batch of idle rooms, and say how many."""
    with transaction.atomic():
        idle = StoredRoom.objects.filter(active_at__lt=idle_since)
        locked = idle.select_for_update(skip_locked=True).values_list("code", flat=True)
        codes = list(locked[:PURGE_BATCH])
        for room in read_many(codes):
            _hand_over(room)
        StoredRoom.objects.filter(pk__in=codes).only("pk").delete()
    return len(codes)


def _hand_over(room: AnyRoom) -> None:
    try:
        with transaction.atomic():
            hooks.content.purging(room)
            hooks.event.purging(room)
    except (LookupError, AssertionError):
        # Its state reads well, but contradicts itself.
        troubles.warn(f"Room {room.code} is damaged. It is purged without adding to any totals")


def scrub(wait_ms: int = 200) -> None:
    """Empty SQLite's write-ahead log, which would still hold what was just erased.

    A backup may be reading the log. Games matter more, so this does not wait long: it sets
    `scrub_owed`, and the server's upkeep tries again.
    """
    scrub_owed.clear()
    if connection.vendor != "sqlite":
        return
    blocked = True
    try:
        with connection.cursor() as cursor:
            (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {wait_ms}")
            try:
                blocked, _, _ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {patience}")
    finally:
        if blocked:
            scrub_owed.set()
