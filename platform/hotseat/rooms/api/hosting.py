"""The host's controls."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from hotseat.rooms.api import calls
from hotseat.rooms.api.requests import Correction, Lock, OneSeat
from hotseat.rooms.api.responses import Bans, Barred, Snapshot
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import devices, hosting, leaving
from hotseat.rooms.transitions.access import companions, holder, require_host

router = Router(auth=calls.seat_token)


@router.post("/rooms/{code}/pause", response=Snapshot)
async def pause(request: HttpRequest, code: str) -> HttpResponse:
    return await calls.as_host(request, code, hosting.pause)


@router.post("/rooms/{code}/resume", response=Snapshot)
async def resume(request: HttpRequest, code: str) -> HttpResponse:
    return await calls.as_host(request, code, hosting.resume)


@router.post("/rooms/{code}/end", response=Snapshot)
async def end(request: HttpRequest, code: str) -> HttpResponse:
    return await calls.as_director(request, code, hosting.end)


@router.post("/rooms/{code}/skip", response=Snapshot)
async def skip(request: HttpRequest, code: str, body: OneSeat) -> HttpResponse:
    """Go on without an awaited player. That never counts as their yes."""
    return await calls.as_host(request, code, lambda room, now: hosting.skip(room, body.seat, now))


@router.post("/rooms/{code}/corrections", response=Snapshot)
async def correct_score(request: HttpRequest, code: str, body: Correction) -> HttpResponse:
    return await calls.as_director(
        request, code, lambda room, now: hosting.correct_score(room, body.seat, body.points)
    )


@router.post("/rooms/{code}/lock", response=Snapshot)
async def lock(request: HttpRequest, code: str, body: Lock) -> HttpResponse:
    return await calls.as_host(request, code, lambda room, now: hosting.lock(room, body.locked))


@router.post("/rooms/{code}/host", response=Snapshot)
async def hand_over(request: HttpRequest, code: str, body: OneSeat) -> HttpResponse:
    return await calls.as_host(request, code, lambda room, now: hosting.hand_over(room, body.seat))


@router.delete("/rooms/{code}/seats/{seat}", response={204: None})
async def vacate_seat(request: HttpRequest, code: str, seat: int, ban: bool = False) -> None:
    """Leave one's own seat, or as host remove somebody from theirs."""

    def vacate(room: AnyRoom, me: Member, now: float) -> AnyRoom:
        if any(own.seat == seat for own in (me, *companions(room, me))):
            return leaving.depart(room, room.at_seat(seat), "left", now)
        require_host(room, calls.credential_of(request))
        return leaving.remove(room, room.at_seat(seat), ban, now)

    await calls.change_as(holder, request, code, vacate)


@router.delete("/rooms/{code}/watchers/{id}", response={204: None})
async def remove_watcher(request: HttpRequest, code: str, id: int, ban: bool = False) -> None:
    """This also revokes a TV's link."""

    def remove(room: AnyRoom, host: Member, now: float) -> AnyRoom:
        return leaving.remove(room, devices.watcher(room, id), ban, now)

    await calls.change_as(require_host, request, code, remove)


@router.get("/rooms/{code}/bans", response=Bans)
async def list_bans(request: HttpRequest, code: str) -> Bans:
    room, _ = await calls.read(request, code, require_host)
    return Bans(items=[Barred(id=ban.id, name=ban.name) for ban in room.bans], count=len(room.bans))


@router.delete("/rooms/{code}/bans/{id}", response={204: None})
async def unban(request: HttpRequest, code: str, id: int) -> None:
    await calls.as_host(request, code, lambda room, now: leaving.unban(room, id))
