"""The routes of guests and TVs, which need no account."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from ninja.pagination import paginate
from pydantic import BaseModel, Field

from decks.api.paging import Listing
from games.content import Sex
from games.refusals import Unauthenticated
from hotseat.events import access, carrying, guests, ratings, screens, visitors
from hotseat.events.board import Board, board_of
from hotseat.events.door import EventDoor
from hotseat.events.readings import reading_of
from hotseat.http import idempotency
from hotseat.http.addresses import join_base_url
from hotseat.http.credentials import bearer_token, require_csrf, set_cookie
from hotseat.rooms.service import (
    GUEST_COOKIE,
    Body,
    Device,
    Link,
    Name,
    ScreenTicket,
    Ticket,
    Word,
    digest,
)

router = Router(auth=visitors.let_in)


class Sitting(Device):
    name: Name | None = Field(None, description="Needed only the first time")
    sex: Sex | None = None
    watch: bool = False
    next_game: bool = False
    bring: list[Name] = Field([], max_length=64, description="Of the door's `you.companions`")


class GuestTicket(Ticket):
    guest_token: str | None = Field(description="Stands for this guest at the event's own routes")


class CheckIn(Device):
    name: Name
    sex: Sex | None = None
    adult_tables: bool | None = Field(
        None, description="Whether rounds may send the guest to adults' tables. By default `adult`."
    )


class CheckedIn(BaseModel):
    guest_token: str | None = Field(description="Null for a browser, which gets a cookie")


class Wishes(Body):
    resting: bool | None = Field(None, description="Sit the rounds out until further notice")
    adult_tables: bool | None = None
    adult: bool = False
    sex: Sex | None = None


class CarryLink(Body):
    secret: Word = Field(description="What follows `#` in the link")
    cookie: bool = False


class Stars(Body):
    stars: int = Field(ge=1, le=ratings.MOST_STARS)
    companion: str | None = Field(None, description="Who rates, of those on the caller's phone")


def _secret_for(request: HttpRequest, body: Device | CarryLink) -> str:
    known = visitors.guest_secret(request) if body.cookie or bearer_token(request) else None
    return known or visitors.new_guest_secret(request)


@router.post("/events/{code}/guests", response={201: CheckedIn})
def check_in(request: HttpRequest, response: HttpResponse, code: str, body: CheckIn) -> CheckedIn:
    """The guest is here, and has no table yet."""
    if body.cookie:
        require_csrf(request)
    event, secret = visitors.event_at(request, code), _secret_for(request, body)
    guest = guests.introduce(event, digest(secret), body.name, body.sex, body.adult)
    guests.check_in(guest, (body.adult or None) if body.adult_tables is None else body.adult_tables)
    response["Cache-Control"] = "no-store"
    if body.cookie:
        set_cookie(response, GUEST_COOKIE, secret)
    return CheckedIn(guest_token=None if body.cookie else secret)


@router.patch("/events/{code}/me", response=EventDoor)
def change_wishes(request: HttpRequest, code: str, body: Wishes) -> EventDoor:
    event = visitors.event_at(request, code)
    guest = visitors.own_guest(request, event)
    guest.adult, guest.sex = guest.adult or body.adult, body.sex or guest.sex
    guests.change_wishes(guest, body.resting, body.adult_tables)
    return visitors.door_for(request, event)


@router.post("/events/{code}/me/carry", response=Link)
def make_guest_carry_link(request: HttpRequest, code: str) -> Link:
    """A link that moves the guest to another browser, once and within 10 minutes."""
    event, secret = visitors.event_at(request, code), idempotency.secret(request, "carry")
    carrying.offer(visitors.own_guest(request, event), secret)
    return Link(url=f"{join_base_url(request)}/e/{event.code}/carry#{secret}")


@router.post("/events/{code}/carry", response=CheckedIn)
def follow_guest_carry_link(
    request: HttpRequest, response: HttpResponse, code: str, body: CarryLink
) -> CheckedIn:
    """The old browser's guest token and seat token stop working."""
    if body.cookie:
        require_csrf(request)
    event, secret = visitors.event_at(request, code), _secret_for(request, body)
    ticket = carrying.accept(event, body.secret, digest(secret))
    response["Cache-Control"] = "no-store"
    if not body.cookie:
        return CheckedIn(guest_token=secret)
    set_cookie(response, GUEST_COOKIE, secret)
    if ticket:
        visitors.set_cookies(response, secret, ticket)
    return CheckedIn(guest_token=None)


