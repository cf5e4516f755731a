"""The only way into rooms from the layers above.

The functions block, and must run outside any transaction, since a room commits on a connection
of its own. Each does nothing, and gives None, if the room is gone or damaged.
"""

import asyncio
import time
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any, Literal

from asgiref.sync import async_to_sync
from django.db.models import QuerySet
from django.http import HttpRequest
from msgspec.structs import replace

from games.refusals import NotFound, Refusal
from games.registry import ENGINES
from hotseat.http.addresses import client_address
from hotseat.rooms import hooks, rates, signals
from hotseat.rooms.api import calls
from hotseat.rooms.api.arriving import describe_door
from hotseat.rooms.api.browsers import with_guest_cookie
from hotseat.rooms.api.requests import Body, Change, Device, Name, Seats, Sets, Word
from hotseat.rooms.api.responses import Door, Link, ScreenTicket, Snapshot, Ticket
from hotseat.rooms.api.tickets import check_guesses, count_arrival
from hotseat.rooms.arrangements import choose, first_arrangement
from hotseat.rooms.codes import (
    GUEST_COOKIE,
    SEAT_COOKIE_PREFIX,
    clean_code,
    code_of,
    digest,
    new_code,
    new_token,
    no_such_room,
    screen_secret_from,
    screen_token,
    seat_cookie,
)
from hotseat.rooms.frames import MAX_FRAME_SIZE
from hotseat.rooms.handshake import read_handshake
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.names import MAX_NAME_LENGTH, clean_name, name_key
from hotseat.rooms.runtime.hub import Hub, Job, hub
from hotseat.rooms.runtime.rows import (
    RoomReader,
    damaged_codes,
    delete_room,
    mentioning,
    read_many,
    scrub,
    scrub_owed,
)
from hotseat.rooms.state import (
    AnyRoom,
    Arrangement,
    Member,
    OwnCard,
    Placing,
    Presence,
    Room,
    SetChoice,
    bump_version,
    with_member,
)
from hotseat.rooms.transitions import (
    devices,
    forgetting,
    guests,
    hosting,
    lobby,
    organising,
    records,
    rounds,
)
from hotseat.rooms.transitions.access import (
    Credential,
    companions,
    holder,
    person,
    require_director,
    require_host,
    require_seat,
    speaker,
)
from hotseat.rooms.transitions.devices import CARRY_SECONDS, spent_carry_link
from hotseat.rooms.transitions.forgetting import places_of
from hotseat.rooms.transitions.guests import SeatRequest, can_return, is_at, place_of
from hotseat.rooms.transitions.parties import make_ready, players
from hotseat.rooms.transitions.presence import device_of
from hotseat.rooms.transitions.seating import Arrival, can_sit, name_taken, require_lobby
from hotseat.rooms.transitions.timer import Transition

# Beside the functions below: the types, the pure questions, and the tools for routes.
__all__ = [  # noqa: RUF022
    "CARRY_SECONDS", "Link", "spent_carry_link",
    "AnyRoom", "Arrangement", "Arrival", "Member", "Placing", "Presence", "Room", "SeatRequest",
    "SetChoice", "can_return", "can_sit", "companions", "device_of", "is_at", "make_ready",
    "place_of", "places_of", "bump_version", "with_member", "hooks", "signals", "choose",
    "first_arrangement", "damaged_codes", "players", "OwnCard", "Snapshot", "require_director",
    "require_host", "require_lobby", "RoomReader", "read_handshake",
    "delete_room", "mentioning", "read_many", "scrub", "Credential", "holder", "person",
    "MAX_NAME_LENGTH",
    "require_seat", "speaker", "clean_name", "name_key", "name_taken", "GUEST_COOKIE",
    "SEAT_COOKIE_PREFIX", "clean_code", "digest", "new_code", "screen_secret_from",
    "seat_cookie", "Body", "Change", "Device", "Name", "ScreenTicket", "Seats", "Sets",
    "Ticket", "Word", "MAX_FRAME_SIZE", "calls", "count_arrival", "rates", "with_guest_cookie",
]  # fmt: skip

