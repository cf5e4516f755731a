"""The event loop's way to the database: one reading thread, and one that writes in batches."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import connection

from games.refusals import Unavailable
from hotseat.rooms.runtime import metrics, rows

T = TypeVar("T")
PATIENCE_SECONDS = 15

logger = logging.getLogger(__name__)
_reader = ThreadPoolExecutor(1, "room-reader")
_writer = ThreadPoolExecutor(1, "room-writer")


def try_again() -> Unavailable:
    return Unavailable("unavailable", "The server cannot save just now. Please try again.")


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
        # Only the kind: a database's own message may quote a row, with its hands and limits.
        logger.warning("The database did not answer (%s)", type(error).__name__)
        raise try_again() from None


def _reconnecting(query: Callable[..., T], arguments: Any) -> T:
    try:
        return query(*arguments)
    except DatabaseError:
        with suppress(DatabaseError):
            connection.close()
        raise


class Batcher:
    """Commits together all the writes that queued up during the commit before."""

    def __init__(self) -> None:
        self._queue: list[tuple[rows.Write, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def write(self, write: rows.Write) -> asyncio.Future[bool]:
        """True once committed, and False if the row had changed."""
        outcome = asyncio.get_running_loop().create_future()
        self._queue.append((write, outcome))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return outcome

    async def _flush(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[: rows.MAX_BATCH], self._queue[rows.MAX_BATCH :]
                await self._commit(batch)
        finally:
            self._flushing = None

    async def _commit(self, batch: list[tuple[rows.Write, asyncio.Future[bool]]]) -> None:
        committed: set[str] | None = None
        try:
            with metrics.COMMIT_SECONDS.time(), metrics.COMMIT_FAILURES.count_exceptions():
                committed = await on_writer(rows.commit, [write for write, _ in batch])
            metrics.CHANGES.inc(len(committed))
        except Unavailable:
            pass
        except Exception:
            logger.exception("A batch of rooms could not be written")
        for write, outcome in batch:
            if outcome.done():
                continue
            if committed is None:
                outcome.set_exception(try_again())
            else:
                outcome.set_result(write.code in committed)
