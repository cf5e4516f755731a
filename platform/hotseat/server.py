"""One daphne process, with the back-pressure and the body limit that daphne lacks."""

# daphne installs Twisted's reactor as it is imported, so it comes first.
from daphne.server import Server, twisted_loop  # isort: skip

import asyncio
import gc
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

MAX_SOCKET_MESSAGE = 256 * 1024
MAX_BODY = 64 * 1024 * 1024
MAX_QUEUED_FRAMES = 16
PING_SECONDS = 15
_TOO_LARGE = b'{"code": "too_large", "message": "A request may hold at most 64 MiB."}'


class Socket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a client that is ahead, and says when a client is not reading."""

    congested = False
    holding_back = False

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self.holding_back:
            self._hold_back_if_ahead()

    def _hold_back_if_ahead(self) -> None:
        was_holding = self.holding_back
        ahead = self.congested or self.application_queue.qsize() > MAX_QUEUED_FRAMES
        self.holding_back = ahead and self.state == self.STATE_OPEN
        if self.holding_back:
            self.transport.pauseProducing()
            twisted_loop.call_later(0.05, self._hold_back_if_ahead)
        elif was_holding:
            self.transport.resumeProducing()

    def pauseProducing(self) -> None:
        self._set_congested(True)

    def resumeProducing(self) -> None:
        self._set_congested(False)

    def stopProducing(self) -> None:
        """Twisted calls this as the connection ends, and `onClose` follows."""

    def _set_congested(self, congested: bool) -> None:
        if congested != self.congested:
            self.congested = congested
            message = {"type": "websocket.congested", "congested": congested}
            self.application_queue.put_nowait(message)


class Request(WebRequest):  # type: ignore[misc]
    """daphne reads a whole body to disk before the application sees any of it."""

    received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if (length or 0) > MAX_BODY:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.received > MAX_BODY:
            return
        self.received += len(data)
        if self.received > MAX_BODY:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.received <= MAX_BODY:
            super().process()

    def _refuse(self) -> None:
        self.received = MAX_BODY + 1
        self.channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(_TOO_LARGE), _TOO_LARGE)
        )
        self.channel.loseConnection()


class RoomServer(Server):  # type: ignore[misc]
    def prepare(self) -> None:
        """daphne calls this once its factories exist, just before it serves."""
        self.ws_factory.protocol = Socket
        build_channel = self.http_factory.buildProtocol

        def build_limited_channel(address: Any) -> Any:
            channel = build_channel(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = build_limited_channel

    def kill_all_applications(self) -> Any:
        # daphne's own fails on a connection that has no application yet.
        for details in self.connections.values():
            details.setdefault("application_instance", twisted_loop.create_future())
        return super().kill_all_applications()


def run(endpoints: list[str]) -> None:
    """Serve on Twisted endpoint descriptions until a signal stops the process."""
    from django.urls import get_resolver

    from hotseat.asgi import application
    from hotseat.rooms.runtime.upkeep import ensure_serving

    server = RoomServer(
        application,
        endpoints=endpoints,
        websocket_timeout=-1,
        ping_interval=PING_SECONDS,
        ping_timeout=PING_SECONDS,
        websocket_max_message_size=MAX_SOCKET_MESSAGE,
        websocket_max_frame_size=MAX_SOCKET_MESSAGE,
    )
    server.ready_callable = server.prepare
    asyncio.set_event_loop(twisted_loop)
    twisted_loop.run_until_complete(ensure_serving())
    # All that is loaded by now lives for ever, and full collections would stall games to scan it.
    _ = get_resolver().url_patterns
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    server.run()
