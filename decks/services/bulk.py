"""All-or-nothing writes of many cards.

Live games need SQLite's one write lock, so everything is prepared first, and the transaction
only runs ready-made statements. The ORM's bulk methods would build theirs while holding it.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from decks import access, audit
from decks.access import Actor
from decks.models import Deck, DraftCard, DraftSet
from decks.services.planning import Plan, check_sets, plan_import, plan_overwrite
from decks.services.reading import CARD_FIELDS, Row
from decks.validation import EditConflict
from games.content import CardSet

# The `draft_revision` that an editor was shown, or None to take the draft as it is.
Seen = int | None

_ATTEMPTS = 3
_AS_JSON = ("topics", "translations", "outdated")
_TABLE = DraftCard._meta.db_table
_COLUMNS = [f'"{name}"' for name in ("set_id", "position", "card_id", *CARD_FIELDS)]
_INSERT = (
    f"INSERT INTO {_TABLE} ({', '.join(_COLUMNS)}, deck_id, revision)"
    f" VALUES ({'%s, ' * len(_COLUMNS)}%s, 1)"
)
_UPDATE = (
    f"UPDATE {_TABLE} SET {' = %s, '.join(_COLUMNS)} = %s, revision = revision + 1 WHERE id = %s"
)
_MOVE = f'UPDATE {_TABLE} SET "position" = %s WHERE id = %s'
_DELETE = f"DELETE FROM {_TABLE} WHERE id = %s"


def preview_cards(
    *, user: Actor, deck: Deck, sets: Sequence[CardSet], replace: bool = False
) -> dict[str, int]:
    """What `write_cards` would answer, or raise. Nothing is stored."""
    access.require_editor(user, deck)
    check_sets(sets)
    return plan_import(deck, sets, replacing=replace).counts()


def write_cards(
    *,
    user: Actor,
    deck: Deck,
    sets: Sequence[CardSet],
    replace: bool = False,
    reason: str = "",
    seen: Seen = None,
) -> dict[str, int]:
    """Merge cards into the draft, or replace it. A set may be listed again, to keep their order."""
    access.require_editor(user, deck)
    check_sets(sets)
    return carry_out(
        user, deck, lambda: plan_import(deck, sets, replacing=replace), "deck.import", reason, seen
    )


def overwrite(
    user: Actor, deck: Deck, sets: Sequence[CardSet], *, action: str, reason: str, seen: Seen = None
) -> dict[str, int]:
    return carry_out(user, deck, lambda: plan_overwrite(deck, sets), action, reason, seen)


def carry_out(
    user: Actor,
    deck: Deck,
    make_plan: Callable[[], Plan],
    action: str,
    reason: str,
    seen: Seen = None,
) -> dict[str, int]:
    """Plan again if the draft changed between planning and writing, unless it must be as `seen`."""
    for _ in range(_ATTEMPTS):
        deck.refresh_from_db()
        if seen not in (None, deck.draft_revision):
            break
        plan = make_plan()
        if plan.is_empty() and plan.heats == deck.set_heats():
            return plan.counts()
        added = [(*_values(row), deck.pk) for row in plan.added]
        changed = [(*_values(row), row.pk) for row in plan.changed]
        with transaction.atomic():
            if _claim(deck):
                _execute(deck, plan, added, changed)
                audit.record(
                    actor=user, action=action, target=deck, after=plan.counts(), reason=reason
                )
                return plan.counts()
    raise EditConflict(deck)


def _claim(deck: Deck) -> bool:
    unchanged = Deck.objects.filter(pk=deck.pk, draft_revision=deck.draft_revision)
    deck.draft_revision += 1
    return bool(unchanged.update(draft_revision=F("draft_revision") + 1, updated_at=timezone.now()))


def _values(row: Row) -> tuple[Any, ...]:
    card = row.card
    fields = (
        json.dumps(getattr(card, name)) if name in _AS_JSON else getattr(card, name)
        for name in CARD_FIELDS
    )
    return (row.set_name, row.position, card.id, *fields)


def _execute(
    deck: Deck, plan: Plan, added: list[tuple[Any, ...]], changed: list[tuple[Any, ...]]
) -> None:
    DraftSet.objects.bulk_create(
        [DraftSet(deck=deck, name=name, heat=heat) for name, heat in plan.heats.items()],
        update_conflicts=True,
        update_fields=["heat"],
        unique_fields=["deck", "name"],
    )
    set_ids = dict(deck.sets.values_list("name", "pk"))
    with connection.cursor() as cursor:
        cursor.executemany(_DELETE, [(row.pk,) for row in plan.removed])
        cursor.executemany(_MOVE, [(row.position, row.pk) for row in plan.moved])
        cursor.executemany(_UPDATE, [(set_ids[row[0]], *row[1:]) for row in changed])
        cursor.executemany(_INSERT, [(set_ids[row[0]], *row[1:]) for row in added])
    deck.sets.exclude(name__in=plan.heats).delete()
