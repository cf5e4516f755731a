"""Handing a new device its token."""

from django.http import HttpRequest, HttpResponse

from games.refusals import TooFast
from hotseat.http import idempotency
from hotseat.http.addresses import client_address
from hotseat.http.bodies import limit_body
from hotseat.http.credentials import bearer_token, require_csrf, set_cookie
from hotseat.rooms import rates
from hotseat.rooms.api.requests import Device, Named
from hotseat.rooms.api.responses import Ticket
from hotseat.rooms.codes import GUEST_COOKIE, digest, is_screen_token, new_token, seat_cookie
from hotseat.rooms.frames import MAX_FRAME_SIZE
from hotseat.rooms.names import clean_name
from hotseat.rooms.runtime import rows, store
from hotseat.rooms.state import AnyRoom, Leaver, Member
from hotseat.rooms.transitions.seating import Arrival


async def check_guesses(request: HttpRequest, code: str) -> None:
    """Whoever has a place in this room, or had one, is not guessing its code."""
    try:
        await rates.WRONG_CODES.check(client_address(request))
    except TooFast:
        found = await store.on_reader(rows.read_many, [code.upper()] if code.isalnum() else [])
        places: list[Member | Leaver] = []
        for room in found:
            places += [*room.members, *room.leavers]
        token = request.COOKIES.get(seat_cookie(code.upper())) or bearer_token(request) or ""
        guest = digest(request.COOKIES.get(GUEST_COOKIE, ""))
        held = "-" if is_screen_token(token) else digest(token)
        if not any(place.token == held or place.guest == guest for place in places):
            raise


async def open_door(request: HttpRequest) -> bool:
    """Guards the routes that need no token."""
    if request.resolver_match and (code := request.resolver_match.kwargs.get("code")):
        await check_guesses(request, code)
    return await count_arrival(request)


async def count_arrival(request: HttpRequest) -> bool:
    limit_body(request, MAX_FRAME_SIZE)
    if request.method != "GET":
        await rates.ARRIVALS.spend(client_address(request))
    return True


def arrival_of(body: Device, *, guest: str, token: str = "") -> Arrival:
    profile = body.model_dump(include={"sex", "prize"}, exclude_none=True)
    name = clean_name(body.name) if isinstance(body, Named) else ""
    return Arrival(name=name, guest=guest, token=token, adult=body.adult, profile=profile)


class Newcomer:
    """A device that is about to get a token."""

    def __init__(self, request: HttpRequest, body: Device) -> None:
        if body.cookie:
            require_csrf(request)
        self.body = body
        known = request.COOKIES.get(GUEST_COOKIE) if body.cookie else None
        self.guest = known or idempotency.secret(request, "guest")
        self._secret = idempotency.secret(request, "token")
        route = request.resolver_match.kwargs if request.resolver_match else {}
        self.token = new_token(route.get("code", "").strip().upper(), self._secret)

    def arrival(self, room: AnyRoom) -> Arrival:
        self.token = new_token(room.code, self._secret)
        return arrival_of(self.body, guest=digest(self.guest), token=digest(self.token))

    def ticket(self, room: AnyRoom, response: HttpResponse) -> Ticket:
        seat = next((m.seat for m in room.members if m.token == digest(self.token)), None)
        response["Cache-Control"] = "no-store"
        if not self.body.cookie:
            return Ticket(code=room.code, seat=seat, token=self.token)
        set_cookie(response, GUEST_COOKIE, self.guest)
        set_cookie(response, seat_cookie(room.code), self.token)
        return Ticket(code=room.code, seat=seat, token=None)
