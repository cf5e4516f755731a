"""Every card that an organiser may edit, in one list to search, filter and change in bulk."""

import json
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from decks import access, draft_warnings, library
from decks.admin import bulk_edit
from decks.admin.base import (
    PAGE_SIZE,
    ChoiceFilter,
    ServiceAdmin,
    View,
    fixed_filter,
    is_key,
    user_of,
    viewer_of,
)
from decks.cards import CLOTHES, HEATS, PARTNERS
from decks.models import Deck, DraftCard
from decks.services.reading import draft_rows

Choices = list[tuple[Any, str]]


def _chosen_deck(request: HttpRequest) -> Deck | None:
    chosen = request.GET.get("deck", "")
    decks = access.editable_decks(user_of(request))
    return decks.filter(pk=chosen).first() if is_key(chosen) else None


class DeckFilter(ChoiceFilter):
    title = parameter_name = "deck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return list(access.editable_decks(user_of(request)).values_list("pk", "title"))


class SetFilter(ChoiceFilter):
    title = parameter_name = "set"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        deck = _chosen_deck(request)
        return [(each.pk, str(each)) for each in deck.sets.all()] if deck else []


class TopicFilter(ChoiceFilter):
    title = parameter_name = "topic"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [(topic["slug"], topic["name"]) for topic in library.topics()]

    def narrow(self, request: HttpRequest, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        # SQLite cannot look inside a JSON list, but a quoted tag is found in its text.
        return rows.filter(topics__icontains=json.dumps(value))


class ConcernFilter(ChoiceFilter):
    title = "what needs a look"
    parameter_name = "concern"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        self.deck = _chosen_deck(request)
        concerns = draft_warnings.CONCERNS if self.deck else {}
        return [(key, each.label) for key, each in concerns.items()]

    def narrow(self, request: HttpRequest, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        found = draft_warnings.CONCERNS[value].find(draft_rows(self.deck)) if self.deck else []
        # Written out, since a whole deck's keys are more parameters than a query may have.
        keys = ", ".join(str(int(row.pk)) for row in found) or "NULL"
        return rows.filter(pk__in=RawSQL(keys, ()))


@admin.register(DraftCard)
class CardAdmin(ServiceAdmin[DraftCard]):
    list_display = ["text", "deck", "set", "points", "clothes", "partner", "topic_list"]
    list_select_related = ["deck", "set"]
    list_filter = [
        DeckFilter,
        SetFilter,
        ConcernFilter,
        fixed_filter("heat", "set__heat", HEATS),
        fixed_filter("partner", "partner", PARTNERS),
        fixed_filter("clothes", "clothes", CLOTHES),
        TopicFilter,
    ]
    search_fields = ["text", "penalty_text"]
    actions = [bulk_edit.edit_chosen, bulk_edit.delete_chosen]
    change_list_template = "admin/decks/cards/list.html"

    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "<int:pk>/change/", "change", self.open_in_set

    def get_queryset(self, request: HttpRequest) -> QuerySet[DraftCard]:
        return DraftCard.objects.filter(deck__in=access.editable_decks(viewer_of(request)))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [name for name in self.list_display if name != "deck" or "deck" not in request.GET]

    def has_view_permission(self, request: HttpRequest, obj: DraftCard | None = None) -> bool:
        user = viewer_of(request)
        return access.can_edit(user, obj.deck) if obj else access.can_organise(user)

    has_change_permission = has_view_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"deck": _chosen_deck(request)})

    def open_in_set(self, request: HttpRequest, pk: int) -> HttpResponse:
        card = get_object_or_404(self.get_queryset(request), pk=pk)
        page = card.set.cards.filter(position__lt=card.position).count() // PAGE_SIZE + 1
        url = reverse("admin:decks_deck_set", args=[card.deck_id, card.set_id])
        return redirect(f"{url}?page={page}#card-{card.pk}")

    @admin.display(ordering="reward")
    def points(self, card: DraftCard) -> str:
        return f"+{card.reward} / −{card.refusal} / −{card.penalty}"

    @admin.display(description="topics")
    def topic_list(self, card: DraftCard) -> str:
        return ", ".join([*card.topics, *([] if card.reviewed else ["(not reviewed)"])])
