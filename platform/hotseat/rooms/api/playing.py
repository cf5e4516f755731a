"""What every seat can do."""

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status

from games.engine import Json
from hotseat.rooms.api import calls
from hotseat.rooms.api.answers import Details, OwnLimits, Snapshot
from hotseat.rooms.api.requests import DetailsChange, LimitsChange, Move
from hotseat.rooms.runtime import rows, store
from hotseat.rooms.signals import guest_forgotten, member_changed
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.table import leaving, moves, profile
from hotseat.rooms.table.access import person, speaker

router = Router(auth=calls.seat_token)


@router.get("/rooms/{code}", response=Snapshot)
async def get_snapshot(request: HttpRequest, code: str) -> HttpResponse:
    room, _ = await calls.read(request, code)
    return calls.snapshot(request, room)


@router.post("/rooms/{code}/actions", response=Snapshot)
async def act(request: HttpRequest, code: str, body: Move) -> HttpResponse:
    """The same `id` again from the same seat changes nothing."""
    presented = calls.pass_of(request)
    room = await calls.change(
        request, code, lambda room, now: moves.act(room, presented, body.id, body.action, now)
    )
    return calls.snapshot(request, room)


@router.get("/rooms/{code}/limits", response=OwnLimits)
async def get_limits(request: HttpRequest, response: HttpResponse, code: str) -> Json:
    response["Cache-Control"] = "no-store"
    return profile.visible_limits(*await calls.read(request, code, person))


@router.put("/rooms/{code}/limits", response=OwnLimits)
async def change_limits(request: HttpRequest, code: str, body: LimitsChange) -> Json:
    """Fields that are left out keep their values."""
    room = await calls.change_as(
        person, request, code, lambda room, me, now: profile.set_limits(room, me, body.given(), now)
    )
    member = person(room, calls.pass_of(request))
    await calls.tell_event(member_changed, room, member)
    return profile.visible_limits(room, member)


@router.get("/rooms/{code}/me", response=Details)
async def get_details(request: HttpRequest, code: str) -> Member:
    _, member = await calls.read(request, code, person)
    return member


@router.put("/rooms/{code}/me", response=Details)
async def change_details(request: HttpRequest, code: str, body: DetailsChange) -> Member:
    room = await calls.change_as(
        person, request, code, lambda room, me, now: profile.set_details(room, me, body.given())
    )
    member = person(room, calls.pass_of(request))
    await calls.tell_event(member_changed, room, member)
    return member


@router.delete("/rooms/{code}/me", response={204: None})
async def leave(request: HttpRequest, code: str, forget: bool = False) -> Status[None]:
    """With `forget`, the caller's name, sex, prize and limits are erased at once."""
    _, member = await calls.read(request, code)

    def go(room: AnyRoom, me: Member, now: float) -> AnyRoom:
        return leaving.forget(room, me, now) if forget else leaving.depart(room, me, "left", now)

    room = await calls.change_as(speaker, request, code, go)
    if forget:
        await guest_forgotten.asend(Member, room=room, member=member)
        await store.on_writer(rows.scrub)
    return Status(204, None)
