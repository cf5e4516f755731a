"""Opening a room and joining one: the routes that need no seat."""

import time

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace
from ninja import Router, Status

from games.refusals import Forbidden, Malformed, NotFound
from games.registry import ENGINES, engine_for
from hotseat.api.credentials import find_account
from hotseat.ops.addresses import client_address
from hotseat.rooms import content, rates
from hotseat.rooms.api import calls
from hotseat.rooms.api.answers import Door, Ticket
from hotseat.rooms.api.requests import Named, NewRoom, NewSeat, Return
from hotseat.rooms.api.tickets import Newcomer, open_door
from hotseat.rooms.codes import digest
from hotseat.rooms.origins import check_origin
from hotseat.rooms.runtime.hub import hub
from hotseat.rooms.signals import member_arrived
from hotseat.rooms.state import AnyRoom
from hotseat.rooms.table import devices, seating
from hotseat.rooms.table.access import Pass, holder

router = Router(auth=open_door)


@router.post("/rooms", response={201: Ticket})
async def create_room(
    request: HttpRequest, response: HttpResponse, body: NewRoom
) -> Status[Ticket]:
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
    arrangement = await sync_to_async(content.first_arrangement)(engine, body.given(), account)

    def furnish(room: AnyRoom, now: float) -> AnyRoom:
        room = seating.join(replace(room, arrangement=arrangement), newcomer.arrival(room), now)
        for strength in body.bots:
            room = seating.add_bot(room, strength, now)
        return room

    return Status(201, newcomer.ticket(await hub().create(engine.id, furnish), response))


@router.get("/rooms/{code}/door", response=Door)
async def look_at_door(request: HttpRequest, code: str) -> Door:
    """What somebody needs to know before joining."""
    room = await calls.change(request, code, lambda room, now: room)
    return Door(
        game=room.game,
        status=room.status,
        adults_only=room.engine.adults_only,
        locked=room.locked,
        can_sit=seating.can_sit(room, time.time()),
    )


@router.post("/rooms/{code}/seats", response={201: Ticket})
async def join_room(
    request: HttpRequest, response: HttpResponse, code: str, body: NewSeat
) -> Status[Ticket]:
    newcomer = Newcomer(request, body)

    def arrive(room: AnyRoom, now: float) -> AnyRoom:
        if body.watch:
            return seating.watch(room, newcomer.arrival(room), body.next_game)
        return seating.join(room, newcomer.arrival(room), now)

    room = await calls.change(request, code, arrive)
    await calls.tell_event(member_arrived, room, holder(room, Pass.of(newcomer.token)))
    return Status(201, newcomer.ticket(room, response))


@router.post("/rooms/{code}/claims", response={202: Ticket})
async def claim_seat(
    request: HttpRequest, response: HttpResponse, code: str, body: Named
) -> Status[Ticket]:
    """Ask for a seat from a new device. The token works once the host approves."""
    newcomer = Newcomer(request, body)
    room = await calls.change(
        request, code, lambda room, now: devices.claim(room, newcomer.arrival(room))
    )
    return Status(202, newcomer.ticket(room, response))


@router.post("/rooms/{code}/return", response=Ticket)
async def return_to_seat(
    request: HttpRequest, response: HttpResponse, code: str, body: Return
) -> Ticket:
    """Take a seat back with the host's one-time link."""
    newcomer = Newcomer(request, body)

    def arrive(room: AnyRoom, now: float) -> AnyRoom:
        return devices.accept_invite(room, digest(body.secret), newcomer.arrival(room), now)

    room = await calls.change(request, code, arrive)
    await calls.tell_event(member_arrived, room, holder(room, Pass.of(newcomer.token)))
    return newcomer.ticket(room, response)


@router.post("/origin", response={204: None})
async def check_page_origin(request: HttpRequest) -> Status[None]:
    """Whether this page may open sockets. A refused handshake cannot tell a browser why."""
    check_origin(request.headers.get("Origin"), request.headers.get("Host", ""))
    return Status(204, None)
