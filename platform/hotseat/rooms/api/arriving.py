"""Opening a room and joining one: the routes that need no seat."""

import time
from collections.abc import Callable

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace
from ninja import Router

from games.refusals import Forbidden, Malformed, NotFound
from games.registry import ENGINES, engine_for
from hotseat.accounts.credentials import find_account
from hotseat.http.addresses import client_address
from hotseat.rooms import arrangements, hooks, rates
from hotseat.rooms.api import calls
from hotseat.rooms.api.browsers import browser_of
from hotseat.rooms.api.requests import Named, NewRoom, NewSeat, Return
from hotseat.rooms.api.responses import Door, Ticket
from hotseat.rooms.api.tickets import Newcomer, open_door
from hotseat.rooms.codes import digest, seat_cookie
from hotseat.rooms.origins import check_origin
from hotseat.rooms.runtime.hub import hub
from hotseat.rooms.signals import member_arrived
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import devices, forgetting, seating
from hotseat.rooms.transitions.access import Credential, holder

router = Router(auth=open_door)


@router.post("/rooms", response={201: Ticket})
async def create_room(request: HttpRequest, response: HttpResponse, body: NewRoom) -> Ticket:
    """The creator hosts. An account's token opens that account's own decks and presets."""
    account = await find_account(request)
    if settings.ROOMS_NEED_ORGANISER and not (account and account.can_organise):
        raise Forbidden("organisers_only", "On this server only organisers open rooms.")
    await rates.NEW_ROOMS.spend(f"account {account.pk}" if account else client_address(request))
    try:
        engine = engine_for(body.game)
    except NotFound:
        raise Malformed(
            "unknown_game", "The game is one of: %(all)s.", all=", ".join(ENGINES)
        ) from None
    newcomer = Newcomer(request, body)
    arrangement = await sync_to_async(arrangements.first_arrangement)(engine, body.given(), account)

    def initialise(room: AnyRoom, now: float) -> AnyRoom:
        room = seating.join(replace(room, arrangement=arrangement), newcomer.arrival(room), now)
        for strength in body.bots:
            room = seating.add_bot(room, strength, now)
        return room

    return newcomer.ticket(await calls.create(request, engine.id, initialise), response)


@router.get("/rooms/{code}/door", response=Door)
async def look_at_door(request: HttpRequest, response: HttpResponse, code: str) -> Door:
    """What somebody needs to know before joining."""
    room = await calls.change(request, code, lambda room, now: room)
    response["Cache-Control"] = "no-store"
    return await sync_to_async(describe_door)(request, room)


def describe_door(request: HttpRequest, room: AnyRoom) -> Door:
    browser = browser_of(request)
    left = devices.seat_left_by(room, browser) if browser else None
    gone = forgetting.left_from(room, digest(_seat_cookie(request, room)), browser)
    is_here = browser and devices.own_place(room, browser)
    return Door(
        game=room.game,
        status=room.status,
        adults_only=room.engine.adults_only,
        locked=room.locked,
        can_sit=seating.can_sit(room, time.time()),
        profile=list(hooks.content.profile(room)),
        left_as=left.name if left else None,
        can_forget=not is_here and any(leaver.guest for leaver in gone),
        event=room.event if gone else None,
    )


@router.post("/rooms/{code}/seats", response={201: Ticket})
async def join_room(
    request: HttpRequest, response: HttpResponse, code: str, body: NewSeat
) -> Ticket:
    """With `cookie`, a browser gets back the place that it has, or left under this name."""
    newcomer = Newcomer(request, body)
    async with rates.counting_guesses(client_address(request), code):
        room = await hub().read(code)
    if room.event:
        arrival = newcomer.arrival(room)
        member = Member(id=-1, name=arrival.name, guest=arrival.guest)
        await sync_to_async(hooks.event.check_arrival)(room, member, not body.watch)

    def enter(room: AnyRoom, arrival: seating.Arrival, now: float) -> AnyRoom:
        return devices.enter(room, arrival, body.watch, body.next_game, now)

    room = await _let_in(request, code, newcomer, enter)
    return newcomer.ticket(room, response)


@router.post("/rooms/{code}/claims", response={202: Ticket})
async def claim_seat(
    request: HttpRequest, response: HttpResponse, code: str, body: Named
) -> Ticket:
    """Ask for a seat from a new device. The token works once the host approves."""
    newcomer = Newcomer(request, body)
    room = await calls.change(
        request, code, lambda room, now: devices.claim(room, newcomer.arrival(room))
    )
    return newcomer.ticket(room, response)


@router.post("/rooms/{code}/return", response=Ticket)
async def return_to_seat(
    request: HttpRequest, response: HttpResponse, code: str, body: Return
) -> Ticket:
    """Take a seat back with the host's one-time link."""
    newcomer = Newcomer(request, body)

    def enter(room: AnyRoom, arrival: seating.Arrival, now: float) -> AnyRoom:
        return devices.accept_invite(room, digest(body.secret), arrival, now)

    room = await _let_in(request, code, newcomer, enter)
    return newcomer.ticket(room, response)


@router.post("/rooms/{code}/carry", response=Ticket)
async def follow_carry_link(
    request: HttpRequest, response: HttpResponse, code: str, body: Return
) -> Ticket:
    """Take one's place over with the link from one's old browser, whose token then dies."""
    newcomer = Newcomer(request, body)

    def enter(room: AnyRoom, arrival: seating.Arrival, now: float) -> AnyRoom:
        return devices.accept_carry(room, digest(body.secret), arrival, now)

    room = await _let_in(request, code, newcomer, enter)
    return newcomer.ticket(room, response)


@router.post("/origin", response={204: None})
async def check_page_origin(request: HttpRequest) -> None:
    """Whether this page may open sockets. A refused handshake cannot tell a browser why."""
    check_origin(request.headers.get("Origin"), request.headers.get("Host", ""))


def _seat_cookie(request: HttpRequest, room: AnyRoom) -> str:
    return request.COOKIES.get(seat_cookie(room.code), "")


async def _let_in(
    request: HttpRequest,
    code: str,
    newcomer: Newcomer,
    enter: Callable[[AnyRoom, seating.Arrival, float], AnyRoom],
) -> AnyRoom:
    def keep_token(room: AnyRoom) -> None:
        """A browser that has a place keeps its token, so that its other tabs stay connected."""
        own, held = devices.own_place(room, digest(newcomer.guest)), _seat_cookie(request, room)
        if own and own.token == digest(held):
            newcomer.token = held

    def arrive(room: AnyRoom, now: float) -> AnyRoom:
        arrival = newcomer.arrival(room)
        keep_token(room)
        return enter(room, replace(arrival, token=digest(newcomer.token)), now)

    room = await calls.change(request, code, arrive)
    # A repeated request skips the change.
    keep_token(room)
    await calls.tell_event(member_arrived, room, holder(room, Credential.of(newcomer.token)))
    return room
