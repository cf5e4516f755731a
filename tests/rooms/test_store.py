"""Batched, conditional writes."""

import asyncio
import threading

import pytest
from django.db import connection

from games import storage
from games.refusals import Unavailable
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import batches, rows, store
from hotseat.rooms.state import Room

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def three_rooms(transactional_db):
    for code in "ABC":
        rows.insert(Room(code=code, game="spicy"))
    yield
    store.close_connections()


def write(code, counter, version=7):
    room = Room(code=code, game="spicy", version=version)
    return batches.Write(code, counter, None, 1.0, storage.dump(room))


def stored(code):
    room, counter, _ = rows.read(code)
    return room.version, counter


@pytest.mark.parametrize("odd_ones", [[], [("B", 5)], [("gone", 0)], [("gone", 0), ("B", 5)]])
def test_a_batch_writes_once_each_row_that_is_as_it_was_read(odd_ones):
    batch = [write("A", 0), *(write(*odd) for odd in odd_ones), write("C", 0)]
    assert batches.commit(batch) == {"A", "C"}
    assert batches.commit(batch) == set()
    assert [stored(code) for code in "ABC"] == [(7, 1), (0, 0), (7, 1)]


def test_a_cache_is_told_of_rows_that_moved_on_or_went():
    batches.commit([write("A", 0), write("B", 0)])
    assert rows.changed({"A": 0, "B": 1, "C": 0, "gone": 0}) == {"A", "gone"}


def test_a_write_stuck_behind_the_database_is_refused_and_never_made(monkeypatch):
    released = threading.Event()

    async def write_twice():
        batcher = store.Batcher(asyncio.get_running_loop())
        stuck = asyncio.create_task(store.on_writer(released.wait, 30))
        await asyncio.sleep(0)
        with monkeypatch.context() as patch:
            patch.setattr(store, "PATIENCE_SECONDS", 0.01)
            with pytest.raises(Unavailable):
                await batcher.write(write("A", 0, version=1))
        released.set()
        await stuck
        return await asyncio.gather(*(batcher.write(write(code, 0)) for code in "ABC"))

    assert asyncio.run(write_twice()) == [True] * 3
    assert stored("A") == (7, 1)


def test_a_cancelled_write_gives_way_to_the_rooms_next():
    async def write_behind_a_commit():
        batcher = store.Batcher(asyncio.get_running_loop())
        first = batcher.write(write("A", 0))
        batcher.write(write("B", 0, version=1)).cancel()
        second = batcher.write(write("B", 0))
        batcher.write(write("C", 0)).cancel()
        return await first, await second

    assert asyncio.run(write_behind_a_commit()) == (True, True)
    assert [stored(code) for code in "BC"] == [(7, 1), (0, 0)]


def test_postgres_stores_a_room_of_several_kilobytes_uncompressed():
    """Compressing it would cost every move. SQLite never compresses."""
    state = b"card " * 1200
    StoredRoom.objects.update(state=state)
    size = "pg_column_size" if connection.vendor == "postgresql" else "length"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT min({size}(state)) FROM rooms_room")
        assert cursor.fetchone()[0] >= len(state)
