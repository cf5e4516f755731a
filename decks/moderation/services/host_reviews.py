"""Guests' cards that go to their table's host, and never to the site's reviewers."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from decks.cards import check_card
from decks.moderation import policy
from decks.moderation.models import Submission, to_json
from decks.moderation.queue import FOR_HOST, PENDING, no_such_submission
from decks.moderation.services import reviewing
from decks.validation import check_text
from games.content import Card


def _sent_in(room: str, left_out: Collection[str]) -> QuerySet[Submission]:
    return Submission.objects.filter(FOR_HOST, room=room).exclude(author__in=left_out)


def waiting_in(room: str, left_out: Collection[str]) -> QuerySet[Submission]:
    """`left_out` holds the authors of an earlier party."""
    return _sent_in(room, left_out).filter(status=PENDING).order_by("id")


@transaction.atomic
def decide(
    *,
    room: str,
    left_out: Collection[str],
    pk: int,
    revision: int,
    decision: reviewing.Decision,
    note: str,
    edits: Mapping[str, Any],
    require_dealt: Callable[[Card], None],
) -> Submission:
    """The caller has checked that this is the room's host. Giving topics vouches for them."""
    submission = _sent_in(room, left_out).select_for_update().filter(pk=pk).first()
    if submission is None:
        raise no_such_submission()
    reviewing.require_current(submission, revision)
    check_text("note", note, policy.MAX_NOTE_LENGTH)
    submission.status, submission.note = reviewing.OUTCOMES[decision], note
    submission.decided_at = timezone.now()
    if decision == "approve":
        card = replace(reviewing.edited(submission.card, edits), id=submission.card_id)
        check_card(card)
        require_dealt(card)
        submission.approved = to_json(card)
    submission.save()
    if decision == "approve":
        reviewing.send_to_room(submission, submission.card)
    return submission
