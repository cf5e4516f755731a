"""Each card's risk, words, language and group, stored so that the database can sort and search."""

from typing import Any

from django.db import transaction
from django.db.models import Case, Q, QuerySet, Value, When
from rapidfuzz import fuzz, process

from decks.card_checks import MAX_CARDS_AT_ONCE
from decks.cards import placed
from decks.moderation.checks import site
from decks.moderation.checks.catalogue import WEIGHTS
from decks.moderation.checks.checker import Checker, language_of
from decks.moderation.models import Submission
from decks.similarity import ALIKE, plain
from decks.translating import texts_of
from decks.validation import is_storable
from games.content import Card

RISKIEST_FIRST = ("-risk", "submitted_at", "id")
SOURCES = {
    "room": ~Q(room=""),
    "public": Q(room="", version=None, preset=None),
    "library": Q(version__isnull=False) | Q(preset__isnull=False),
}
# A new card is compared with this many of the latest waiting ones.
MAX_GROUPED = 2000
BATCH = 100


def catch_up() -> None:
    checker = site.current()
    # Two ranges can use the index, where "not equal" would read every row.
    stale = Q(checked_with__lt=checker.fingerprint) | Q(checked_with__gt=checker.fingerprint)
    keys = list(Submission.objects.filter(stale).values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        rows = Submission.objects.filter(pk__in=keys[start : start + BATCH])
        _store([(row, _assess(row, checker)) for row in rows.select_related("version__deck")])
    _group_new_cards()


def _store(changes: list[tuple[Submission, dict[str, Any]]]) -> None:
    with transaction.atomic():
        for row, fields in changes:
            unchanged = {"pk": row.pk, "revision": row.revision, "status": row.status}
            Submission.objects.filter(**unchanged).update(**fields)


def _assess(row: Submission, checker: Checker) -> dict[str, Any]:
    if not row.version:
        return fields_for(row.card, checker)
    cards = [card for _, card in placed(row.version.runs())[:MAX_CARDS_AT_ONCE]]
    language = row.version.deck.language.partition("-")[0][:2]
    return _concerns_of(cards, checker) | {"words": plain(row.text), "language": language}


def fields_for(card: Card, checker: Checker) -> dict[str, Any]:
    words = " ".join(texts_of(card))
    return _concerns_of([card], checker) | {"words": plain(words), "language": language_of(words)}


def _concerns_of(cards: list[Card], checker: Checker) -> dict[str, Any]:
    raised = {concern.reason for card in cards for concern in checker.check(card).concerns}
    return {
        "risk": sum(WEIGHTS[rule] for rule in raised),
        "concerns": " ".join(rule for rule in WEIGHTS if rule in raised),
        "checked_with": checker.fingerprint,
    }


def _group_new_cards() -> None:
    waiting = Submission.objects.filter(status=Submission.Status.PENDING)
    if not (new := sorted(waiting.filter(group=""), key=lambda row: row.pk)):
        return
    cards = waiting.filter(version=None, preset=None).exclude(group="").order_by("-submitted_at")
    latest = list(cards.values_list("words", "group")[:MAX_GROUPED])[::-1]
    texts, groups = [words for words, _ in latest], [group for _, group in latest]
    changes = []
    for row in new:
        group = f"{row.pk}.{row.revision}"
        if not (row.version_id or row.preset_id):
            like = process.extractOne(row.words, texts, scorer=fuzz.ratio, score_cutoff=ALIKE)
            group = groups[like[2]] if like else group
            texts.append(row.words)
            groups.append(group)
            del texts[:-MAX_GROUPED], groups[:-MAX_GROUPED]
        changes.append((row.pk, When(pk=row.pk, revision=row.revision, then=Value(group))))
    for start in range(0, len(changes), BATCH):
        batch = dict(changes[start : start + BATCH])
        waiting.filter(pk__in=batch, group="").update(
            group=Case(*batch.values(), default=Value(""))
        )


def narrowed(
    rows: QuerySet[Submission], q: str = "", concern: str = "", source: str = "", **exactly: str
) -> QuerySet[Submission]:
    """`exactly` names columns, and an empty value leaves its column open."""
    catch_up()
    if not is_storable("".join([q, concern, *exactly.values()])):
        return rows.none()
    wanted = [Q(words__contains=word) for word in plain(q[:200]).split()]
    if concern:
        wanted.append(Q(risk=0) if concern == "none" else Q(concerns__contains=concern))
    columns = {name: value for name, value in exactly.items() if value}
    return rows.filter(SOURCES.get(source, Q()), *wanted, **columns)
