"""A process's live rooms."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from contextvars import Context
from typing import Any

from hotseat.rooms.codes import clean_code, code_from, digest, no_such_room
from hotseat.rooms.runtime import rows, store
from hotseat.rooms.runtime.heartbeat import LATE_AFTER, Heartbeat
from hotseat.rooms.runtime.live import LiveRoom
from hotseat.rooms.runtime.pubsub import PubSub
from hotseat.rooms.state import AnyRoom, Room
from hotseat.rooms.transitions import flow
from hotseat.rooms.transitions.receipts import once, receipt_for
from hotseat.rooms.transitions.timer import Transition

Job = Callable[[], Coroutine[Any, Any, None]]


class Hub:
    serving: "Hub | None" = None

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.rooms: dict[str, LiveRoom] = {}
        self.batcher = store.Batcher(self.loop)
        self.heartbeat = Heartbeat()
        self.pubsub = PubSub(self._hear, self._pass_on)
        self._beating: asyncio.Task[None] | None = None
        self._jobs: dict[Job, asyncio.Task[None]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def is_serving(self) -> bool:
        return self is Hub.serving

    def needs_beat(self) -> bool:
        """Then an outage may not be on record yet, and a room saved now would miss its time."""
        return self.is_serving and not self.heartbeat.is_fresh(time.time())

    async def beat(self) -> None:
        """All who ask at the same time wait for one beat."""
        if self._beating is None or self._beating.done():
            self._beating = self.spawn(store.on_writer(self.heartbeat.beat))
        await asyncio.shield(self._beating)

    def can_save(self) -> bool:
        """A heartbeat is small, and may still fit on a disk that has no room for a move."""
        return not self.needs_beat() and time.monotonic() - self.batcher.failed_at > LATE_AFTER

    async def create(self, game: str, initialise: Transition, seed: str = "") -> AnyRoom:
        """Open a room, which `initialise` gets empty, or give the one that this seed has opened."""
        seed = seed or secrets.token_hex(16)
        receipt, code = receipt_for(seed), ""
        if self.needs_beat():
            await self.beat()
        while True:
            now, code = time.time(), code_from(bytes.fromhex(digest(seed + code)))
            empty: AnyRoom = Room(
                code=code, game=game, active_at=now, last_outage=self.heartbeat.last_outage
            )
            room = flow.settle(empty, once(receipt, initialise)(empty, now), now)
            if await store.on_writer(rows.insert, room):
                return room
            if receipt in (room := await self.read(code)).applied:
                return room

    async def live(self, code: str) -> LiveRoom:
        code = clean_code(code)
        if code not in self.rooms:
            stored = await store.on_reader(rows.read, code)
            if not isinstance(stored, rows.Stored) or stored.room.active_at < rows.expiry():
                raise no_such_room()
            if code not in self.rooms:
                self.rooms[code] = LiveRoom(self, stored)
        self.rooms[code].used_at = time.time()
        return self.rooms[code]

    async def change(self, code: str, transition: Transition, *, by_person: bool = True) -> AnyRoom:
        """Commit and broadcast, even if the caller goes away meanwhile."""
        live = await self.live(code)

        async def change_and_broadcast() -> AnyRoom:
            room = await live.change(transition, by_person=by_person)
            await live.broadcast()
            return room

        return await asyncio.shield(self.spawn(change_and_broadcast()))

    async def read(self, code: str, check: Callable[[AnyRoom], object] = id) -> AnyRoom:
        """The room as last committed by any process. `check` may refuse."""

        def look(room: AnyRoom, now: float) -> AnyRoom:
            check(room)
            return room

        return await self.change(code, look, by_person=False)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        # An empty context, so that the task keeps nothing of the request that started it.
        task = self.loop.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def ensure_running(self, job: Job) -> None:
        if job not in self._jobs or self._jobs[job].done():
            self._jobs[job] = self.spawn(job())

    def holds(self, live: LiveRoom) -> bool:
        return self.rooms.get(live.room.code) is live

    def drop(self, live: LiveRoom) -> None:
        if self.holds(live):
            del self.rooms[live.room.code]

    def relay(self, code: str, frame: str) -> None:
        """Send a frame to a room's sockets in every process, and store nothing."""
        self._pass_on(code, frame)
        self.pubsub.relay(code, frame)

    def _pass_on(self, code: str, frame: str) -> None:
        for viewer in self.rooms[code].viewers if code in self.rooms else ():
            self.spawn(viewer.relay(frame))

    def _hear(self, code: str, counter: int) -> None:
        live = self.rooms.get(code)
        if live and live.counter < counter:
            self.spawn(live.maintain())


def hub() -> Hub:
    """The server's hub. A command or a test gets one of its own, which runs no timers."""
    serving = Hub.serving
    return serving if serving and serving.loop is asyncio.get_running_loop() else Hub()
