"""The routes of guests and TVs, which need no account."""

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import Field

from games.content import Sex
from games.refusals import Unauthenticated
from hotseat.events import access, guests, screens, visitors
from hotseat.events.board import Board, Evening
from hotseat.events.door import EventDoor
from hotseat.http.credentials import bearer_token, require_csrf
from hotseat.rooms.service import Device, Name, ScreenTicket, Ticket, digest

router = Router(auth=visitors.let_in)


class Sitting(Device):
    name: Name | None = Field(None, description="Needed only the first time")
    sex: Sex | None = None
    watch: bool = False
    next_game: bool = False
    bring: list[Name] = Field([], max_length=64, description="Of the door's `you.companions`")


class GuestTicket(Ticket):
    guest_token: str | None = Field(description="Stands for this guest at the event's own routes")


@router.get("/events/{code}/door", response=EventDoor)
def look_at_tables(request: HttpRequest, response: HttpResponse, code: str) -> EventDoor:
    response["Cache-Control"] = "no-store"
    return visitors.door_for(request, visitors.event_at(request, code))


@router.post("/events/{code}/tables/{id}/seats", response={201: GuestTicket})
def sit_at_table(
    request: HttpRequest, response: HttpResponse, code: str, id: int, body: Sitting
) -> Status[GuestTicket]:
    """Take a place, or go back to one's own. It leaves the caller's former table."""
    if body.cookie:
        require_csrf(request)
    event = visitors.event_at(request, code)
    table = access.table_of(event, id)
    # An HttpOnly cookie's value must never come back in an answer.
    cookies = request.COOKIES if body.cookie else {}
    known = visitors.guest_secret(request) if body.cookie or bearer_token(request) else None
    secret = known or visitors.new_guest_secret(request)
    guest = guests.introduce(event, digest(secret), body.name, body.sex, body.adult)
    ticket = guests.sit(
        guest, table, cookies, body.bring, watch=body.watch, next_game=body.next_game
    )
    response["Cache-Control"] = "no-store"
    if not body.cookie:
        return Status(201, GuestTicket(**dict(ticket), guest_token=secret))
    visitors.set_cookies(response, secret, ticket)
    return Status(
        201, GuestTicket(code=ticket.code, seat=ticket.seat, token=None, guest_token=None)
    )


@router.delete("/events/{code}/me", response={204: None})
def leave_event(request: HttpRequest, code: str, forget: bool = False) -> Status[None]:
    """Leave one's table. `forget` also erases the guest from every table and the standings."""
    event = visitors.event_at(request, code)
    secret = visitors.guest_secret(request)
    if not secret:
        raise Unauthenticated("unauthenticated", "You have not joined this event.")
    if forget:
        guests.forget(event, digest(secret))
    else:
        guests.leave_tables(event, digest(secret))
    return Status(204, None)


@router.get("/events/{code}/board", response=Board)
def read_board(request: HttpRequest, code: str) -> Board:
    """For the event's TV. The token is what follows `#` in its link."""
    event = visitors.event_at(request, code)
    visitors.require_tv_secret(request, event)
    return Evening.of(event).board()


@router.post("/events/{code}/tables/{id}/screen", response=ScreenTicket)
def connect_table_tv(request: HttpRequest, code: str, id: int) -> ScreenTicket:
    """Where the table's TV page is just now. The token is what follows `#` in its lasting link."""
    table = access.table_of(visitors.event_at(request, code), id)
    visitors.require_tv_secret(request, table)
    return screens.connect(table)
