"""The evening itself: the dashboard, its controls, and the TVs."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks.admin.base import posted, user_of
from hotseat.events import pages, visitors
from hotseat.events.admin.base import attempt, go_to, own_event, own_table, saved, show
from hotseat.events.admin.forms import TakeOverForm
from hotseat.events.dashboard import dashboard_of
from hotseat.events.models import Event
from hotseat.events.readings import reading_of
from hotseat.events.services import running, warming
from hotseat.http.addresses import join_base_url
from hotseat.rooms.service import GUEST_COOKIE, digest

DONE = {"pause": "Paused", "resume": "Resumed", "end": "Ended the game at", "rematch": "Reopened"}


def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    return show(request, "live", event.name, event, live=_live(event))


def dashboard_now(request: HttpRequest, pk: int) -> HttpResponse:
    return HttpResponse(_live(own_event(request, pk)))


def _live(event: Event) -> str:
    return pages.html_of(pages.dashboard_page(reading_of(event.pk)))


@require_POST
def announce(request: HttpRequest, pk: int) -> HttpResponse:
    event, text = own_event(request, pk), request.POST.get("text", "").strip()
    act = partial(running.announce, user=user_of(request), event=event, text=text)
    attempt(request, act, "Sent to every table." if text else "The announcement is taken down.")
    return go_to("live", event)


@require_POST
def open_hot_piles(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    if "warm_up" in request.POST:
        act = partial(warming.warm_up_again, user=user_of(request), event=event)
        attempt(request, act, "Later games warm up by their house rules again.")
    else:
        act = partial(warming.open_hot_piles, user=user_of(request), event=event)
        attempt(request, act, "The hot piles are open at every table that allows hot cards.")
    return go_to("live", event)


@require_POST
def control(request: HttpRequest, pk: int, table_id: int) -> HttpResponse:
    table, wanted = own_table(request, pk, table_id, True), request.POST.get("control", "")
    if wanted == "clear":
        clear = partial(running.clear_damaged, user=user_of(request), table=table)
        attempt(request, clear, f"Cleared “{table}”.")
        return go_to("live", table.event)
    if wanted not in DONE:
        raise Http404
    act = partial(running.control_table, user=user_of(request), table=table, control=wanted)
    attempt(request, act, f"{DONE[wanted]} “{table}”.")
    return go_to("live", table.event)


def take_over(request: HttpRequest, pk: int, table_id: int) -> HttpResponse:
    table = own_table(request, pk, table_id, or_playing=True)
    secret = request.COOKIES.get(GUEST_COOKIE) or visitors.new_guest_secret()
    form = TakeOverForm(posted(request), table.as_played)
    act = partial(running.take_over, user=user_of(request), table=table, guest=digest(secret))
    if not (ticket := saved(form, act)):
        return show(request, "take_over", f"Take over “{table}”", table.event, form=form)
    response = redirect("room", ticket.code)
    visitors.set_cookies(response, secret, ticket)
    return response


def tvs(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    if request.method == "POST":
        act = partial(running.revoke_event_tv, user=user_of(request), event=event)
        attempt(request, act, "The old link no longer works.")
        return go_to("tvs", event)
    return show(request, "tvs", "TVs", event, board=dashboard_of(event, join_base_url(request)))


@require_POST
def table_tv(request: HttpRequest, pk: int, table_id: int) -> HttpResponse:
    user, table = user_of(request), own_table(request, pk, table_id)
    if "revoke" in request.POST:
        act = partial(running.revoke_table_tv, user=user, table=table)
        attempt(request, act, "The old link no longer works.")
    else:
        hide = "show" not in request.POST
        act = partial(running.switch_tv_text, user=user, table=table, hide_text=hide)
        attempt(request, act, f"The TV of “{table}” {'hides' if hide else 'shows'} card text.")
    return go_to("tvs", table.event)
