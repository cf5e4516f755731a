"""The socket of an event's pages. A page says hello, and from then on only listens."""

import asyncio
from contextlib import suppress
from typing import Any, Literal

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from django.urls import re_path

from games.refusals import NotFound, Refusal, Unauthenticated
from hotseat.events import access, screens
from hotseat.events.audiences import Audience, Organiser, Tv, Visitor
from hotseat.events.feeds import Feed, Viewer, on_feed_thread
from hotseat.events.models import Event
from hotseat.rooms.service import MAX_FRAME_SIZE, rates, read_handshake

HELLO_SECONDS = 10
UNAUTHENTICATED, MALFORMED = 4401, 4422


class Hello(msgspec.Struct, tag="hello"):
    page: Literal["guest", "tv", "dashboard"]
    language: str = ""
    token: str = ""


class EventConsumer(AsyncWebsocketConsumer):
    congested = False
    closed = False
    feed: Feed | None = None
    hello_timer: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        try:
            self.handshake = read_handshake(self.scope)
        except Refusal:
            await self.close()
            return
        await self.accept()
        self.hello_timer = asyncio.create_task(self._time_out())

    async def _time_out(self) -> None:
        await asyncio.sleep(HELLO_SECONDS)
        await self._end(UNAUTHENTICATED)

    async def websocket_congested(self, message: Any) -> None:
        self.congested = message["congested"]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        hello = None
        if text_data and len(text_data) <= MAX_FRAME_SIZE and not (self.feed or self.closed):
            with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
                hello = msgspec.json.decode(text_data, type=Hello)
        if not hello:
            await self._end(MALFORMED)
            return
        self._stop_timer()
        language = hello.language if hello.language in dict(settings.LANGUAGES) else "en"
        self.viewer = Viewer(self, self._audience(hello), language)
        try:
            self.feed = Feed.join((await self._admit(hello)).pk, self.viewer)
        except Refusal as refusal:
            await self.turn_away(refusal)

    def _audience(self, hello: Hello) -> Audience:
        if hello.page == "tv":
            return Tv(hello.token)
        headers = dict(self.scope["headers"])
        # Only an Origin proves that one of our pages, and not another site's, sent the cookies.
        is_ours = b"origin" in headers
        if hello.page == "guest":
            return Visitor(self.handshake.guest if is_ours else "")
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin1")) if is_ours else {}
        return Organiser(cookies.get(settings.SESSION_COOKIE_NAME, ""))

    async def _admit(self, hello: Hello) -> Event:
        """Past the limit on wrong codes, a guest's page polls, which knows the event's own."""
        code, address = self.handshake.code, self.handshake.address
        await rates.WRONG_CODES.check(address)
        try:
            event = await on_feed_thread(access.by_code, Event.objects.all(), code)
            if hello.page == "tv":
                screens.require_secret(event, hello.token)
        except (NotFound, Unauthenticated) as refusal:
            await rates.count_guess(address, code if isinstance(refusal, NotFound) else hello.token)
            raise
        # Guesses that were sent together have all passed the first check.
        await rates.WRONG_CODES.check(address)
        return event

    async def turn_away(self, refusal: Refusal) -> None:
        await self._end(4000 + refusal.status)

    async def _end(self, code: int) -> None:
        if not self.closed:
            self._leave()
            await self.close(code)

    async def disconnect(self, code: int) -> None:
        self._stop_timer()
        self._leave()

    def _stop_timer(self) -> None:
        if self.hello_timer:
            self.hello_timer.cancel()

    def _leave(self) -> None:
        self.closed = True
        if self.feed:
            self.feed.viewers.discard(self.viewer)


_application: Any = EventConsumer.as_asgi()
socket_routes: list[Any] = [re_path(r"^ws/events/(?P<code>[^/]+)/?$", _application)]
