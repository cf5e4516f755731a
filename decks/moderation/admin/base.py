from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, TextChoices
from django.http import HttpRequest

from decks.admin.base import ModelT, ServiceAdmin, viewer_of


class ReviewAdmin(ServiceAdmin[ModelT]):
    """Open to every account. What each one then sees is up to `queue`."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return viewer_of(request) is not None


class Tab(NamedTuple):
    status: str
    label: str
    size: int


def tabs_of(rows: QuerySet[Any], statuses: Iterable[TextChoices]) -> list[Tab]:
    sizes = dict(rows.prefetch_related(None).order_by().values_list("status").annotate(Count("id")))
    return [Tab(status.value, str(status.label), sizes.get(status, 0)) for status in statuses]


def chosen_status(request: HttpRequest, tabs: list[Tab]) -> str:
    return next((t for t in tabs if t.status == request.GET.get("status")), tabs[0]).status
