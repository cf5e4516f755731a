"""One room in one process. Sockets, HTTP, timers and bots all change it through `change`."""

import asyncio
import logging
import time
from contextvars import Context
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from games.refusals import NotFound, Refusal, Unavailable
from hotseat.http.errors import try_again
from hotseat.rooms.codes import no_such_room
from hotseat.rooms.runtime import batches, rows, store
from hotseat.rooms.runtime.packing import pack
from hotseat.rooms.snapshots import Snapshots
from hotseat.rooms.state import AnyRoom
from hotseat.rooms.transitions import flow
from hotseat.rooms.transitions.timer import Transition

if TYPE_CHECKING:
    from hotseat.rooms.runtime.hub import Hub

MAX_ATTEMPTS = 50
RETRY_TIMER_SECONDS = 1
MAX_ROOM_BYTES = 16 * 1024 * 1024

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    token: str
    visible: bool

    async def show(self, snapshots: Snapshots, *, only_news: bool = False) -> None:
        """With `only_news`, a viewer who sees no change is sent nothing."""

    async def relay(self, frame: str) -> None: ...

    async def turn_away(self, refusal: Refusal) -> None: ...


class LiveRoom:
    def __init__(self, hub: "Hub", stored: rows.Stored) -> None:
        self.hub = hub
        self.room, self.counter, self._apart = stored
        self.viewers: list[Viewer] = []
        self.used_at = time.time()
        self._lock = asyncio.Lock()
        self._broadcast = self.room
        self._snapshots: Snapshots | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._arm(_due_at(self.room))

    @property
    def is_owed_time(self) -> bool:
        return self._timer is not None and self.room.last_outage < self.hub.heartbeat.last_outage

    @property
    def is_idle(self) -> bool:
        return not (self.viewers or self._timer or self._lock.locked())

    async def change(self, transition: Transition, *, by_person: bool = True) -> AnyRoom:
        """Apply and commit. The caller answers first, and then calls `broadcast`."""
        async with self._lock:
            for _ in range(MAX_ATTEMPTS):
                self.used_at = now = time.time()
                try:
                    room = self._next_state(transition, now, by_person)
                except Refusal:
                    # Another process may have moved on, and then the refusal may not hold.
                    if not await self._reload():
                        raise
                    continue
                if room is not self.room and self.hub.needs_beat():
                    await self.hub.beat()
                    continue
                if room is not self.room and await self._commit(room):
                    return room
                if not await self._reload() and room is self.room:
                    return room
        raise try_again()

    async def broadcast(self) -> None:
        before, room = self._broadcast, self.room
        self._broadcast = room
        if before is room or not self.viewers:
            return
        snapshots = self.snapshots()
        for viewer in tuple(self.viewers):
            await viewer.show(snapshots, only_news=True)

    def snapshots(self) -> Snapshots:
        if self._snapshots is None or self._snapshots.room is not self.room:
            self._snapshots = Snapshots(self.room, self._snapshots)
        return self._snapshots

    async def maintain(self, transition: Transition = lambda room, now: room) -> bool:
        """A change that nobody waits for, and by default just a catching up. False if it failed."""
        try:
            await self.change(transition, by_person=False)
        except NotFound:
            return True
        except Unavailable:
            return False
        except Exception:
            logger.exception("A room's upkeep failed")
            return False
        await self.broadcast()
        return True

    def _next_state(self, transition: Transition, now: float, by_person: bool) -> AnyRoom:
        before = current = self.room
        heartbeat = self.hub.heartbeat
        if is_behind := before.last_outage < heartbeat.last_outage:
            current = flow.give_time_back(before, heartbeat.outages_after(before.last_outage))
        room = transition(current, now)
        if room is before:
            return before
        if by_person and room is not current:
            room = replace(room, active_at=now)
        if is_behind:
            room = replace(room, last_outage=heartbeat.last_outage)
        return flow.settle(before, room, now)

    async def _commit(self, room: AnyRoom) -> bool:
        due_at = _due_at(room)
        state, lists, apart = pack(room, self.room, self._apart)
        write = batches.Write(room.code, self.counter, due_at, room.active_at, state, lists)
        # A game that has begun must be able to go on, and grows only slowly.
        if (
            len(state) + apart.size > MAX_ROOM_BYTES
            and room.is_running
            and not self.room.is_running
        ):
            raise Refusal("room_too_large", "That is too much for one game. Choose fewer sets.")
        if not await self.hub.batcher.write(write):
            return False
        self.room, self.counter, self._apart = room, write.counter + 1, apart
        self._arm(due_at)
        self.hub.pubsub.announce(room.code, self.counter)
        return True

    async def _reload(self) -> bool:
        """Whether the cache was stale."""
        try:
            stored = await store.on_reader(rows.read, self.room.code, self.counter)
            if stored is None:
                raise no_such_room()
        except NotFound as gone_or_damaged:
            self._arm(None)
            self.hub.drop(self)
            for viewer in tuple(self.viewers):
                self.hub.spawn(viewer.turn_away(gone_or_damaged))
            raise
        if isinstance(stored, int):
            return False
        self.room, self.counter, self._apart = stored
        self._arm(_due_at(self.room))
        # The change that led here may yet be refused, and then nobody else would broadcast.
        self.hub.spawn(self.broadcast())
        return True

    def _arm(self, due_at: float | None) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if due_at is not None and self.hub.is_serving:
            delay = max(0, due_at - time.time()) + 0.001
            self._timer = self.hub.loop.call_later(
                delay, lambda: self.hub.spawn(self._tick()), context=Context()
            )

    async def _tick(self) -> None:
        ticked = self.hub.heartbeat.is_fresh(time.time()) and await self.maintain(flow.tick)
        if self.hub.holds(self):
            self._arm(_due_at(self.room) if ticked else time.time() + RETRY_TIMER_SECONDS)


def _due_at(room: AnyRoom) -> float | None:
    timer = flow.next_timer(room)
    return timer.due if timer else None
