"""The event loop's way to the database: one reading thread, and one that writes in batches."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from hotseat.http import troubles
from hotseat.http.errors import try_again
from hotseat.rooms.runtime import batches, metrics

T = TypeVar("T")
Batch = list[tuple[batches.Write, asyncio.Future[bool]]]
PATIENCE_SECONDS = 15
SILENT_SECONDS = 7

logger = logging.getLogger(__name__)
_reader = ThreadPoolExecutor(1, "room-reader")
_writer = ThreadPoolExecutor(1, "room-writer")
# For each query under way, a count of the seconds that it has taken.
_running: set[Iterator[int]] = set()


async def on_reader(query: Callable[..., T], *arguments: Any) -> T:
    return await _run(_reader, query, arguments)


async def on_writer(query: Callable[..., T], *arguments: Any) -> T:
    return await _run(_writer, query, arguments)


def close_connections() -> None:
    for thread in (_reader, _writer):
        thread.submit(lambda: connection.close()).result()


async def _run(thread: ThreadPoolExecutor, query: Callable[..., T], arguments: Any) -> T:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await asyncio.wrap_future(thread.submit(_reconnecting, query, arguments))
    except (DatabaseError, TimeoutError) as error:
        troubles.note(error)
        raise try_again() from None


def _reconnecting(query: Callable[..., T], arguments: Any) -> T:
    _running.add(job := count(1))
    try:
        return query(*arguments)
    except DatabaseError:
        with suppress(DatabaseError):
            connection.close()
        raise
    finally:
        _running.remove(job)


async def cut_silent_connections() -> None:
    """Call it once a second. It counts calls, so a pause of this process is no silence."""
    waits = [next(job) for job in _running.copy()]
    if connection.vendor == "postgresql" and any(wait % SILENT_SECONDS == 0 for wait in waits):
        from hotseat.http import postgres

        troubles.warn("PostgreSQL has gone silent, so Hotseat connects afresh")
        postgres.cut_all()
        await asyncio.to_thread(connection.pool.drain)  # type: ignore[attr-defined]


class Batcher:
    """Commits together all the writes that queued up during the commit before."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._queue: Batch = []
        self._writing: Batch | None = None
        self.failed_at = -math.inf

    def write(self, write: batches.Write) -> asyncio.Future[bool]:
        """True once committed, and False if the row had changed."""
        outcome = self._loop.create_future()
        self._queue.append((write, outcome))
        if self._writing is None:
            self._begin()
        return outcome

    def _begin(self) -> None:
        # A cancelled caller has freed its room's lock, and a batch may name a room only once.
        wanted = [entry for entry in self._queue if not entry[1].cancelled()]
        batch, self._queue = wanted[: batches.MAX_WRITES], wanted[batches.MAX_WRITES :]
        if not batch:
            return
        self._writing = batch
        self._patience = self._loop.call_later(PATIENCE_SECONDS, self._give_up, batch)
        self._job = _writer.submit(self._commit, batch)

    def _commit(self, batch: Batch) -> None:
        """On the writing thread."""
        committed: set[str] | None = None
        started = time.perf_counter()
        try:
            committed = _reconnecting(batches.commit, ([write for write, _ in batch],))
        except DatabaseError as error:
            troubles.note(error)
        except Exception:
            logger.exception("A batch of rooms could not be written")
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        self._loop.call_soon_threadsafe(self._finish, batch, committed)

    def _give_up(self, batch: Batch) -> None:
        self._job.cancel()
        troubles.note(TimeoutError())
        self._finish(batch, None)

    def _finish(self, batch: Batch, committed: set[str] | None) -> None:
        # A commit that was given up on may still end, long after.
        if batch is not self._writing:
            return
        self._writing = None
        self._patience.cancel()
        if committed is None:
            metrics.COMMIT_FAILURES.inc()
            self.failed_at = time.monotonic()
        else:
            metrics.CHANGES.inc(len(committed))
        for write, outcome in batch:
            if outcome.done():
                continue
            if committed is None:
                outcome.set_exception(try_again())
            else:
                outcome.set_result(write.code in committed)
        self._begin()
