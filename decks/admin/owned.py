"""The lists, history and deletion of decks and presets, which are owned and shared alike."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from decks import access, audit
from decks.admin.base import ChoiceFilter, ServiceAdmin, View, page_of, show, user_of, viewer_of
from decks.cards import set_label
from decks.differences import FieldChange
from decks.models import AuditEntry, Deck, Preset
from decks.services import owned
from games.refusals import Refusal

OwnedT = TypeVar("OwnedT", Deck, Preset)
FIELD_WORDS = {"text": "challenge", "penalty_text": "forfeit", "penalty": "forfeit cost"}


class WhoseFilter(ChoiceFilter):
    title = "access"
    parameter_name = "whose"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("mine", "Mine"), ("shared", "Shared with me"), ("public", "Public library")]

    def narrow(self, request: HttpRequest, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        user = user_of(request)
        public = access.IN_LIBRARY[rows.model]
        return rows.filter({"mine": Q(owner=user), "shared": Q(editors=user)}.get(value, public))


class OwnedAdmin(ServiceAdmin[OwnedT]):
    list_select_related = ["owner"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[OwnedT]:
        editable = access.editable_by(viewer_of(request), self.model)
        visible = super().get_queryset(request).filter(editable | access.IN_LIBRARY[self.model])
        flag = Case(When(editable, then=True), default=False)
        return cast(QuerySet[OwnedT], visible.annotate(editable=flag))

    def has_view_permission(self, request: HttpRequest, obj: OwnedT | None = None) -> bool:
        user = viewer_of(request)
        return user is not None and (obj is None or obj.is_public or access.can_edit(user, obj))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return access.can_organise(viewer_of(request))

    def has_change_permission(self, request: HttpRequest, obj: OwnedT | None = None) -> bool:
        user = viewer_of(request)
        return access.can_edit(user, obj) if obj else access.can_organise(user)

    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "<int:pk>/history/", "history", self.history_page
        yield "<int:pk>/delete/", "delete", self.delete_page

    @admin.display(description="owner", ordering="owner__username")
    def owner_name(self, item: OwnedT) -> str:
        return item.owner.username if item.owner else "Hotseat"

    @admin.display(description="access")
    def in_library(self, item: OwnedT) -> str:
        return "Public" if item.is_public else "Private"

    def history_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        item = get_object_or_404(self.get_queryset(request), pk=pk)
        access.require_editor(user_of(request), item)
        page = page_of(request, audit.history_of(item))
        entries = [(entry, changes_in(entry)) for entry in page]
        return show(request, "history", "History", page=page, entries=entries, **trail(item))

    def delete_page(self, request: HttpRequest, pk: int) -> HttpResponse:
        item = get_object_or_404(self.get_queryset(request), pk=pk)
        access.require_manager(user_of(request), item)
        if request.method != "POST":
            return show(request, "delete", f"Delete “{item}”?", items=[item], **trail(item))
        owned.delete(user=user_of(request), item=item)
        messages.success(request, f"Deleted “{item}”.")
        return redirect(f"admin:decks_{self.opts.model_name}_changelist")

    @admin.action(description="Delete…", permissions=["change"])
    def delete_chosen(self, request: HttpRequest, items: QuerySet[OwnedT]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            items = items.filter(access.editable_by(user_of(request), self.model))
            chosen = {"action": "delete_chosen", "checkbox": ACTION_CHECKBOX_NAME}
            return show(request, "delete", "Delete these?", items=items, opts=self.opts, **chosen)
        self.for_each(
            request, items, "Deleted", lambda i: owned.delete(user=user_of(request), item=i)
        )
        return None

    def for_each(
        self, request: HttpRequest, items: Iterable[OwnedT], done: str, do: Callable[[OwnedT], Any]
    ) -> None:
        for item in items:
            # Outsiders know a deck by the title that was reviewed.
            name = getattr(item, "shown_title", item)
            try:
                do(item)
                messages.success(request, f"{done} “{name}”.")
            except Refusal as refusal:
                messages.error(request, f"“{name}”: {refusal}")


def trail(item: Deck | Preset) -> dict[str, Any]:
    """What the breadcrumbs and tabs of an item's pages need."""
    return {"opts": item._meta, "original": item, str(item._meta.model_name): item}


def changes_in(entry: AuditEntry) -> list[FieldChange]:
    before, after = entry.before or {}, entry.after or {}
    shown = [name for name in before | after if name != "id"]
    if "text" in shown and not (before and after):
        shown = ["set", "text"]
    return [
        FieldChange.of(
            FIELD_WORDS.get(name, name.replace("_", " ")),
            *(_shown(name, side.get(name)) for side in (before, after)),
        )
        for name in shown
        if name == "text" or (before.get(name) or None) != (after.get(name) or None)
    ]


def _shown(name: str, value: object) -> object:
    return set_label(value) if name == "set" and isinstance(value, str) else value


class EditorsField(forms.CharField):
    """Usernames are typed, since a list to pick from would show everyone who has an account."""

    def __init__(self) -> None:
        super().__init__(
            label="Co-editors",
            required=False,
            max_length=2000,
            help_text="Usernames of other organisers, with commas between them.",
        )

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        """The service checks the names, since only it knows who is a co-editor already."""
        return sorted(set(re.findall(r"[^,\s]+", super().clean(value))))


def rebase(form: forms.BaseForm, **hidden: object) -> None:
    """Now that they have seen the other editor's values, saving again may replace them."""
    data = form.data.copy()  # type: ignore[attr-defined]
    for name, value in hidden.items():
        data[form.add_prefix(name)] = str(value)
    form.data = data


def disagreements(form: forms.BaseForm, theirs: Mapping[str, Any]) -> list[FieldChange]:
    """Where what was typed differs from what is saved."""
    mine = form.cleaned_data
    return [
        FieldChange.of(str(form[name].label), value, mine[name])
        for name, value in theirs.items()
        if name in mine and name != "revision" and value != mine[name]
    ]
