"""The dashboard and its controls."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from decks.api.schemas import Body
from hotseat.events import visitors
from hotseat.events.api.schemas import own_event, own_table
from hotseat.events.dashboard import Dashboard, dashboard_of
from hotseat.events.models import Event
from hotseat.events.services import running, warming
from hotseat.http.addresses import join_base_url
from hotseat.rooms.service import Control, Ticket, digest

router = Router()


class Announcement(Body):
    text: str


class TableControl(Body):
    control: Control


class TakeOver(Body):
    adult: bool = False


class TvText(Body):
    hide_text: bool


def _dashboard(request: HttpRequest, event: Event) -> Dashboard:
    return dashboard_of(event, join_base_url(request))


@router.get("/events/{code}/dashboard", response=Dashboard)
def read_dashboard(request: HttpRequest, code: str) -> Dashboard:
    return _dashboard(request, own_event(request, code)[1])


@router.post("/events/{code}/announcement", response=Dashboard)
def announce(request: HttpRequest, code: str, body: Announcement) -> Dashboard:
    """It shows at every table, on the guests' page and on the TVs. An empty text takes it down."""
    user, event = own_event(request, code)
    running.announce(user=user, event=event, text=body.text)
    return _dashboard(request, event)


@router.post("/events/{code}/hot-piles", response=Dashboard)
def open_hot_piles(request: HttpRequest, code: str) -> Dashboard:
    """Ends `hot_after` at every table that allows hot cards, in running and later games."""
    user, event = own_event(request, code)
    warming.open_hot_piles(user=user, event=event)
    return _dashboard(request, event)


@router.delete("/events/{code}/hot-piles", response=Dashboard)
def warm_up_again(request: HttpRequest, code: str) -> Dashboard:
    """Later games follow `hot_after` again."""
    user, event = own_event(request, code)
    warming.warm_up_again(user=user, event=event)
    return _dashboard(request, event)


@router.delete("/events/{code}/tv", response=Dashboard)
def revoke_event_tv(request: HttpRequest, code: str) -> Dashboard:
    user, event = own_event(request, code)
    running.revoke_event_tv(user=user, event=event)
    return _dashboard(request, event)


@router.post("/events/{code}/tables/{id}/control", response=Dashboard)
def control_table(request: HttpRequest, code: str, id: int, body: TableControl) -> Dashboard:
    user, table = own_table(request, code, id, or_playing=True)
    running.control_table(user=user, table=table, control=body.control)
    return _dashboard(request, table.event)


@router.post("/events/{code}/tables/{id}/takeover", response={201: Ticket})
def take_over(
    request: HttpRequest,
    response: HttpResponse,
    code: str,
    id: int,
    body: TakeOver = TakeOver(),  # noqa: B008
) -> Ticket:
    """A watcher's token that opens all of the host's routes in the table's room."""
    user, table = own_table(request, code, id, or_playing=True)
    guest = digest(visitors.new_guest_secret())
    ticket = running.take_over(user=user, table=table, guest=guest, adult=body.adult)
    response["Cache-Control"] = "no-store"
    return ticket


@router.put("/events/{code}/tables/{id}/tv", response=Dashboard)
def switch_tv_text(request: HttpRequest, code: str, id: int, body: TvText) -> Dashboard:
    user, table = own_table(request, code, id)
    running.switch_tv_text(user=user, table=table, hide_text=body.hide_text)
    return _dashboard(request, table.event)


@router.delete("/events/{code}/tables/{id}/tv", response=Dashboard)
def revoke_table_tv(request: HttpRequest, code: str, id: int) -> Dashboard:
    user, table = own_table(request, code, id)
    running.revoke_table_tv(user=user, table=table)
    return _dashboard(request, table.event)
