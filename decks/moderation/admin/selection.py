"""The part of the queue that a reviewer has chosen, which follows them from card to card."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.http import urlencode

from decks.admin.base import is_key, user_of
from decks.models import Deck
from decks.moderation import policy, queue, triage
from decks.moderation.checks.catalogue import LANGUAGES, WEIGHTS
from decks.moderation.models import Submission

FILTERS = ("q", "concern", "source", "event", "deck", "language", "group")
SOURCES = {"room": "Rooms", "public": "For the library only", "library": "Decks and house rules"}


class Selection:
    def __init__(self, request: HttpRequest) -> None:
        self._user = user_of(request)
        self._all = queue.submissions_for(self._user)
        self.filters = {name: value for name in FILTERS if (value := request.GET.get(name))}
        self.by_risk = request.GET.get("order") == "risk"
        self._order = triage.RISKIEST_FIRST if self.by_risk else queue.LIVE_FIRST
        is_sound = is_key(self.filters.get("deck", "0"))
        self.rows = triage.narrowed(self._all, **self.filters) if is_sound else self._all.none()

    @property
    def query(self) -> str:
        chosen = self.filters | ({"order": "risk"} if self.by_risk else {})
        return f"?{urlencode(chosen)}" if chosen else ""

    def ordered(self, status: str = queue.PENDING) -> QuerySet[Any]:
        rows = queue.in_review_order(self.rows.filter(status=status))
        return rows.order_by(*self._order if status == queue.PENDING else ["-decided_at"])

    def after(self, row: Submission) -> Q:
        """The rows that follow one of `ordered`."""
        later, tied = Q(), Q()
        for key in self._order:
            name = key.removeprefix("-")
            value = getattr(row, name)
            later |= tied & Q(**{f"{name}__{'gt' if name == key else 'lt'}": value})
            tied &= Q(**{name: value})
        return later

    def menus(self) -> Iterable[tuple[str, dict[str, str], str]]:
        """Each filter's name, choices and value. One with nothing to choose from is left out."""
        places = set(self._all.order_by().values_list("event", "deck").distinct())
        decks = Deck.objects.filter(pk__in={deck for _, deck in places}).order_by("title")
        menus = {
            "concern": {"none": "No concern"} | {rule: policy.REASONS[rule] for rule in WEIGHTS},
            "source": SOURCES,
            "event": queue.lookups.event_names(self._user, {event for event, _ in places}),
            "deck": {str(deck.pk): str(deck) for deck in decks},
            "language": LANGUAGES,
        }
        return [(name, menu, self.filters.get(name, "")) for name, menu in menus.items() if menu]
