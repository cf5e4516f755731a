"""A room's socket."""

import asyncio
import logging
import time
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from games.refusals import Malformed, Refusal, TooFast, Unauthenticated
from hotseat.rooms import frames, rates
from hotseat.rooms.handshake import read_handshake
from hotseat.rooms.runtime.hub import hub
from hotseat.rooms.runtime.live import LiveRoom
from hotseat.rooms.runtime.upkeep import sync_presence
from hotseat.rooms.snapshots import Parts, Snapshots
from hotseat.rooms.transitions import moves
from hotseat.rooms.transitions.access import Credential, holder, require_seat, speaker
from hotseat.rooms.transitions.seating import require_welcome

HELLO_SECONDS = 10
MAX_SOCKETS_PER_SEAT = 10

logger = logging.getLogger(__name__)


class RoomConsumer(AsyncWebsocketConsumer):
    base_send: Any
    presented: Credential
    token: str
    live: LiveRoom | None = None
    visible = True
    closed = False
    congested = False
    behind = False
    hello = frames.Hello()
    sent: Parts | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop costs a task and a thread hop for each message. Snapshots come
        # straight from the room, so there is no channel to listen on either.
        self.scope, self.base_send = scope, send
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, message["type"].replace(".", "_"))(message)
        finally:
            self._detach()

    async def websocket_connect(self, message: Any) -> None:
        try:
            self.handshake = read_handshake(self.scope)
        except Refusal as refusal:
            logger.warning("A socket was refused. %s", refusal)
            await self.close()
            return
        await self.accept()
        self.hello_timer = asyncio.get_running_loop().call_later(HELLO_SECONDS, self._time_out)

    async def websocket_congested(self, message: Any) -> None:
        self.congested = message["congested"]
        if self.behind and self.live and not self.congested:
            await self.show(self.live.snapshots())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closed:
            return
        try:
            frame = frames.parse(text_data)
            if self.live is None:
                await self._greet(frame)
            else:
                await rates.SEAT_REQUESTS.spend(self.token)
                await self._handle(self.live, frame)
        except Refusal as refusal:
            await self.send(frames.error(refusal, frames.id_in(text_data), self.handshake.language))

    async def _handle(self, live: LiveRoom, frame: frames.ClientFrame) -> None:
        match frame:
            case frames.Action(id=action_id, action=action):
                room = await live.change(
                    lambda room, now: moves.act(room, self.presented, action_id, action, now)
                )
                await self.send(frames.answer("ack", id=action_id, version=room.version))
                await live.broadcast()
            case frames.Ping():
                await self.send(frames.answer("pong", version=live.room.version, now=time.time()))
            case frames.Switch(seat=seat):
                presented = Credential.of(self.presented.token, seat)
                await live.hub.read(live.room.code, lambda room: speaker(room, presented))
                self.presented = presented
                await self.show(live.snapshots())
            case frames.Visibility(visible=visible):
                self.visible = visible
                await sync_presence(live)
            case frames.React(reaction=reaction):
                await self._react(live, reaction)
            case frames.Hello():
                raise Malformed("malformed", "This socket has said hello already.")

    async def _react(self, live: LiveRoom, reaction: str) -> None:
        room = live.room
        seat = require_seat(speaker(room, self.presented))
        if reaction not in room.engine.reactions:
            raise Malformed("unknown_reaction", "This game has no such reaction.")
        await rates.REACTIONS.spend(self.token)
        live.hub.relay(room.code, frames.answer("reaction", seat=seat, reaction=reaction))

    async def relay(self, frame: str) -> None:
        if self.hello.reactions and not (self.congested or self.closed):
            await self.send(frame)

    async def _greet(self, frame: frames.ClientFrame) -> None:
        if not isinstance(frame, frames.Hello):
            raise _no_hello()
        self.hello_timer.cancel()
        self.hello = frame
        self.presented = Credential.of(frame.token or self.handshake.cookie_token or "", frame.seat)
        self.token = self.presented.digest
        try:
            async with rates.counting_guesses(
                self.handshake.address, self.handshake.code, self.presented.token
            ):
                live = await self._admit()
        except Refusal as refusal:
            await self.turn_away(refusal)
            return
        self.live = live
        live.viewers.append(self)
        await self.show(live.snapshots())
        await sync_presence(live)

    async def _admit(self) -> LiveRoom:
        room = await hub().read(self.handshake.code, lambda room: speaker(room, self.presented))
        if holder(room, self.presented).screen_of is not None:
            require_welcome(room, self.handshake.guest)
        await rates.SEAT_REQUESTS.spend(self.token)
        live = await hub().live(room.code)
        if sum(viewer.token == self.token for viewer in live.viewers) >= MAX_SOCKETS_PER_SEAT:
            raise TooFast("too_many_sockets", "This seat is open in too many tabs. Close some.")
        return live

    async def show(self, snapshots: Snapshots, *, only_news: bool = False) -> None:
        try:
            parts = self._parts(snapshots)
        except Refusal as refusal:
            await self.turn_away(refusal)
            return
        if only_news and parts == self.sent:
            return
        # A slow socket is owed one snapshot, the newest, however many it misses.
        self.behind = self.congested
        if not self.congested:
            sent, self.sent = self.sent, parts
            if self.hello.updates:
                frame = frames.update(parts, sent, self.hello.result_tag)
            else:
                frame = frames.snapshot(parts)
            await self.base_send({"type": "websocket.send", "text": frame})

    def _parts(self, snapshots: Snapshots) -> Parts:
        member = snapshots.roster.by_token.get(self.token) or holder(snapshots.room, self.presented)
        if self.presented.seat is not None:
            # A companion may have left since, and then the phone goes back to its owner.
            for companion in snapshots.room.members:
                if (companion.seat, companion.carrier) == (self.presented.seat, member.seat):
                    member = companion
        return snapshots.parts_for(member)

    async def turn_away(self, refusal: Refusal) -> None:
        if self.closed:
            return
        self._detach()
        await self.send(frames.error(refusal, None, self.handshake.language))
        await self.close(4000 + refusal.status)

    def _time_out(self) -> None:
        if not self.closed:
            hub().spawn(self.turn_away(_no_hello()))

    def _detach(self) -> None:
        self.closed = True
        live, self.live = self.live, None
        if live is not None:
            live.viewers.remove(self)
            live.hub.spawn(sync_presence(live))


def _no_hello() -> Unauthenticated:
    return Unauthenticated("unauthenticated", "A socket has to say hello first.")
