"""The pages of guests and TVs. Each live part is a fragment that its page fetches again."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.catalogue import facts
from games.refusals import Refusal
from games.registry import ENGINES
from hotseat.events import visitors
from hotseat.events.board import board_of
from hotseat.events.evening import Evening
from hotseat.events.links import Invitation, wifi_qr
from hotseat.events.models import Event
from hotseat.rooms.service import with_guest_cookie
from hotseat.web.views import home

View = Callable[..., HttpResponse]


def event_page(view: View) -> View:
    @wraps(view)
    def find_event(request: HttpRequest, code: str, **arguments: int) -> HttpResponse:
        try:
            visitors.let_in(request)
            return view(request, visitors.event_at(request, code), **arguments)
        except Refusal as refusal:
            return home(request, code, refusal)

    return require_safe(never_cache(gzip_page(find_event)))


def _door(request: HttpRequest, event: Event) -> dict[str, Any]:
    door = visitors.door_for(request, event)
    sent_to = next((t for t in door.tables if door.you and t.id == door.you.next_table), None)
    return {"door": door, "sent_to": sent_to, "door_json": door.model_dump(exclude={"standings"})}


@event_page
def tables(request: HttpRequest, event: Event, table_id: int | None = None) -> HttpResponse:
    """A table's sign leads here too, with that table picked."""
    games = {game: facts(engine) for game, engine in ENGINES.items()}
    page = {"picked": None if table_id is None else str(table_id), "games": games}
    context = _door(request, event) | {"event": event, "page": page}
    return with_guest_cookie(request, render(request, "events/tables.html", context))


@event_page
def tables_now(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "events/tables_now.html", _door(request, event))


@event_page
def carry(request: HttpRequest, event: Event) -> HttpResponse:
    return with_guest_cookie(request, render(request, "events/carry.html", {"event": event}))


@event_page
def event_tv(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "invitation": Invitation.to(request, event)}
    return render(request, "events/tv.html", context)


@event_page
def event_tv_now(request: HttpRequest, event: Event) -> HttpResponse:
    visitors.require_tv_secret(request, event)
    # The Wi-Fi's code holds its password, so it comes here, behind the TV's secret.
    wifi = {"wifi_name": event.wifi_name, "wifi_qr": wifi_qr(event)}
    return render(request, "events/tv_now.html", {"board": board_of(Evening.of(event))} | wifi)


@event_page
def table_tv(request: HttpRequest, event: Event, table_id: int) -> HttpResponse:
    return render(request, "events/table_tv.html", {"event": event, "table_id": table_id})
