"""How many requests are worked on at once. Django gives each a thread, so this bounds threads.

Each kind of request has a lane of its own, so that a flood of one kind starves no other.
"""

import asyncio
import re
from io import BytesIO
from typing import Any, NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.utils import translation

from games.refusals import Unavailable
from hotseat.http import troubles
from hotseat.http.errors import error_response
from hotseat.http.static import Application, send_response

RETRY_SECONDS = 2


class Lane(NamedTuple):
    # Matched against "METHOD /path". A request takes the first lane that fits.
    pattern: str
    at_once: int
    most_waiting: int
    patience_seconds: float


LANES = (
    Lane(r"\w+ /healthz$", 1, 100, 5),
    Lane(r"\w+ /(readyz|metrics)$", 2, 100, 5),
    Lane(r"POST /api/v1/rooms/[^/]+/actions$", 16, 1000, 15),
    Lane(r"\w+ /api/v1/rooms\b", 12, 1000, 15),
    Lane(r"GET (/e/.*/now|/admin/.*/live/now/|/api/v1/events/[^/]+/(door|board))$", 2, 300, 5),
    Lane(r"\w+ /(e/|r/|api/v1/events/[^/]+/(guests|me|tables/\d+/seats)$)", 3, 1000, 15),
    Lane("", 8, 1000, 15),
)


class _Queue:
    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self.takes = re.compile(lane.pattern).match
        self.places = asyncio.Semaphore(lane.at_once)
        self.waiting = 0

    async def enter(self, receive: Any, heard: list[Any]) -> bool:
        """False if the wait is too long, or the client hangs up. Its messages go into `heard`."""
        if not self.places.locked():
            return await self.places.acquire()
        if self.waiting >= self.lane.most_waiting:
            return False

        async def listen() -> None:
            while not heard or heard[-1]["type"] != "http.disconnect":
                heard.append(await receive())
            if not patience.expired():
                patience.reschedule(0)

        self.waiting += 1
        listening = asyncio.create_task(listen())
        try:
            async with asyncio.timeout(self.lane.patience_seconds) as patience:
                return await self.places.acquire()
        except TimeoutError:
            return False
        finally:
            self.waiting -= 1
            listening.cancel()


def with_admission(django: Application, lanes: tuple[Lane, ...] = LANES) -> Application:
    queues = [_Queue(lane) for lane in lanes]

    async def application(scope: Any, receive: Any, send: Any) -> None:
        request = f"{scope['method']} {scope['path']}"
        queue = next(each for each in queues if each.takes(request))
        heard: list[Any] = []

        async def receive_from_the_start() -> Any:
            return heard.pop(0) if heard else await receive()

        if await queue.enter(receive, heard):
            # A thread cannot be cancelled, so its place is held until it has really ended.
            work = asyncio.ensure_future(django(scope, receive_from_the_start, send))
            work.add_done_callback(lambda _: queue.places.release())
            await asyncio.shield(work)
        elif not heard or heard[-1]["type"] != "http.disconnect":
            troubles.warn("More requests came than Hotseat can answer, so some were refused")
            await send_response(_busy(ASGIRequest(scope, BytesIO())), send)

    return application


def _busy(request: ASGIRequest) -> HttpResponse:
    refusal = Unavailable(
        "busy", "The server is busy. Please try again in a moment.", seconds=RETRY_SECONDS
    )
    with translation.override(translation.get_language_from_request(request)):
        response = error_response(request, refusal)
        if not request.path.startswith("/api/"):
            response.content = refusal.phrase.render(translation.gettext)
            response["Content-Type"] = "text/plain; charset=utf-8"
            if request.method == "GET":
                response["Refresh"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return response
