"""The pages of guests and TVs. A page without its socket fetches its live part again."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.catalogue import facts
from games.refusals import Refusal
from games.registry import ENGINES
from hotseat.events import pages, visitors
from hotseat.events.links import Invitation
from hotseat.events.models import Event
from hotseat.events.readings import reading_of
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


def _guests_html(request: HttpRequest, event: Event, lean: bool) -> str:
    reading = reading_of(event.pk)
    return pages.html_of(pages.guests_page(reading, visitors.guest_in(request, reading), lean))


@event_page
def tables(request: HttpRequest, event: Event, table_id: int | None = None) -> HttpResponse:
    """A table's sign leads here too, with that table picked."""
    games = {game: facts(engine) for game, engine in ENGINES.items()}
    page = {"picked": None if table_id is None else str(table_id), "games": games}
    context = {"event": event, "page": page, "live": _guests_html(request, event, lean=True)}
    return with_guest_cookie(request, render(request, "events/tables.html", context))


@event_page
def tables_now(request: HttpRequest, event: Event) -> HttpResponse:
    return HttpResponse(_guests_html(request, event, lean=False))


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
    return HttpResponse(pages.html_of(pages.tv_page(reading_of(event.pk))))


@event_page
def table_tv(request: HttpRequest, event: Event, table_id: int) -> HttpResponse:
    return render(request, "events/table_tv.html", {"event": event, "table_id": table_id})
