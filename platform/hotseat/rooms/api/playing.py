"""What every seat can do."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace
from ninja import Router

from games.refusals import NotFound
from hotseat.http.credentials import bearer_token
from hotseat.rooms import hooks
from hotseat.rooms.api import calls
from hotseat.rooms.api.browsers import browser_of
from hotseat.rooms.api.requests import DetailsChange, Move
from hotseat.rooms.api.responses import Details, Snapshot
from hotseat.rooms.codes import clean_code, is_screen_token
from hotseat.rooms.names import clean_name
from hotseat.rooms.runtime import remains, rows, store
from hotseat.rooms.signals import (
    guest_forgotten,
    leaving_damaged_room,
    member_changed,
    member_renamed,
)
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import devices, forgetting, leaving, moves, seating
from hotseat.rooms.transitions.access import Credential, person, speaker

router = Router(auth=calls.seat_token)


@router.get("/rooms/{code}", response=Snapshot)
async def get_snapshot(request: HttpRequest, code: str) -> HttpResponse:
    room, _ = await calls.read(request, code)
    return calls.snapshot(request, room)


@router.post("/rooms/{code}/actions", response=Snapshot)
async def act(request: HttpRequest, code: str, body: Move) -> HttpResponse:
    """The same `id` again from the same seat changes nothing."""
    presented = calls.credential_of(request)
    room = await calls.change(
        request, code, lambda room, now: moves.act(room, presented, body.id, body.action, now)
    )
    return calls.snapshot(request, room)


@router.get("/rooms/{code}/me", response=Details)
async def get_details(request: HttpRequest, code: str) -> Member:
    _, member = await calls.read(request, code, person)
    return member


@router.put("/rooms/{code}/me", response=Details)
async def change_details(request: HttpRequest, code: str, body: DetailsChange) -> Member:
    """Fields that are left out keep their values. A player changes them between games."""
    details = body.given()
    next_game = details.pop("next_game", None)
    name = clean_name(details.pop("name")) if "name" in details else None
    if name:
        room, member = await calls.read(request, code, person)
        await sync_to_async(hooks.event.check_name)(room, replace(member, name=name))

    def change(room: AnyRoom, me: Member, now: float) -> AnyRoom:
        if name:
            room = seating.rename(room, me, name)
        if next_game is not None:
            room = seating.wait_for_seat(room, me, next_game)
        return seating.set_profile(room, me, details) if details else room

    room = await calls.change_as(person, request, code, change)
    member = person(room, calls.credential_of(request))
    await calls.tell_event(member_changed, room, member)
    if name:
        await calls.tell_event(member_renamed, room, member)
    return member


@router.delete("/rooms/{code}/me", response={204: None})
async def leave(request: HttpRequest, code: str, forget: bool = False) -> None:
    """With `forget`, all that the caller said of themselves is erased at once.

    That still works with the token of somebody who has left or was removed. A device that waits
    for the host withdraws its claim.
    """
    presented = calls.credential_of(request)
    browser = "" if bearer_token(request) else browser_of(request)
    erased: list[Member] = []

    def go(room: AnyRoom, now: float) -> AnyRoom:
        erased.clear()
        withdrawn = devices.withdraw_claim(room, presented.digest)
        has_left = forgetting.left_from(room, presented.digest, browser)
        if withdrawn is not room and not (forget and has_left):
            return withdrawn
        guests = forgetting.asked_for(room, presented, browser) if forget else set()
        if guests or (forget and has_left):
            erased.extend(forgetting.places_of(room, guests))
            return forgetting.forget(withdrawn, guests, now)
        return leaving.depart(room, speaker(room, presented), "left", now)

    try:
        room = await calls.change(request, code, go)
    except NotFound as refusal:
        is_damaged = refusal.code == "damaged_room"
        if forget and is_damaged and await _delete_damaged(clean_code(code), presented, browser):
            return
        raise
    for member in erased:
        await guest_forgotten.asend(Member, room=room, member=member)
    if erased:
        await store.on_writer(rows.scrub)


async def _delete_damaged(code: str, presented: Credential, browser: str) -> bool:
    """Nobody can be erased from a damaged room, so it goes whole if the caller had a place."""
    if is_screen_token(presented.token):
        return False
    if not (guests := await store.on_reader(remains.guests_with, code, presented.digest, browser)):
        return False
    for guest in guests - {""}:
        await leaving_damaged_room.asend(Member, code=code, guest=guest)
    await store.on_writer(rows.delete_room, code)
    await store.on_writer(rows.scrub)
    return True
