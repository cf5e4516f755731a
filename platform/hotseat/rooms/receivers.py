"""The rooms' answers to moderation, and what moderation must forget with them."""

import time
from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from decks.moderation.guests import Writer
from decks.moderation.models import OutboxEntry, Submission
from decks.moderation.queue import lookups
from decks.moderation.services import forgetting
from decks.moderation.signals import outbox_entry_stored
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import courier, rows
from hotseat.rooms.signals import guest_forgotten, purge_due, room_purged
from hotseat.rooms.state import AnyRoom, Member

LIVE_SECONDS = 3600


@receiver(outbox_entry_stored)
def deliver_entry(entry: OutboxEntry, **_: Any) -> None:
    try:
        courier.run([entry])
    finally:
        courier.keep_trying()


def live_rooms(codes: Iterable[str]) -> list[str]:
    recent = StoredRoom.objects.filter(pk__in=codes, active_at__gt=time.time() - LIVE_SECONDS)
    rooms = rows.read_many(recent.values_list("code", flat=True))
    return [room.code for room in rooms if room.status != "finished"]


lookups.live_rooms = live_rooms


@receiver(guest_forgotten)
def forget_guest(room: AnyRoom, member: Member, **_: Any) -> None:
    forgetting.forget_guest(writer=Writer.in_room(room.code, member.id, member.guest))


@receiver(room_purged)
def forget_room(room: AnyRoom, **_: Any) -> None:
    if room.engine.uses_decks:
        forgetting.forget_rooms(codes=[room.code])


@receiver(purge_due)
def catch_up(**_: Any) -> bool:
    """Also at each start, so this is what finds the outbox entries of a process that died."""
    if OutboxEntry.objects.exists():
        courier.keep_trying()
    # A card can be submitted in the very moment that its room is purged.
    late = Submission.objects.exclude(room="").exclude(room__in=StoredRoom.objects.values("code"))
    if codes := set(late.values_list("room", flat=True)):
        forgetting.forget_rooms(codes=codes)
    return forgetting.forget_the_old() or bool(codes)
