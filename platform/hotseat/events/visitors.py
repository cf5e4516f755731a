"""Whoever comes with an event's code: which event, and which guest."""

import secrets

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse

from games.refusals import NotFound, TooFast, Unauthenticated
from hotseat.events import access, screens
from hotseat.events.door import EventDoor
from hotseat.events.models import Event, Guest, Table
from hotseat.events.readings import Reading, reading_of
from hotseat.http import idempotency
from hotseat.http.addresses import client_address
from hotseat.http.credentials import bearer_token, require_csrf, set_cookie
from hotseat.rooms.service import GUEST_COOKIE, Ticket, count_arrival, digest, rates, seat_cookie

GUEST_TOKEN_PREFIX = "hsg_"


def let_in(request: HttpRequest) -> bool:
    """The rooms' limits on size, arrivals and wrong codes."""
    try:
        async_to_sync(rates.WRONG_CODES.check)(client_address(request))
    except TooFast:
        # One of this event's guests is not guessing its code.
        code = request.resolver_match.kwargs["code"] if request.resolver_match else ""
        secret = bearer_token(request) or request.COOKIES.get(GUEST_COOKIE, "")
        own = Guest.objects.filter(key=digest(secret)).values_list("event__code", flat=True)
        if code.strip().upper() not in own:
            raise
    return async_to_sync(count_arrival)(request)


def event_at(request: HttpRequest, code: str) -> Event:
    try:
        return access.by_code(Event.objects.all(), code)
    except NotFound:
        async_to_sync(rates.count_guess)(client_address(request), code)
        raise


def require_tv_secret(request: HttpRequest, shown_on_tv: Event | Table) -> None:
    secret, address = bearer_token(request), client_address(request)
    async_to_sync(rates.WRONG_CODES.check)(address)
    try:
        screens.require_secret(shown_on_tv, secret)
    except Unauthenticated:
        async_to_sync(rates.count_guess)(address, secret or "")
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


def guest_in(request: HttpRequest, reading: Reading) -> Guest | None:
    secret = guest_secret(request)
    return reading.evening.guest_with(digest(secret)) if secret else None


def door_for(request: HttpRequest, event: Event) -> EventDoor:
    reading = reading_of(event.pk)
    return reading.doors.of(guest_in(request, reading))


def own_guest(request: HttpRequest, event: Event) -> Guest:
    secret = guest_secret(request)
    if secret and (guest := Guest.objects.filter(event=event, key=digest(secret)).first()):
        return guest
    raise Unauthenticated("unauthenticated", "You have not joined this event.")


def set_cookies(response: HttpResponse, secret: str, ticket: Ticket) -> None:
    set_cookie(response, GUEST_COOKIE, secret)
    set_cookie(response, seat_cookie(ticket.code), str(ticket.token))
