"""What is waiting, and who may decide on it."""

from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Protocol

from django.db import models
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Cast

from decks import access
from decks.access import Viewer
from decks.models import Deck
from decks.moderation.models import Case, Submission
from games.content import OWN_PREFIX
from games.refusals import NotFound

PENDING = Submission.Status.PENDING
LIVE_FIRST = ("-is_live", "submitted_at", "id")
# The site's reviewers see such a card only in a case, once a player has reported it.
FOR_HOST = Q(card_id__startswith=OWN_PREFIX)


class Lookups(Protocol):
    """What moderation must ask of the apps above it. Each sets its own function as it starts."""

    # The codes of the events that this user organises.
    organised_events: Callable[[Viewer], list[str]]
    # What this user may call the events with these codes.
    event_names: Callable[[Viewer, Iterable[str]], dict[str, str]]
    # Of these rooms' codes, those where people are playing or about to.
    live_rooms: Callable[[Iterable[str]], list[str]]
    # What taking down the card with this id did to events' tables, in sentences.
    takedown_effects: Callable[[str], list[str]]


lookups: Lookups = SimpleNamespace()


def _at_own_events(user: Viewer) -> Q:
    organises = access.can_organise(user)
    return Q(event__in=lookups.organised_events(user) if organises else [])


def submissions_for(user: Viewer) -> QuerySet[Submission]:
    rows = Submission.objects.exclude(FOR_HOST)
    rows = rows.select_related("deck", "version").defer("version__content")
    if access.can_moderate(user):
        return rows
    # A deck's editors have no say over a card that would enter somebody else's room.
    for_own_deck = Q(room="", version=None, deck__in=access.editable_decks(user))
    return rows.filter(_at_own_events(user) | for_own_deck)


def cases_for(user: Viewer) -> QuerySet[Case]:
    rows = Case.objects.select_related("deck").prefetch_related("reports")
    if access.can_moderate(user):
        return rows
    return rows.filter(_at_own_events(user) | Q(deck__in=access.editable_decks(user)))


def find_submission(user: Viewer, pk: int) -> Submission:
    if submission := submissions_for(user).filter(pk=pk).first():
        return submission
    raise no_such_submission()


def no_such_submission() -> NotFound:
    return NotFound("unknown_submission", "That card is no longer here.")


def find_case(user: Viewer, pk: int) -> Case:
    if case := cases_for(user).filter(pk=pk).first():
        return case
    raise NotFound("unknown_case", "There is no such reported card.")


def in_review_order(rows: QuerySet[Submission]) -> QuerySet[Submission]:
    """Cards for live rooms first, then the oldest. Each row gains `is_live`."""
    codes = rows.filter(status=PENDING).exclude(room="").values_list("room", flat=True)
    live = Q(room__in=lookups.live_rooms(codes.order_by().distinct()), status=PENDING)
    is_live = models.Case(models.When(live, then=True), default=False)
    # With no live room this is a bare constant, which PostgreSQL refuses to sort by.
    return rows.annotate(is_live=Cast(is_live, models.BooleanField())).order_by(*LIVE_FIRST)


def waiting_for(user: Viewer) -> QuerySet[Submission]:
    return in_review_order(submissions_for(user).filter(status=PENDING))


def waiting_by_room(codes: Iterable[str]) -> dict[str, int]:
    waiting = Submission.objects.filter(status=PENDING, room__in=codes)
    return dict(waiting.values_list("room").annotate(Count("id")))


def target_decks(user: Viewer) -> QuerySet[Deck]:
    """The decks whose drafts this reviewer may add a card to."""
    allowed = access.editable_by(user, Deck)
    if access.can_moderate(user):
        allowed |= Q(open_to_suggestions=True) | Q(library_version__isnull=False)
    return Deck.objects.filter(allowed)
