"""An organiser's deck asks to enter the public library."""

from django.db import transaction
from django.db.models import QuerySet

from decks import access, audit
from decks.access import Actor
from decks.models import Deck
from decks.moderation.models import Submission
from games.refusals import Refusal

Status = Submission.Status


def requests_of(deck: Deck) -> QuerySet[Submission]:
    return Submission.objects.filter(version__deck=deck).order_by("-id")


@transaction.atomic
def ask_for_review(*, user: Actor, deck: Deck) -> Submission:
    """For the latest published version. It replaces any request that is still open."""
    access.require_manager(user, deck)
    deck = Deck.objects.select_for_update().get(pk=deck.pk)
    if deck.published_id in (None, deck.library_version_id):
        raise Refusal("nothing_to_review", "Publish a new version first.")
    if waiting := requests_of(deck).filter(status=Status.PENDING, version=deck.published).first():
        return waiting
    withdraw_request(user=user, deck=deck)
    requests_of(deck).filter(status=Status.CHANGES).update(status=Status.WITHDRAWN)
    request = Submission.objects.create(version=deck.published, deck=deck, for_library=True)
    audit.record(actor=user, action="submission.create", target=request, after={"deck": deck.slug})
    return request


@transaction.atomic
def withdraw_request(*, user: Actor, deck: Deck) -> None:
    access.require_manager(user, deck)
    for request in requests_of(deck).filter(status=Status.PENDING):
        still_waiting = Submission.objects.filter(pk=request.pk, status=Status.PENDING)
        if still_waiting.update(status=Status.WITHDRAWN):
            audit.record(actor=user, action="submission.withdraw", target=request)
