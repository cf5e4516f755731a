from collections.abc import Iterable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from decks.access import can_organise
from decks.admin.base import ServiceAdmin, View, user_of, viewer_of
from hotseat.events import access
from hotseat.events.admin import details, live, rounds, set_lists, tables
from hotseat.events.admin.base import attempt
from hotseat.events.models import Event
from hotseat.events.services.events import copy_event


@admin.register(Event)
class EventAdmin(ServiceAdmin[Event]):
    list_display = ["name", "starts_at", "table_count", "code", "owner", "dashboard"]
    list_select_related = ["owner"]
    search_fields = ["name", "code"]
    actions = ["copy_chosen"]

    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "add/", "add", details.new_event
        yield "<int:pk>/change/", "change", tables.overview
        yield "<int:pk>/settings/", "settings", details.event_settings
        yield "<int:pk>/copy/", "copy", details.copy
        yield "<int:pk>/history/", "history", details.history
        yield "<int:pk>/delete/", "delete", details.delete
        yield "<int:pk>/wifi/", "wifi", details.wifi
        yield "<int:pk>/signs/", "signs", details.signs
        yield "<int:pk>/sets/", "sets", set_lists.search
        yield "<int:pk>/tables/add/", "add_table", tables.add
        yield "<int:pk>/tables/<int:table_id>/", "table", tables.edit
        yield "<int:pk>/tables/<int:table_id>/copy/", "copy_table", tables.copy
        yield "<int:pk>/tables/<int:table_id>/delete/", "delete_table", tables.delete
        yield "<int:pk>/live/", "live", live.dashboard
        yield "<int:pk>/live/now/", "live_now", live.dashboard_now
        yield "<int:pk>/round/", "round", rounds.round_control
        yield "<int:pk>/guests/<int:guest_id>/", "guest", rounds.guest
        yield "<int:pk>/programme/", "programme", rounds.overview
        yield "<int:pk>/programme/add/", "add_planned", rounds.add
        yield "<int:pk>/programme/<int:planned_id>/", "planned", rounds.edit
        yield "<int:pk>/report/", "report", rounds.report
        yield "<int:pk>/announce/", "announce", live.announce
        yield "<int:pk>/hot-piles/", "hot_piles", live.open_hot_piles
        yield "<int:pk>/tvs/", "tvs", live.tvs
        yield "<int:pk>/tables/<int:table_id>/control/", "control", live.control
        yield "<int:pk>/tables/<int:table_id>/take-over/", "take_over", live.take_over
        yield "<int:pk>/tables/<int:table_id>/tv/", "table_tv", live.table_tv

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        own = access.organised_by(viewer_of(request))
        return own.annotate(table_count=Count("tables", filter=Q(tables__deleted=False))).order_by(
            "-starts_at", "-pk"
        )

    def has_view_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return can_organise(viewer_of(request))

    has_change_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    @admin.display(description="tables", ordering="table_count")
    def table_count(self, event: Any) -> int:
        return int(event.table_count)

    @admin.display(description="live")
    def dashboard(self, event: Event) -> str:
        url = reverse("admin:events_event_live", args=[event.pk])
        return format_html('<a href="{}">Dashboard</a>', url)

    @admin.action(description="Make a copy", permissions=["add"])
    def copy_chosen(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        for event in events:
            act = partial(copy_event, user=user_of(request), event=event)
            attempt(request, act, f"Copied “{event}”.")
