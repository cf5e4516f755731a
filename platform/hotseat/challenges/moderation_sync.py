"""Delivers moderation's outbox to the rooms: at once, and again until each entry has settled."""

import asyncio
import logging
import time
from collections.abc import Iterable
from functools import partial

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from decks.moderation import outbox
from decks.moderation.models import OutboxEntry, Submission
from games.content import Card
from games.refusals import Unavailable
from games.registry import ENGINES
from hotseat.challenges import guest_cards
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom

RETRY_SECONDS = 3

logger = logging.getLogger(__name__)


def run(entries: Iterable[OutboxEntry]) -> list[OutboxEntry]:
    """Blocks, outside any transaction. Gives the entries that got through."""
    done = []
    for entry in entries:
        try:
            _run(entry)
            done.append(entry)
        except (Unavailable, DatabaseError) as error:
            logger.warning("A moderated card will reach its rooms later (%s)", type(error).__name__)
    return done


def _run(entry: OutboxEntry) -> None:
    def remove(room: AnyRoom, now: float) -> AnyRoom:
        return guest_cards.remove(room, entry.card_id, now)

    if not entry.room:
        holders = _holders(entry.card_id) if outbox.is_taken_down(entry.card_id) else []
        rooms.maintain(holders, remove)
    elif outbox.was_reported(entry):
        rooms.maintain([entry.room], lambda room, now: guest_cards.bar(room, entry.card_id, now))
    elif card := outbox.card_due(entry):
        rooms.maintain([entry.room], partial(_add, card, _author_of(entry)))
    else:
        rooms.maintain([entry.room], remove)


def _add(card: Card, author: str, room: AnyRoom, now: float) -> AnyRoom:
    return room if guest_cards.is_of_former_party(room, author) else guest_cards.add(room, card)


def _author_of(entry: OutboxEntry) -> str:
    written = Submission.objects.filter(room=entry.room, card_id=entry.card_id)
    return written.values_list("author", flat=True).first() or ""


def _holders(card_id: str) -> list[str]:
    found = rooms.mentioning(card_id, [engine.id for engine in ENGINES.values() if engine.cards])
    return [r.code for r in found if guest_cards.remove(r, card_id, time.time()) is not r]


def run_outbox() -> bool:
    """Run every stored entry, and drop those that have settled. False once none is left."""
    settled_before = timezone.now() - outbox.SETTLING
    done = run(list(OutboxEntry.objects.order_by("id")))
    OutboxEntry.objects.filter(pk__in=[e.pk for e in done], created_at__lt=settled_before).delete()
    return OutboxEntry.objects.exists()


def keep_trying() -> None:
    """From any thread: have the serving process work through the outbox."""
    rooms.run_in_background(_make_rounds)


async def _make_rounds() -> None:
    while await sync_to_async(_one_round, thread_sensitive=False)():
        await asyncio.sleep(RETRY_SECONDS)


def _one_round() -> bool:
    try:
        return run_outbox()
    except DatabaseError:
        return True
    finally:
        connection.close()
