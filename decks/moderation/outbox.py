"""News for the rooms. It is stored with the write that caused it, so a crash cannot lose it."""

from datetime import timedelta

from django.db import transaction

from decks.models import Takedown
from decks.moderation.models import Errand, Report, Submission
from decks.moderation.signals import errand_stored
from games.content import Card

# Errands are run again until they are this old, to catch a game that was being dealt meanwhile.
SETTLING = timedelta(seconds=20)


def post(card_id: str, room: str = "") -> None:
    errand = Errand.objects.create(card_id=card_id, room=room)
    transaction.on_commit(lambda: errand_stored.send(Errand, errand=errand))


def is_taken_down(card_id: str) -> bool:
    return Takedown.objects.filter(card_id=card_id).exists()


def was_reported(errand: Errand) -> bool:
    return Report.objects.filter(room=errand.room, case__card_id=errand.card_id).exists()


def card_due(errand: Errand) -> Card | None:
    """The card that the errand's room should hold by now. Errands may so run in any order."""
    if is_taken_down(errand.card_id) or was_reported(errand):
        return None
    submission = Submission.objects.filter(
        room=errand.room, card_id=errand.card_id, status=Submission.Status.APPROVED
    ).first()
    return submission.card if submission else None
