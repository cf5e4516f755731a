"""One daphne process."""

import asyncio
import logging
import sys
from functools import partial
from typing import Any

from twisted.logger import LogLevel, globalLogPublisher

from hotseat.http import troubles
from hotseat.server.garbage import collect_in_steps
from hotseat.server.loop import Server, reactor, twisted_loop
from hotseat.server.requests import Request
from hotseat.server.sockets import Socket

MAX_SOCKET_MESSAGE = 256 * 1024
PING_SECONDS = 15
CHECK_BATCH = 10
# Python's select() fails there beyond 512, and would take the event loop with it.
MOST_SOCKETS_ON_WINDOWS = 480
CHECK_PAUSE = 0.01

logger = logging.getLogger(__name__)


def _log_twisted_error(event: dict[str, Any]) -> None:
    """daphne discards Twisted's log. A message stays a template: its values may be secret."""
    if event["log_level"] >= LogLevel.error:
        error = getattr(event.get("log_failure"), "value", None)
        logger.error("Twisted: %s", event.get("log_format"), exc_info=error)


class RoomServer(Server):  # type: ignore[misc]
    def prepare(self) -> None:
        """daphne calls this once its factories exist, just before it serves."""
        self.ws_factory.protocol = Socket
        self.collecting = twisted_loop.create_task(collect_in_steps(self.connections))
        globalLogPublisher.addObserver(_log_twisted_error)  # type: ignore[arg-type]
        build_channel = self.http_factory.buildProtocol

        def build_limited_channel(address: Any) -> Any:
            if sys.platform == "win32" and len(reactor.getReaders()) >= MOST_SOCKETS_ON_WINDOWS:
                troubles.warn("Windows allows no more connections, so a new one was refused")
                return None
            channel = build_channel(address)
            channel.requestFactory = Request
            return channel

        self.http_factory.buildProtocol = build_limited_channel

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if "text" in message:
            protocol.send_text(message["text"])
        else:
            await super().handle_reply(protocol, message)

    def application_checker(self) -> None:
        """daphne's own scans every connection each second. The three methods below need no scan."""

    def create_application(self, protocol: Any, scope: Any) -> Any:
        queue = super().create_application(protocol, scope)
        application = self.connections[protocol]["application_instance"]
        application.add_done_callback(partial(self._report_failure, protocol))
        return queue

    def _report_failure(self, protocol: Any, application: asyncio.Task[None]) -> None:
        if not application.cancelled() and (error := application.exception()):
            logger.error("A connection's handler failed", exc_info=error)
            if protocol in self.connections:
                protocol.handle_exception(error)

    def protocol_disconnected(self, protocol: Any) -> None:
        if application := self.connections.pop(protocol, {}).get("application_instance"):
            deadline = twisted_loop.call_later(self.application_close_timeout, application.cancel)
            application.add_done_callback(lambda _: deadline.cancel())

    def timeout_checker(self) -> None:
        self.timeouts = twisted_loop.create_task(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        """daphne's own pings every socket that is due in one go, and games stall meanwhile."""
        while True:
            for number, protocol in enumerate(list(self.connections)):
                if protocol in self.connections:
                    protocol.check_timeouts()
                if number % CHECK_BATCH == 0:
                    await asyncio.sleep(CHECK_PAUSE)
            await asyncio.sleep(1)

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
    _ = get_resolver().url_patterns
    server.run()
