"""How moderation is going: what waits, what was decided, and where the checks were wrong."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from decks.moderation import policy
from decks.moderation.checks import site
from decks.moderation.checks.catalogue import WEIGHTS
from decks.moderation.models import Submission
from decks.translating import texts_of

PERIOD = timedelta(days=30)
AGES = {
    "Under an hour": timedelta(0),
    "An hour to a day": timedelta(hours=1),
    "A day to a week": timedelta(days=1),
    "Over a week": timedelta(weeks=1),
}
MAX_CARDS, MAX_CHECKS = 1000, 10
Status = Submission.Status


def backlog_by_age(rows: QuerySet[Submission]) -> dict[str, int]:
    now, waiting = timezone.now(), rows.filter(status=Status.PENDING)
    older = [waiting.filter(submitted_at__lte=now - age).count() for age in AGES.values()]
    return {label: n - rest for label, n, rest in zip(AGES, older, [*older[1:], 0], strict=True)}


def _decided(rows: QuerySet[Submission]) -> QuerySet[Submission]:
    outcomes = (Status.APPROVED, Status.REJECTED, Status.CHANGES)
    return rows.filter(status__in=outcomes, decided_at__gte=timezone.now() - PERIOD)


def decisions_by_reason(rows: QuerySet[Submission]) -> dict[str, int]:
    counts = _decided(rows).values_list("status", "reason").annotate(n=Count("id")).order_by("-n")
    return {
        ": ".join(filter(None, (Status(status).label, policy.REASONS.get(reason)))): n
        for status, reason, n in counts
    }


class Overruled(NamedTuple):
    language: str
    rule: str
    phrase: str
    # Words that it marked on a card that was approved.
    example: str
    approved: int
    raised: int

    @property
    def label(self) -> str:
        return policy.REASONS[self.rule]


def overruled_checks(rows: QuerySet[Submission]) -> list[Overruled]:
    """A check is overruled when a card is approved with the words that it marks."""
    checker = site.current()
    examples: dict[tuple[str, str, str], str] = {}
    raised: Counter[tuple[str, str, str]] = Counter()
    approved: Counter[tuple[str, str, str]] = Counter()
    cards = _decided(rows).filter(risk__gt=0, version=None).order_by("-decided_at")
    for row in cards[:MAX_CARDS]:
        found = {
            (mark.language, mark.subject, mark.phrase): text[mark.start : mark.end]
            for text in texts_of(row.card)
            for mark in checker.marks(text)
            if mark.subject in WEIGHTS
        }
        raised.update(found.keys())
        if row.status == Status.APPROVED:
            approved.update(found.keys())
            examples |= found
    return [
        Overruled(*key, examples[key], count, raised[key])
        for key, count in approved.most_common(MAX_CHECKS)
    ]
