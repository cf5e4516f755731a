"""Runs moderation's errands in the rooms: at once, and then again until they have settled."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

from asgiref.sync import async_to_sync, sync_to_async
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from decks.moderation import outbox
from decks.moderation.models import OutboxEntry
from games.refusals import NotFound, Unavailable
from games.registry import ENGINES
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import rows
from hotseat.rooms.runtime.hub import Hub, hub
from hotseat.rooms.state import AnyRoom
from hotseat.rooms.table import guest_cards
from hotseat.rooms.table.timer import Transition

RETRY_SECONDS = 3

logger = logging.getLogger(__name__)
_rounds: WeakKeyDictionary[Hub, asyncio.Task[None]] = WeakKeyDictionary()


def run(errands: Iterable[OutboxEntry]) -> list[OutboxEntry]:
    """Blocks, outside any transaction. Gives the errands that got through."""
    done = []
    for errand in errands:
        try:
            _run(errand)
            done.append(errand)
        except (Unavailable, DatabaseError) as error:
            logger.warning("A moderated card will reach its rooms later (%s)", type(error).__name__)
    return done


def _run(errand: OutboxEntry) -> None:
    def remove(room: AnyRoom, now: float) -> AnyRoom:
        return guest_cards.remove(room, errand.card_id, now)

    if not errand.room:
        holders = _holders(errand.card_id) if outbox.is_taken_down(errand.card_id) else []
        _change(holders, remove)
    elif outbox.was_reported(errand):
        _change([errand.room], lambda room, now: guest_cards.bar(room, errand.card_id, now))
    elif card := outbox.card_due(errand):
        _change([errand.room], lambda room, now: guest_cards.add(room, card))
    else:
        _change([errand.room], remove)


def _holders(card_id: str) -> list[str]:
    """Found from the rows alone, so that no other room is locked, loaded or written."""
    games = [engine.id for engine in ENGINES.values() if engine.uses_decks]
    stored = StoredRoom.objects.filter(game__in=games).values_list("game", "format", "state")
    mentioning = (row for row in stored.iterator(100) if card_id.encode() in bytes(row[2]))
    rooms = (rows.decode(game, format, bytes(state)) for game, format, state in mentioning)
    return [r.code for r in rooms if guest_cards.remove(r, card_id, time.time()) is not r]


@async_to_sync
async def _change(codes: list[str], transition: Transition) -> None:
    async def change(code: str) -> None:
        with suppress(NotFound):
            await hub().change(code, transition, by_person=False)

    await asyncio.gather(*map(change, codes))


def run_outbox() -> bool:
    """Run every stored errand, and drop those that have settled. False once none is left."""
    settled_before = timezone.now() - outbox.SETTLING
    done = run(list(OutboxEntry.objects.order_by("id")))
    OutboxEntry.objects.filter(pk__in=[e.pk for e in done], created_at__lt=settled_before).delete()
    return OutboxEntry.objects.exists()


def keep_trying() -> None:
    """From any thread: have the serving process work through the outbox."""
    serving = Hub.serving
    if serving and not serving.loop.is_closed():
        serving.loop.call_soon_threadsafe(_start_rounds, serving)


def _start_rounds(serving: Hub) -> None:
    if serving not in _rounds or _rounds[serving].done():
        _rounds[serving] = serving.spawn(_make_rounds())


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
