"""What a serving process does by itself: beat, catch up, fire orphaned timers, evict and purge."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.conf import settings

from games.refusals import Refusal
from hotseat.http import troubles
from hotseat.rooms.runtime import metrics, rows, store
from hotseat.rooms.runtime.heartbeat import BEAT_SECONDS
from hotseat.rooms.runtime.hub import Hub
from hotseat.rooms.runtime.live import LiveRoom
from hotseat.rooms.signals import purge_due
from hotseat.rooms.state import AnyRoom
from hotseat.rooms.transitions import presence

CHECK_SECONDS = 1.5
# Few enough that no move waits long behind them.
CHECK_BATCH = 40
CHECK_PAUSE = 0.02
EVICT_AFTER = 20
PURGE_SECONDS = 60
SCRUB_SECONDS = 0.5
# A longer purge goes on beside play.
START_SECONDS = 0.5

logger = logging.getLogger(__name__)
_started: asyncio.Task[None] | None = None


async def ensure_serving() -> None:
    """Start this loop's hub once."""
    global _started
    if _started is None or _started.get_loop() is not asyncio.get_running_loop():
        Hub.serving = hub = Hub()
        _started = hub.spawn(_start(hub))
    if not _started.done():
        await asyncio.shield(_started)


async def _start(hub: Hub) -> None:
    metrics.LIVE_ROOMS.set_function(lambda: len(hub.rooms))
    metrics.SOCKETS.set_function(lambda: sum(len(r.viewers) for r in list(hub.rooms.values())))
    # The last server may have stopped while it still owed one.
    rows.scrub_owed.set()
    for chore, seconds in (
        (Hub.beat, BEAT_SECONDS),
        (_watch, 1),
        (_purge, PURGE_SECONDS),
        (_check, CHECK_SECONDS),
        (_scrub, SCRUB_SECONDS),
    ):
        first = hub.spawn(_attempt(chore(hub)))
        hub.spawn(_repeat(chore, hub, seconds, first))
        await asyncio.wait([first], timeout=None if chore is Hub.beat else START_SECONDS)
    if settings.REDIS_URL:
        hub.spawn(hub.pubsub.run(settings.REDIS_URL))


async def _repeat(
    chore: Callable[[Hub], Awaitable[None]], hub: Hub, seconds: float, first: Awaitable[None]
) -> None:
    await first
    while True:
        await asyncio.sleep(seconds)
        await _attempt(chore(hub))


async def _attempt(chore: Awaitable[object]) -> None:
    try:
        with suppress(Refusal):
            await chore
    except Exception:
        logger.exception("Upkeep failed")


async def _watch(hub: Hub) -> None:
    troubles.check_open_files()
    await store.cut_silent_connections()


async def _purge(hub: Hub) -> None:
    idle_since = rows.expiry()
    while await store.on_writer(rows.purge, idle_since):
        rows.scrub_owed.set()
    await store.on_writer(lambda: purge_due.send(Hub, idle_since=idle_since))


async def _scrub(hub: Hub) -> None:
    if rows.scrub_owed.is_set():
        await store.on_writer(lambda: rows.scrub(wait_ms=0))


async def _check(hub: Hub) -> None:
    cached = list(hub.rooms.values())
    for first in range(0, len(cached), CHECK_BATCH):
        if first:
            await asyncio.sleep(CHECK_PAUSE)
        await _check_cached(hub, cached[first : first + CHECK_BATCH])
    for code in await store.on_reader(rows.overdue, time.time() - 1):
        if code not in hub.rooms:
            # Loading a room arms its timer.
            await _attempt(hub.live(code))


async def _check_cached(hub: Hub, cached: list[LiveRoom]) -> None:
    behind = await store.on_reader(rows.changed, {live.room.code: live.counter for live in cached})
    now = time.time()
    for live in cached:
        if live.is_idle and live.used_at < now - EVICT_AFTER:
            hub.drop(live)
        elif (
            live.room.code in behind
            or live.is_owed_time
            or _with_true_links(live, live.room, now) is not live.room
        ):
            hub.spawn(sync_presence(live))


async def sync_presence(live: LiveRoom) -> None:
    """Make the room's record of sockets agree with this process's own."""
    await live.maintain(lambda room, now: _with_true_links(live, room, now))


def _with_true_links(live: LiveRoom, room: AnyRoom, now: float) -> AnyRoom:
    heartbeat = live.hub.heartbeat
    visible: dict[str, bool] = {}
    for viewer in live.viewers:
        visible[viewer.token] = viewer.visible or visible.get(viewer.token, False)
    for member in room.members:
        if member.links.get(heartbeat.worker) != visible.get(member.token):
            room = presence.link(
                room, member.token, heartbeat.worker, visible.get(member.token), now
            )
    return (
        presence.drop_dead_links(room, heartbeat.workers, now) if heartbeat.is_fresh(now) else room
    )
