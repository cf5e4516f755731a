"""Letting other devices in: a player's new phone, or a TV."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from hotseat.http import idempotency
from hotseat.http.addresses import join_base_url
from hotseat.rooms.api import calls
from hotseat.rooms.api.requests import ClaimAnswer, ScreenChoice
from hotseat.rooms.api.responses import Link, ScreenLink, Snapshot
from hotseat.rooms.codes import (
    clean_code,
    digest,
    new_token,
    screen_secret_from,
    screen_token,
)
from hotseat.rooms.signals import member_arrived
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.transitions import devices
from hotseat.rooms.transitions.access import Credential, holder, owner, require_host

router = Router(auth=calls.seat_token)


@router.post("/rooms/{code}/claims/{id}", response={204: None})
async def answer_claim(request: HttpRequest, code: str, id: int, body: ClaimAnswer) -> None:
    """On approval the seat's old token stops working, the host's own too."""

    def answer(room: AnyRoom, host: Member, now: float) -> AnyRoom:
        return devices.answer_claim(room, id, body.approve, now)

    before, _ = await calls.read(request, code, require_host)
    room = await calls.change_as(require_host, request, code, answer)
    for claim in before.claims:
        if claim.id == id and body.approve:
            await calls.tell_event(member_arrived, room, room.claimed_by(claim))


@router.post("/rooms/{code}/seats/{seat}/invite", response=Link)
async def invite_back(request: HttpRequest, code: str, seat: int) -> Link:
    """A one-time link that gives a seat back, also from the bot that took it over."""
    code = clean_code(code)
    secret = new_token(code, idempotency.secret(request, "invite"))
    await calls.as_host(request, code, lambda room, now: devices.invite(room, seat, digest(secret)))
    # A fragment never reaches a server's or a proxy's log.
    return Link(url=f"{join_base_url(request)}/r/{code}/return#{secret}")


@router.post("/rooms/{code}/me/carry", response=Link)
async def make_carry_link(request: HttpRequest, code: str) -> Link:
    """A link that moves one's own place to another browser, once and within 10 minutes."""
    secret = idempotency.secret(request, "carry")

    def offer(room: AnyRoom, me: Member, now: float) -> AnyRoom:
        return devices.offer_carry(room, me, digest(secret), now)

    room = await calls.change_as(holder, request, code, offer)
    return Link(url=f"{join_base_url(request)}/r/{room.code}/carry#{secret}")


@router.post("/rooms/{code}/screens", response={201: ScreenLink})
async def open_screen(
    request: HttpRequest,
    code: str,
    body: ScreenChoice = ScreenChoice(),  # noqa: B008
) -> ScreenLink:
    secret = screen_secret_from(bytes.fromhex(idempotency.secret(request, "screen")))
    token = screen_token(clean_code(code), secret)

    def add(room: AnyRoom, host: Member, now: float) -> AnyRoom:
        return devices.open_screen(room, host.id, digest(token), body.hide_text)

    room = await calls.change_as(require_host, request, code, add)
    url = f"{join_base_url(request)}/tv/{room.code}#{secret}"
    return ScreenLink(id=holder(room, Credential.of(token)).id, url=url, token=token)


@router.put("/rooms/{code}/screens/{id}", response=Snapshot)
async def change_screen(
    request: HttpRequest, code: str, id: int, body: ScreenChoice
) -> HttpResponse:
    """A TV may hide its own text. Only the host can show it."""

    def switch(room: AnyRoom, me: Member, now: float) -> AnyRoom:
        if not (me.id == id and body.hide_text):
            require_host(room, calls.credential_of(request))
        return devices.set_screen_text(room, id, body.hide_text)

    return calls.snapshot(request, await calls.change_as(owner, request, code, switch))
