"""All that is kept of a purged room: how often each card was played, refused or set aside."""

from collections import Counter
from typing import get_args

from django.db.models import OuterRef, QuerySet, Subquery

from decks import access
from decks.access import Viewer
from games.content import Outcome
from hotseat.challenges import outcomes
from hotseat.events.models import CardTotal, PlayedCard
from hotseat.rooms.service import AnyRoom

# Totals move only in steps of this many rooms, or comparing two days would single out one room.
ROOMS_TO_HIDE_ONE = 5
COLUMNS = (*get_args(Outcome), "rooms")
BATCH = 500


def add_room(room: AnyRoom) -> None:
    """Call it inside the transaction that deletes the room."""
    counts = outcomes.of_deck_cards(room)
    card_ids = sorted(counts)
    for first in range(0, len(card_ids), BATCH):
        batch = card_ids[first : first + BATCH]
        CardTotal.objects.bulk_create([CardTotal(card_id=i) for i in batch], ignore_conflicts=True)
        totals = list(CardTotal.objects.select_for_update().filter(pk__in=batch).order_by("pk"))
        for total in totals:
            _add(total, counts[total.card_id])
        CardTotal.objects.bulk_create(
            totals, update_conflicts=True, update_fields=[*COLUMNS, "held"], unique_fields=["pk"]
        )


def cards_with_totals(user: Viewer) -> QuerySet[PlayedCard]:
    released = CardTotal.objects.filter(rooms__gt=0)
    own = released.filter(pk=OuterRef("card_id"))
    cards: QuerySet[PlayedCard] = PlayedCard._default_manager.filter(
        deck__in=access.editable_decks(user), card_id__in=released.values("pk")
    ).annotate(**{column: Subquery(own.values(column)) for column in COLUMNS})
    return cards


def _add(total: CardTotal, counts: Counter[Outcome]) -> None:
    total.held = Counter(total.held) + counts + Counter(rooms=1)
    if total.held["rooms"] >= ROOMS_TO_HIDE_ONE:
        for column, count in total.held.items():
            setattr(total, column, getattr(total, column) + count)
        total.held = {}
