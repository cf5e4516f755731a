"""Erasing what guests wrote for one night, and every link to who they were."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from decks.moderation import outbox
from decks.moderation.guests import Writer
from decks.moderation.models import GUEST_PREFIX, Block, Case, OutboxEntry, Report, Submission
from decks.moderation.queue import FOR_HOST

# As long as the cookie that tells a guest's browser from others.
KEEP_LINKS_FOR = timedelta(days=14)
_OFFER_STANDS = Q(
    for_library=True, status__in=[Submission.Status.PENDING, Submission.Status.APPROVED]
)


@transaction.atomic
def forget_guest(*, writer: Writer) -> None:
    theirs = Submission.objects.filter(Q(author=writer.author) | Q(guest=writer.guest))
    # A card that left the piles just as its author left the room would give the author away.
    dealt = theirs.filter(status=Submission.Status.APPROVED)
    OutboxEntry.objects.filter(card_id__in=dealt.values("card_id")).exclude(room="").delete()
    # No reviewer has kept personal details out of a table's own cards, so those do go.
    for card_id, room in dealt.filter(FOR_HOST).values_list("card_id", "room"):
        outbox.post(card_id, room)
    _erase(theirs)


@transaction.atomic
def forget_rooms(*, codes: Collection[str]) -> None:
    _erase(Submission.objects.filter(room__in=codes), room="", event="", cold_only=False)
    # These outlived their submissions, whose authors had themselves forgotten.
    orphans = Case.objects.filter(card_id__startswith=GUEST_PREFIX, submission=None)
    orphans.filter(reports__room__in=codes).delete()
    Report.objects.filter(room__in=codes).update(room="")
    OutboxEntry.objects.filter(room__in=codes).delete()


@transaction.atomic
def forget_the_old() -> bool:
    """Blocks, and suggestions that no room's end will clear. True if there were any."""
    long_ago = timezone.now() - KEEP_LINKS_FOR
    lifted, _ = Block.objects.filter(created_at__lt=long_ago).delete()
    old = Submission.objects.filter(room="", version=None, submitted_at__lt=long_ago)
    return bool(_erase(old.exclude(_OFFER_STANDS, author="")) + lifted)


def _erase(rows: QuerySet[Submission], **cleared: object) -> int:
    """An offer to the library stays, as nobody's."""
    deleted, _ = rows.filter(~_OFFER_STANDS | Q(status="approved", deck=None)).delete()
    return deleted + rows.update(author="", guest="", **cleared)
