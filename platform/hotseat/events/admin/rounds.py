"""The programme, the dashboard's round and guests, and the report."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from decks.admin.base import posted, user_of
from games.refusals import Refusal
from games.registry import ENGINES, engine_for
from hotseat.events import report_files
from hotseat.events.admin.base import attempt, go_to, own_event, saved, show
from hotseat.events.admin.forms import GuestForm, PlannedRoundForm, RoundForm
from hotseat.events.dashboard import dashboard_of
from hotseat.events.evening import Evening
from hotseat.events.models import PlannedRound
from hotseat.events.report import report_of
from hotseat.events.services import programme, rounds

STATUS_SET = {"here": "is back in", "resting": "rests until further notice", "removed": "is out"}


@require_POST
def round_control(request: HttpRequest, pk: int) -> HttpResponse:
    """The form names its round, so a second press, or a colleague's, calls no further one."""
    user, event, form = user_of(request), own_event(request, pk), RoundForm(request.POST)
    if not form.is_valid():
        for name, errors in form.errors.items():
            messages.error(request, f"{name.capitalize()}: {errors[0]}")
        return go_to("live", event)
    asked = form.cleaned_data
    number = asked["number"]
    try:
        if asked["step"] == "call":
            tables = asked["tables"] or None
            kind = asked["seating"] or None
            rounds.call_round(user=user, event=event, number=number, seating=kind, tables=tables)
        elif asked["step"] == "start":
            minutes = asked["minutes"] or 0
            for why in rounds.start_round(user=user, event=event, number=number, minutes=minutes):
                messages.warning(request, why)
        else:
            rounds.end_round(user=user, event=event, number=number)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return go_to("live", event)


def guest(request: HttpRequest, pk: int, guest_id: int) -> HttpResponse:
    user, event = user_of(request), own_event(request, pk)
    name, form = rounds.guest_of(event, guest_id).name, GuestForm(posted(request))
    if form.is_valid():
        asked = form.cleaned_data
        whom: dict[str, Any] = {"user": user, "event": event, "guest": guest_id}
        if status := asked["status"]:
            act = partial(rounds.set_guest_status, **whom, status=status)
            attempt(request, act, f"{name} {STATUS_SET[status]}.")
        elif asked["table"]:
            act = partial(rounds.move_guest, **whom, table=asked["table"], swap=asked["swap"])
            attempt(request, act, f"The phone of {name} now shows where to go.")
        return go_to("live", event)
    board = dashboard_of(event, "")
    own = next((each for each in board.guests if each.id == guest_id), None)
    tables = [
        (table, [each for each in board.guests if (each.next_table or each.table) == table.id])
        for table in board.tables
        if own and table.in_rounds and table.id != (own.next_table or own.table)
    ]
    return show(request, "guest", name, event, guest=own, tables=tables)


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    planned = event.programme.select_related("preset", "round")
    context = {"planned": planned, "games": ENGINES.values()}
    return show(request, "programme", "Programme", event, **context)


def add(request: HttpRequest, pk: int) -> HttpResponse:
    user, event = user_of(request), own_event(request, pk)
    game = engine_for(request.GET["game"]).id if request.GET.get("game") else ""
    form = PlannedRoundForm(posted(request), user, PlannedRound(event=event, game=game))
    if saved(form, partial(programme.add, user=user, event=event, game=game or None)):
        return go_to("programme", event)
    return show(request, "planned_round", "New round", event, form=form)


def edit(request: HttpRequest, pk: int, planned_id: int) -> HttpResponse:
    user, event = user_of(request), own_event(request, pk)
    planned = programme.find(event, planned_id)
    for step, act in (("up", programme.move_up), ("remove", programme.delete)):
        if step in request.POST:
            act(user=user, planned=planned)
            return go_to("programme", event)
    form = PlannedRoundForm(posted(request), user, planned)
    if saved(form, partial(programme.update, user=user, planned=planned)):
        return go_to("programme", event)
    return show(request, "planned_round", str(planned), event, form=form)


def report(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    made = report_of(Evening.of(event))
    if (ending := request.GET.get("format", "")) in ("xlsx", "pdf"):
        return report_files.download(made, event.code, ending)
    sections = report_files.sections(made)
    return show(request, "report", "Report", event, report=made, sections=sections)
