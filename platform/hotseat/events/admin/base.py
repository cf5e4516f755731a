"""What the pages of one event share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from decks.admin.base import refusals_on, user_of
from decks.admin.owned import disagreements, rebase
from decks.differences import FieldChange
from games.refusals import Refusal
from hotseat.events import access
from hotseat.events.models import Event, Table

T = TypeVar("T")


def own_event(request: HttpRequest, pk: int) -> Event:
    return get_object_or_404(access.organised_by(user_of(request)), pk=pk)


def own_table(request: HttpRequest, pk: int, table_id: int, or_playing: bool = False) -> Table:
    return access.table_of(own_event(request, pk), table_id, or_playing)


def show(
    request: HttpRequest, template: str, title: str, event: Event | None, **context: Any
) -> HttpResponse:
    context |= {"title": title, "opts": Event._meta, "original": event, "event": event}
    return render(
        request, f"admin/events/{template}.html", admin.site.each_context(request) | context
    )


def go_to(page: str, event: Event) -> HttpResponse:
    return redirect(f"admin:events_event_{page}", event.pk)


def saved(form: forms.BaseForm, save: Callable[..., T]) -> T | None:
    """Pass a valid form's values to `save`. A refusal lands on the form."""
    with refusals_on(form):
        return save(**form.cleaned_data) if form.is_valid() else None
    return None


def after_conflict(
    form: forms.BaseForm, theirs: dict[str, Any], revision: int
) -> list[FieldChange]:
    """If someone else saved meanwhile: how their values differ. Saving again replaces them."""
    if not form.is_bound or form.cleaned_data.get("revision") == revision:
        return []
    rebase(form, revision=revision)
    return disagreements(form, theirs)


def attempt(request: HttpRequest, act: Callable[[], object], done: str) -> None:
    try:
        act()
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, done)
