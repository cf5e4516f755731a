from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from decks import access
from decks.admin.base import ServiceAdmin, viewer_of
from decks.admin.cards import DeckFilter
from hotseat.events import totals
from hotseat.events.models import PlayedCard


def _column(name: str) -> Any:
    @admin.display(description=name.replace("_", " "), ordering=name)
    def count(card: PlayedCard) -> int:
        return int(getattr(card, name))

    return count


@admin.register(PlayedCard)
class CardTotalAdmin(ServiceAdmin[PlayedCard]):
    list_display = ["text", "deck", "reward", *map(_column, totals.COLUMNS)]
    list_display_links = None
    list_select_related = ["deck"]
    list_filter = [DeckFilter]
    search_fields = ["text"]
    actions = None
    change_list_template = "admin/events/totals.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlayedCard]:
        return totals.cards_with_totals(viewer_of(request))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"step": totals.ROOMS_TO_HIDE_ONE})

    def has_view_permission(self, request: HttpRequest, obj: PlayedCard | None = None) -> bool:
        return access.can_organise(viewer_of(request))
