"""Laying an event's tables."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from decks.admin.base import posted, user_of
from games.registry import ENGINES, engine_for
from hotseat.events import arrangements, takedowns
from hotseat.events.admin.base import after_conflict, go_to, own_event, own_table, saved, show
from hotseat.events.admin.forms import TableForm
from hotseat.events.links import Invitation
from hotseat.events.services import tables


def overview(request: HttpRequest, pk: int) -> HttpResponse:
    event = own_event(request, pk)
    user = user_of(request)
    laid = [(t, arrangements.problem_of(t, user)) for t in event.tables.select_related("preset")]
    context = {"invitation": Invitation.to(request, event), "games": ENGINES.values()}
    notes = takedowns.notes(table for table, _ in laid)
    return show(
        request,
        "tables",
        event.name,
        event,
        tables=[(table, problem, notes.get(table.pk)) for table, problem in laid],
        **context,
    )


def add(request: HttpRequest, pk: int) -> HttpResponse:
    user, event = user_of(request), own_event(request, pk)
    engine = engine_for(request.GET.get("game", next(iter(ENGINES))))
    blank = tables.blank_table(event, engine)
    initial = tables.describe(blank) | {"name": f"Table {event.tables.count() + 1}"}
    form = TableForm(posted(request), user, blank, initial)
    if table := saved(form, partial(tables.add_table, user=user, event=event, game=engine.id)):
        messages.success(request, f"Added “{table}”.")
        return go_to("change", event)
    return show(request, "table", f"New {engine.name} table", event, form=form)


def edit(request: HttpRequest, pk: int, table_id: int) -> HttpResponse:
    user, table = user_of(request), own_table(request, pk, table_id)
    title = f"{table} ({table.engine.name})"
    initial = tables.describe(table)
    form = TableForm(posted(request), user, table, initial)
    if saved(form, partial(tables.update_table, user=user, table=table)):
        messages.success(request, "Saved. A game that is running there finishes as it began.")
        return go_to("change", table.event)
    conflict = after_conflict(form, initial, table.revision)
    return show(request, "table", title, table.event, form=form, table=table, conflict=conflict)


@require_POST
def copy(request: HttpRequest, pk: int, table_id: int) -> HttpResponse:
    table = tables.copy_table(user=user_of(request), table=own_table(request, pk, table_id))
    messages.success(request, f"Added “{table}”.")
    return go_to("change", table.event)


def delete(request: HttpRequest, pk: int, table_id: int) -> HttpResponse:
    table = own_table(request, pk, table_id)
    if request.method != "POST":
        return show(request, "delete", f"Delete “{table}”?", table.event, table=table)
    tables.delete_table(user=user_of(request), table=table)
    messages.success(request, f"Deleted “{table}”.")
    return go_to("change", table.event)
