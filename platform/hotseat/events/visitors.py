"""Whoever comes with an event's code: which event, and which guest."""

import secrets

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse

from games.refusals import NotFound
from hotseat.events import access
from hotseat.events.board import Evening
from hotseat.events.door import EventDoor, door_of
from hotseat.events.guests import find
from hotseat.events.models import Event
from hotseat.http import idempotency
from hotseat.http.addresses import client_address
from hotseat.http.credentials import bearer_token, require_csrf, set_cookie
from hotseat.rooms.service import GUEST_COOKIE, Ticket, digest, open_door, rates, seat_cookie

GUEST_TOKEN_PREFIX = "hsg_"


def let_in(request: HttpRequest) -> bool:
    """The rooms' limits on size, arrivals and wrong codes."""
    return async_to_sync(open_door)(request)


def event_at(request: HttpRequest, code: str) -> Event:
    try:
        return access.by_code(Event.objects.all(), code)
    except NotFound:
        async_to_sync(rates.WRONG_CODES.spend)(client_address(request))
        raise


def guest_secret(request: HttpRequest) -> str | None:
    """A script's guest token, or a browser's cookie."""
    token = bearer_token(request)
    if token is not None:
        return token if token.startswith(GUEST_TOKEN_PREFIX) else None
    if secret := request.COOKIES.get(GUEST_COOKIE):
        require_csrf(request)
    return secret


def new_guest_secret(request: HttpRequest | None = None) -> str:
    secret = idempotency.secret(request, "guest") if request else secrets.token_hex(16)
    return GUEST_TOKEN_PREFIX + secret


def door_for(request: HttpRequest, event: Event) -> EventDoor:
    secret = guest_secret(request)
    return door_of(Evening.of(event), find(event, digest(secret)) if secret else None)


def set_cookies(response: HttpResponse, secret: str, ticket: Ticket) -> None:
    set_cookie(response, GUEST_COOKIE, secret)
    set_cookie(response, seat_cookie(ticket.code), str(ticket.token))