LIVE_SECONDS = 3600
Control = Literal["pause", "resume", "end", "rematch"]
CONTROLS: dict[str, Transition] = {
    "pause": hosting.pause,
    "resume": hosting.resume,
    "end": hosting.end,
    "rematch": lobby.rematch,
}


async def _change(code: str, transition: Transition, by_person: bool) -> AnyRoom | None:
    try:
        return await hub().change(code, transition, by_person=by_person)
    except NotFound as refusal:
        if refusal.code not in ("unknown_room", "damaged_room"):
            raise
    return None


def change(code: str | None, transition: Transition) -> AnyRoom | None:
    return async_to_sync(_change)(code, transition, True) if code else None


@async_to_sync
async def maintain(codes: Sequence[str], transition: Transition) -> None:
    """A change that no guest made, so it does not put off the rooms' purge."""
    await asyncio.gather(*(_change(code, transition, False) for code in codes))


def run_in_background(job: Job) -> None:
    """From any thread: have the serving process run this, unless it is running already."""
    serving = Hub.serving
    if serving and not serving.loop.is_closed():
        serving.loop.call_soon_threadsafe(serving.ensure_running, job)


def can_save() -> bool:
    return Hub.serving is not None and Hub.serving.can_save()


def scrub_soon() -> None:
    scrub_owed.set()


def all_codes() -> QuerySet[StoredRoom, Any]:
    return StoredRoom.objects.values_list("code", flat=True)


def live_codes(codes: Iterable[str]) -> list[str]:
    """Those of the rooms where people are playing, or about to."""
    recent = all_codes().filter(pk__in=codes, active_at__gt=time.time() - LIVE_SECONDS)
    return [room.code for room in read_many(recent) if room.status != "finished"]


@async_to_sync
async def game_of(request: HttpRequest, code: str) -> str:
    """This tells which codes exist, so it shares the API's allowance of wrong guesses."""
    await check_guesses(request, code)
    async with rates.counting_guesses(client_address(request), code):
        game = await StoredRoom.objects.filter(code=code).values_list("game", flat=True).afirst()
        if game is None or game not in ENGINES:
            raise no_such_room()
    return game


def door_for_stranger(request: HttpRequest, code: str) -> Door | None:
    """None for a browser that may have a place in the room, or has had one."""
    if seat_cookie(code) in request.COOKIES:
        return None
    for room in read_many([code]):
        door = describe_door(request, room)
        if not (door.left_as or door.can_forget or door.event):
            return door
    return None


def room_of_token(token: str) -> AnyRoom | None:
    with suppress(Refusal):
        for room in read_many([code_of(token)]):
            holder(room, Credential.of(token))
            return room
    return None


@async_to_sync
async def open_room(
    game: str, arrangement: Arrangement, event: str, announcement: str, organiser_runs: bool
) -> str:
    def initialise(room: AnyRoom, now: float) -> AnyRoom:
        room = replace(room, event=event, arrangement=arrangement, laid=arrangement)
        room = organising.set_organiser_runs(room, organiser_runs)
        return hosting.announce(room, announcement) if announcement else room

    return (await hub().create(game, initialise)).code


def seat_guest(
    code: str | None,
    request: SeatRequest,
    brought: Sequence[SeatRequest],
    arrangement: Arrangement,
    cookies: Mapping[str, str],
) -> Ticket | None:
    """Seat a guest and those on their phone. A room that its party has left gets `arrangement`."""
    guest, token = request.arrival.guest, ""

    def arrive(room: AnyRoom, now: float) -> AnyRoom:
        nonlocal token
        # Keeping the token leaves the guest's other tabs connected.
        member, token = place_of(room, guest), cookies.get(seat_cookie(room.code), "")
        if not member or member.token != digest(token):
            token = new_token(room.code)
        if not is_at(room, guest):
            room = make_ready(room, arrangement, now)
        arrival = replace(request.arrival, token=digest(token))
        room = guests.arrive(room, replace(request, arrival=arrival), now)
        for companion in brought:
            room = guests.bring(room, guest, companion, now)
        return room

    room = change(code, arrive)
    return _ticket(room, token) if room else None


