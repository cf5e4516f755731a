"""News for the rooms. It is stored with the write that caused it, so a crash cannot lose it."""

from datetime import timedelta

from django.db import transaction

from decks.models import Takedown
from decks.moderation.models import OutboxEntry, Report, Submission
from decks.moderation.signals import outbox_entry_stored
from games.content import Card

# An entry is delivered again until it is this old, to catch a game that was being dealt meanwhile.
SETTLING = timedelta(seconds=20)


def post(card_id: str, room: str = "") -> None:
    entry = OutboxEntry.objects.create(card_id=card_id, room=room)
    transaction.on_commit(lambda: outbox_entry_stored.send(OutboxEntry, entry=entry))


def is_taken_down(card_id: str) -> bool:
    return Takedown.objects.filter(card_id=card_id).exists()


def was_reported(entry: OutboxEntry) -> bool:
    return Report.objects.filter(room=entry.room, case__card_id=entry.card_id).exists()


def card_due(entry: OutboxEntry) -> Card | None:
    """The card that the entry's room should hold by now, whatever the order of delivery."""
    if is_taken_down(entry.card_id) or was_reported(entry):
        return None
    submission = Submission.objects.filter(
        room=entry.room, card_id=entry.card_id, status=Submission.Status.APPROVED
    ).first()
    return submission.card if submission else None
