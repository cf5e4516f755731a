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
from decks.moderation.signals import assessments_outdated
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
FEW = 20
PENDING = Submission.Status.PENDING


def catch_up() -> None:
    """Assesses new cards. After a change of the checks it does a few, and hands on the rest."""
    checker = site.current()
    keys = list(Submission.objects.filter(checked_with="").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        _assess_all(Submission.objects.filter(pk__in=keys[start : start + BATCH]), checker)
    _group_new_cards()
    if (stale := _outdated(checker)).exists():
        _assess_all(stale.filter(status=PENDING, version=None)[:FEW], checker)
        assessments_outdated.send(Submission)


def assess_a_few_again() -> bool:
    """Waiting cards come first. False once none is left."""
    checker = site.current()
    stale = _outdated(checker)
    waiting = stale.filter(status=PENDING)
    return _assess_all(waiting[:FEW], checker) or _assess_all(stale[:FEW], checker)


def count_outdated(rows: QuerySet[Submission]) -> int:
    return rows.filter(status=PENDING, pk__in=_outdated(site.current())).count()


def _outdated(checker: Checker) -> QuerySet[Submission]:
    # Two ranges can use the index, where "not equal" would read every row.
    now = checker.fingerprint
    return Submission.objects.filter(Q(checked_with__lt=now) | Q(checked_with__gt=now))


def _assess_all(rows: QuerySet[Submission], checker: Checker) -> bool:
    changes = [(row, _assess(row, checker)) for row in rows.select_related("version__deck")]
    if changes:
        _store(changes)
    return bool(changes)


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
    waiting = Submission.objects.filter(status=PENDING)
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
