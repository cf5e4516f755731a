"""Pushing an event's pages. One task for each watched event serves all its sockets.

It asks the database what has changed, so it sees every worker's changes, with or without Redis.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from itertools import chain, repeat
from typing import Any, Protocol, TypeVar

import msgspec
from channels.db import DatabaseSyncToAsync
from django.utils import translation

from games.refusals import Refusal, TooFast
from hotseat.events.audiences import Audience
from hotseat.events.pages import Page
from hotseat.events.readings import Reading, reading_of
from hotseat.http import troubles
from hotseat.http.errors import is_outage, try_again

T = TypeVar("T")
LOOK_SECONDS = 0.5
# However busy the event, a feed rests this many times as long as it has worked.
REST_FACTOR = 4
LEAST_REST_SECONDS = 0.05
MAX_VIEWERS = 2000
# Few enough that no move waits long behind them.
SEND_BATCH = 20

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(1, "event-feeds")


class Line(Protocol):
    congested: bool

    async def send(self, text_data: str) -> None: ...

    async def turn_away(self, refusal: Refusal) -> None: ...


class Viewer:
    def __init__(self, line: Line, audience: Audience, language: str) -> None:
        self.line, self.audience, self.language = line, audience, language
        self._reading: Reading | None = None
        self._page: Page = []
        self._sent_at = -math.inf

    def news(self, reading: Reading) -> str | Refusal | None:
        """A slow socket is skipped, and later gets all that it has missed in one frame."""
        is_due = time.monotonic() - self._sent_at > self.audience.silent_seconds
        if self.line.congested or (reading is self._reading and not is_due):
            return None
        try:
            page = self.audience.page(reading)
        except Refusal as refusal:
            return refusal
        changes = _changes(self._page, page)
        self._reading, self._page = reading, page
        if not (changes or is_due):
            return None
        self._sent_at = time.monotonic()
        frame = {"type": "page", "now": time.time(), "sections": changes}
        return msgspec.json.encode(frame).decode()


def _changes(before: Page, page: Page) -> list[tuple[int, int, dict[int, str]]]:
    """For each section that differs: its number, its length, and its new pieces by place."""
    changes = []
    for number, (pieces, old) in enumerate(zip(page, chain(before, repeat(())), strict=False)):
        if pieces != old:
            pairs = enumerate(zip(pieces, chain(old, repeat(None)), strict=False))
            changes.append((number, len(pieces), {n: new for n, (new, was) in pairs if new != was}))
    return changes


async def on_feed_thread(work: Callable[..., T], *arguments: Any) -> T:
    try:
        run = DatabaseSyncToAsync(work, thread_sensitive=False, executor=_thread)
        done: T = await run(*arguments)
    except Refusal:
        raise
    except Exception as error:
        if is_outage(error):
            troubles.note(error)
        else:
            logger.exception("An event's pages could not be drawn")
        raise try_again() from None
    return done


class Feed:
    def __init__(self, event_id: int) -> None:
        self.event_id = event_id
        self.viewers: set[Viewer] = set()
        self._joined = asyncio.Event()
        self._task = asyncio.create_task(self._run(), context=Context())

    @staticmethod
    def join(event_id: int, viewer: Viewer) -> "Feed":
        feed = _feeds.get(event_id) or _feeds.setdefault(event_id, Feed(event_id))
        if len(feed.viewers) >= MAX_VIEWERS:
            raise TooFast("too_many_sockets", "The server is busy. Please try again in a moment.")
        feed.viewers.add(viewer)
        feed._joined.set()
        return feed

    async def _run(self) -> None:
        try:
            while self.viewers:
                self._joined.clear()
                worked = await self._push()
                await asyncio.sleep(rest := max(LEAST_REST_SECONDS, worked * REST_FACTOR))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._joined.wait(), LOOK_SECONDS - rest)
        finally:
            del _feeds[self.event_id]

    async def _push(self) -> float:
        viewers = list(self.viewers)
        try:
            news, worked = await on_feed_thread(self._draw, viewers)
        except Refusal as refusal:
            news, worked = [(viewer, refusal) for viewer in viewers], 0
        for number, (viewer, item) in enumerate(news, 1):
            if viewer in self.viewers:
                await (
                    viewer.line.send(item) if isinstance(item, str) else viewer.line.turn_away(item)
                )
            if number % SEND_BATCH == 0:
                await asyncio.sleep(0)
        return worked

    def _draw(self, viewers: list[Viewer]) -> tuple[list[tuple[Viewer, str | Refusal]], float]:
        started = time.thread_time()
        reading = reading_of(self.event_id)
        news = []
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                speakers = (viewer for viewer in viewers if viewer.language == language)
                news += [(viewer, item) for viewer in speakers if (item := viewer.news(reading))]
        return news, time.thread_time() - started


_feeds: dict[int, Feed] = {}