def unseat_guest(code: str, guest: str) -> None:
    change(code, lambda room, now: guests.leave(room, guest, now))


def delete_damaged(codes: Iterable[str], guest: str) -> None:
    """Nobody can be erased from a damaged room, so one that holds this guest goes whole."""
    for code in damaged_codes(codes, mentioning=guest):
        delete_room(code)


def forget_guest(code: str, guest: str) -> AnyRoom | None:
    return change(code, lambda room, now: forgetting.forget(room, {guest}, now))


def drop_results(codes: Sequence[str], keys: Set[str]) -> None:
    maintain(codes, lambda room, now: records.without(room, keys))


def rename_guest(code: str, guest: str, name: str) -> None:
    change(code, lambda room, now: records.with_name(room, guest, name))


def carry_guest(code: str, old: str, new: str) -> Ticket | None:
    """The guest's place here moves to their new browser."""
    token = new_token(code)

    def move(room: AnyRoom, now: float) -> AnyRoom:
        member = devices.own_place(room, old)
        return devices.carry(room, member, digest(token), new, now) if member else room

    room = change(code, move)
    has_moved = room and any(member.token == digest(token) for member in room.members)
    return _ticket(room, token) if room and has_moved else None


def rekey_guest(code: str, old: str, new: str) -> None:
    change(code, lambda room, now: guests.rekey(room, old, new))


def control(code: str | None, name: str) -> AnyRoom | None:
    return change(code, CONTROLS[name])


def announce(code: str, text: str) -> None:
    change(code, lambda room, now: hosting.announce(room, text))


def rearrange(code: str | None, arrangement: Arrangement) -> None:
    change(code, lambda room, now: organising.rearrange(room, arrangement))


def set_organiser_runs(code: str, runs: bool) -> None:
    change(code, lambda room, now: organising.set_organiser_runs(room, runs))


def prepare_round(
    code: str | None, number: int, guests: Set[str], arrangement: Arrangement
) -> AnyRoom | None:
    return change(code, lambda room, now: rounds.prepare(room, number, guests, arrangement, now))


def start_round(code: str, number: int, content: Any, ends_at: float | None) -> None:
    change(code, lambda room, now: rounds.start(room, number, content, ends_at, now))


def vacate(code: str | None) -> AnyRoom | None:
    return change(code, rounds.vacate)


def close_round(code: str) -> None:
    change(code, rounds.close)


def take_over(code: str | None, guest: str, adult: bool, arrangement: Arrangement) -> Ticket | None:
    """A token with the host's controls. It opens nobody's secrets."""
    token = new_token(code or "")
    room = change(
        code,
        lambda room, now: organising.take_over(room, guest, digest(token), adult, arrangement, now),
    )
    return _ticket(room, token) if room else None


def dismiss_organisers(code: str) -> None:
    change(code, organising.dismiss_stewards)


def leave_event(code: str) -> None:
    change(code, organising.leave_event)


def connect_screen(code: str | None, secret: str, hide_text: bool) -> ScreenTicket | None:
    """An organiser's TV. All screens with this secret share one place."""
    token = screen_token(code or "", secret)
    room = change(code, lambda room, now: organising.connect_screen(room, digest(token), hide_text))
    return ScreenTicket(url=f"/tv/{code}#{secret}", token=token) if room else None


def switch_screens(code: str | None, hide_text: bool) -> None:
    change(code, lambda room, now: organising.switch_screens(room, hide_text))


def close_screens(code: str | None) -> AnyRoom | None:
    return change(code, organising.close_screens)


def _ticket(room: AnyRoom, token: str) -> Ticket:
    return Ticket(code=room.code, seat=holder(room, Credential.of(token)).seat, token=token)
