"""Each card's risk, concerns and words, stored so that the database can sort and search."""

import hashlib
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from decks.moderation.checks import checker
from decks.moderation.checks.catalogue import ANY, LANGUAGES, shipped
from decks.moderation.models import Submission
from decks.similarity import plain
from decks.validation import is_storable
from games.content import Card

RISKIEST_FIRST = ("-risk", "submitted_at", "id")
SOURCES = {
    "room": ~Q(room=""),
    "public": Q(room="", version=None, preset=None),
    "library": Q(version__isnull=False) | Q(preset__isnull=False),
}


@cache
def _fingerprint() -> str:
    """An upgrade that changes the checks has every card assessed again."""
    data = [(shipped(each).lists, shipped(each).phrases) for each in (*LANGUAGES, ANY)]
    return hashlib.sha256(repr(data).encode()).hexdigest()[:16]


def catch_up() -> None:
    # Two ranges can use the index, where "not equal" would read every row.
    stale = Q(checked_with__lt=_fingerprint()) | Q(checked_with__gt=_fingerprint())
    while rows := list(Submission.objects.filter(stale).select_related("version")[:100]):
        assessed = [(row, _assess(row)) for row in rows]
        with transaction.atomic():
            for row, fields in assessed:
                unchanged = {"pk": row.pk, "revision": row.revision, "status": row.status}
                Submission.objects.filter(**unchanged).update(**fields)


def _assess(row: Submission) -> dict[str, Any]:
    if row.version:
        return {"words": plain(row.text), "checked_with": _fingerprint()}
    return fields_for(row.card)


def fields_for(card: Card) -> dict[str, Any]:
    found = checker.check(card)
    return {
        "risk": found.risk,
        "concerns": " ".join(concern.reason for concern in found.concerns),
        "words": plain(f"{card.text} {card.penalty_text}"),
        "checked_with": _fingerprint(),
    }


def narrowed(
    rows: QuerySet[Submission], q: str = "", concern: str = "", source: str = ""
) -> QuerySet[Submission]:
    catch_up()
    if not is_storable(q + concern):
        return rows.none()
    wanted = [Q(words__contains=word) for word in plain(q[:200]).split()]
    if concern:
        wanted.append(Q(risk=0) if concern == "none" else Q(concerns__contains=concern))
    return rows.filter(SOURCES.get(source, Q()), *wanted)
