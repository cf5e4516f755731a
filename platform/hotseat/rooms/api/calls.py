"""From a request to the one command path, and back to a snapshot."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from games.refusals import Malformed, Unauthenticated
from hotseat.http import idempotency
from hotseat.http.addresses import client_address
from hotseat.http.bodies import limit_body
from hotseat.http.credentials import BearerAuth, bearer_token, require_csrf
from hotseat.rooms import rates
from hotseat.rooms.codes import seat_cookie
from hotseat.rooms.frames import MAX_FRAME_SIZE
from hotseat.rooms.runtime.hub import hub
from hotseat.rooms.snapshots import Snapshots
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions.access import Credential, require_director, require_host, speaker
from hotseat.rooms.transitions.receipts import once, receipt_for
from hotseat.rooms.transitions.timer import Transition


class SeatToken(BearerAuth):
    """Only finds the token. The room checks it, under its lock."""

    def __init__(self, max_body: int = MAX_FRAME_SIZE) -> None:
        super().__init__()
        self.is_async = True
        self.max_body = max_body

    async def __call__(self, request: HttpRequest) -> Credential:
        limit_body(request, self.max_body)
        token = bearer_token(request)
        if token is None and request.resolver_match:
            token = request.COOKIES.get(seat_cookie(request.resolver_match.kwargs["code"].upper()))
            if token:
                require_csrf(request)
        if not token:
            raise Unauthenticated(
                "unauthenticated", "You have no seat in this room. Join it first."
            )
        presented = Credential.of(token, _seat_header(request))
        rate = rates.SEAT_READS if request.method == "GET" else rates.SEAT_REQUESTS
        await rate.spend(presented.digest)
        return presented


def _seat_header(request: HttpRequest) -> int | None:
    seat = request.headers.get("X-Seat")
    if seat is not None and not (seat.isdecimal() and len(seat) < 8):
        raise Malformed("malformed", "X-Seat must be a seat's number.")
    return None if seat is None else int(seat)


seat_token = SeatToken()


def credential_of(request: HttpRequest) -> Credential:
    presented: Credential = request.auth  # type: ignore[attr-defined]
    return presented


def _counting_guesses(request: HttpRequest, code: str) -> AbstractAsyncContextManager[None]:
    presented = getattr(request, "auth", None)
    token = presented.token if isinstance(presented, Credential) else ""
    return rates.counting_guesses(client_address(request), code, token)


async def create(request: HttpRequest, game: str, initialise: Transition) -> AnyRoom:
    return await hub().create(game, initialise, idempotency.secret(request, "room"))


async def change(request: HttpRequest, code: str, transition: Transition) -> AnyRoom:
    if idempotency.has_key(request):
        transition = once(receipt_for(idempotency.secret(request, "receipt")), transition)
    async with _counting_guesses(request, code):
        return await hub().change(code, transition)


async def read(
    request: HttpRequest, code: str, who: Callable[[AnyRoom, Credential], Member] = speaker
) -> tuple[AnyRoom, Member]:
    async with _counting_guesses(request, code):
        room = await hub().read(code, lambda room: who(room, credential_of(request)))
    return room, who(room, credential_of(request))


async def change_as(
    who: Callable[[AnyRoom, Credential], Member],
    request: HttpRequest,
    code: str,
    act: Callable[[AnyRoom, Member, float], AnyRoom],
) -> AnyRoom:
    return await change(
        request, code, lambda room, now: act(room, who(room, credential_of(request)), now)
    )


async def as_host(request: HttpRequest, code: str, transition: Transition) -> HttpResponse:
    room = await change_as(require_host, request, code, lambda room, _, now: transition(room, now))
    return snapshot(request, room)


async def as_director(request: HttpRequest, code: str, transition: Transition) -> HttpResponse:
    """For what an event's organiser can keep to themselves."""
    room = await change_as(
        require_director, request, code, lambda room, _, now: transition(room, now)
    )
    return snapshot(request, room)


async def tell_event(signal: Signal, room: AnyRoom, member: Member) -> None:
    if room.event:
        await signal.asend(Member, room=room, member=member)


def snapshot(request: HttpRequest, room: AnyRoom) -> HttpResponse:
    body = Snapshots(room).json_for(speaker(room, credential_of(request)))
    return HttpResponse(body, "application/json", headers={"Cache-Control": "no-store"})