@router.get("/events/{code}/cards", response=Listing[ratings.SeenCard])
@paginate
def list_seen_cards(
    request: HttpRequest, response: HttpResponse, code: str, companion: str | None = None
) -> list[ratings.SeenCard]:
    """The cards that were played or refused in the caller's finished games."""
    response["Cache-Control"] = "no-store"
    return ratings.seen_by(visitors.own_guest(request, visitors.event_at(request, code)), companion)


@router.put("/events/{code}/cards/{card_id}/rating", response={204: None})
def rate_card(request: HttpRequest, code: str, card_id: str, body: Stars) -> None:
    guest = visitors.own_guest(request, visitors.event_at(request, code))
    ratings.rate(guest, card_id, body.stars, body.companion)


@router.get("/events/{code}/door", response=EventDoor)
def look_at_tables(request: HttpRequest, response: HttpResponse, code: str) -> EventDoor:
    response["Cache-Control"] = "no-store"
    return visitors.door_for(request, visitors.event_at(request, code))


@router.post("/events/{code}/tables/{id}/seats", response={201: GuestTicket})
def sit_at_table(
    request: HttpRequest,
    response: HttpResponse,
    code: str,
    id: int,
    body: Sitting = Sitting(),  # noqa: B008
) -> GuestTicket:
    """Take a place, or go back to one's own. It leaves the caller's former table."""
    if body.cookie:
        require_csrf(request)
    event = visitors.event_at(request, code)
    table = access.table_of(event, id, or_playing=True)
    # An HttpOnly cookie's value must never come back in an answer.
    cookies = request.COOKIES if body.cookie else {}
    secret = _secret_for(request, body)
    guest = guests.introduce(event, digest(secret), body.name, body.sex, body.adult)
    ticket = guests.sit(
        guest, table, cookies, body.bring, watch=body.watch, next_game=body.next_game
    )
    response["Cache-Control"] = "no-store"
    if not body.cookie:
        return GuestTicket(**dict(ticket), guest_token=secret)
    visitors.set_cookies(response, secret, ticket)
    return GuestTicket(code=ticket.code, seat=ticket.seat, token=None, guest_token=None)


@router.delete("/events/{code}/me", response={204: None})
def leave_event(request: HttpRequest, code: str, forget: bool = False) -> None:
    """Leave one's table and the rounds. `forget` also erases the guest, and all their results."""
    event = visitors.event_at(request, code)
    secret = visitors.guest_secret(request)
    if not secret:
        raise Unauthenticated("unauthenticated", "You have not joined this event.")
    if forget:
        guests.forget(event, digest(secret))
    else:
        guests.leave(event, digest(secret))


@router.get("/events/{code}/board", response=Board)
def read_board(request: HttpRequest, code: str) -> Board:
    """For the event's TV. The token is what follows `#` in its link."""
    event = visitors.event_at(request, code)
    visitors.require_tv_secret(request, event)
    reading = reading_of(event.pk)
    return reading.once("board", lambda: board_of(reading.evening))


@router.post("/events/{code}/tables/{id}/screen", response=ScreenTicket)
def connect_table_tv(request: HttpRequest, code: str, id: int) -> ScreenTicket:
    """Where the table's TV page is just now. The token is what follows `#` in its lasting link."""
    table = access.table_of(visitors.event_at(request, code), id)
    visitors.require_tv_secret(request, table)
    return screens.connect(table)
