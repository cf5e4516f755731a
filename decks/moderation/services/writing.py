"""What a guest does: submit a card, revise it, withdraw it."""

import secrets
import unicodedata
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from decks import audit
from decks.cards import check_card
from decks.models import Deck
from decks.moderation import outbox, triage
from decks.moderation.checks import site
from decks.moderation.guests import Table, Writer
from decks.moderation.models import GUEST_PREFIX, Block, Submission, to_json
from decks.moderation.queue import PENDING, no_such_submission
from decks.validation import is_storable
from games.content import MAX_TEXT_LENGTH, OWN_PREFIX, Card
from games.refusals import Forbidden, Malformed, NotFound, Refusal, TooFast

MAX_WAITING_PER_GUEST = 20
Status = Submission.Status


def written_by(writer: Writer) -> QuerySet[Submission]:
    return Submission.objects.filter(author=writer.author).order_by("-id")


def open_deck(slug: str) -> Deck:
    decks = Deck.objects.filter(open_to_suggestions=True)
    if is_storable(slug) and (deck := decks.filter(slug=slug).first()):
        return deck
    raise NotFound("unknown_deck", "That deck takes no suggestions.")


def library_deck_among(slugs: Sequence[str]) -> Deck | None:
    """Where a room's card goes if the reviewer picks no other deck."""
    decks = Deck.objects.filter(library_version__isnull=False).order_by("id")
    inviting = decks.filter(open_to_suggestions=True, slug__in=slugs)
    return inviting.first() or decks.filter(owner=None).first()


@transaction.atomic
def submit(
    *,
    writer: Writer,
    card: Card,
    table: Table,
    for_library: bool,
    deck: Deck | None = None,
    seed: str = "",
    for_host: bool = False,
) -> Submission:
    """A repeat with the same secret `seed` gives the submission that the first call made."""
    card_id = new_card_id(seed, OWN_PREFIX if for_host else GUEST_PREFIX)
    if seed and (earlier := written_by(writer).filter(card_id=card_id).first()):
        return earlier
    _check(writer, card, table.cold_only)
    _check_allowance(writer)
    submission = Submission.objects.create(
        card_id=card_id,
        written=to_json(card),
        for_library=for_library,
        deck=deck if for_library else None,
        **writer._asdict(),
        **table._asdict(),
        **triage.fields_for(card, site.current()),
    )
    audit.record(actor=None, action="submission.create", target=submission)
    return submission


def new_card_id(seed: str = "", prefix: str = GUEST_PREFIX) -> str:
    return prefix + (seed[:16] or secrets.token_hex(8))


@transaction.atomic
def revise(*, writer: Writer, pk: int, card: Card) -> Submission:
    submission = _own(writer, pk)
    if not submission.can_revise:
        raise Refusal("decided", "This card can no longer be changed. You can write a new one.")
    _check(writer, card, submission.cold_only)
    submission.written = to_json(card)
    submission.revision += 1
    submission.checked_with = submission.group = ""
    submission.submitted_at = timezone.now()
    _move(submission, PENDING, "submission.revise")
    return submission


@transaction.atomic
def withdraw(*, writer: Writer, pk: int) -> None:
    submission = _own(writer, pk)
    if submission.status == Status.WITHDRAWN:
        return
    if not submission.can_withdraw:
        raise Refusal("decided", "This card can no longer be withdrawn.")
    if submission.status == Status.APPROVED and submission.room:
        outbox.post(submission.card_id, submission.room)
    _move(submission, Status.WITHDRAWN, "submission.withdraw")


def _own(writer: Writer, pk: int) -> Submission:
    if submission := written_by(writer).select_for_update().filter(pk=pk).first():
        return submission
    raise no_such_submission()


def _move(submission: Submission, status: str, action: str) -> None:
    before = {"status": submission.status}
    submission.status = status
    submission.save()
    after = {"status": status, "revision": submission.revision}
    audit.record(actor=None, action=action, target=submission, before=before, after=after)


def check_not_blocked(writer: Writer) -> None:
    if Block.objects.filter(guest=writer.guest).exists():
        raise Forbidden("blocked", "A moderator has stopped you from sending cards.")


def _check(writer: Writer, card: Card, cold_only: bool) -> None:
    check_not_blocked(writer)
    check_words(card)
    check_card(card)
    check_heat(card, cold_only)


def check_heat(card: Card, cold_only: bool) -> None:
    if cold_only and card.heat == "hot":
        raise Refusal("too_hot", "This table plays cold cards only.")


def check_words(card: Card) -> None:
    """The mistakes that a guest can make in the form, in words that are translated."""
    if all(unicodedata.category(char)[0] in "ZC" for char in card.text):
        raise Malformed("invalid", "A card needs a challenge.")
    if (length := max(len(card.text), len(card.penalty_text))) > MAX_TEXT_LENGTH:
        raise Malformed(
            "too_long",
            "That is %(length)s characters, and a card has room for %(most)s.",
            length=length,
            most=MAX_TEXT_LENGTH,
        )
    if not is_storable(card.text + card.penalty_text):
        raise Malformed("invalid", "That holds a hidden character. Retype it instead of pasting.")


def _check_allowance(writer: Writer) -> None:
    waiting = Submission.objects.filter(guest=writer.guest, status__in=[PENDING, Status.CHANGES])
    if settings.RATE_LIMITS and waiting.count() >= MAX_WAITING_PER_GUEST:
        raise TooFast(
            "too_many_waiting",
            "%(most)s of your cards are waiting. Withdraw one, or wait for a decision.",
            most=MAX_WAITING_PER_GUEST,
        )
