"""Reports, the one case that each card has, and takedowns."""

from collections.abc import Iterable
from typing import Literal

from django.db import transaction
from django.utils import timezone

from decks import access, audit
from decks.access import Actor
from decks.cards import placed
from decks.models import Deck, Takedown
from decks.moderation import outbox, policy, queue
from decks.moderation.models import Case, Report, Submission, to_json
from decks.moderation.services.safeguards import require_moderator
from decks.services.identity import translated_copies
from decks.services.reading import read_version
from decks.translating import wordings
from decks.validation import check_text
from games.content import Card
from games.refusals import Forbidden, NotFound, Refusal

Ruling = Literal["take_down", "keep", "restore"]
Status = Case.Status

# Each ruling's outcome, and the states that it applies to.
RULINGS = {
    "take_down": (Status.TAKEN_DOWN, (Status.OPEN, Status.KEPT)),
    "keep": (Status.KEPT, (Status.OPEN,)),
    "restore": (Status.KEPT, (Status.TAKEN_DOWN,)),
}


def reported_cards(card_ids: Iterable[str]) -> list[Card]:
    return [case.card for case in Case.objects.filter(card_id__in=card_ids)]


@transaction.atomic
def report(*, card: Card, room: str, mark: str, reason: str) -> None:
    """Counted once for each `mark`. The card leaves that room for good, whatever is decided."""
    policy.check_reason(reason)
    case = _case_about(card)
    details = {"case": case, "reason": reason, "room": room}
    _, is_new = Report.objects.get_or_create(mark=mark, defaults=details)
    if is_new:
        _bring_up(case, card)
        audit.record(actor=None, action="report.add", target=case, reason=policy.REASONS[reason])
    outbox.post(card.id, room)


def _case_about(card: Card) -> Case:
    submission = Submission.objects.filter(card_id=card.id).first()
    if submission:
        deck, event = submission.deck, "" if submission.deck else submission.event
    else:
        deck, event = _home_deck(card.id), ""
    facts = {"seen": to_json(card), "deck": deck, "event": event, "submission": submission}
    return Case.objects.select_for_update().get_or_create(card_id=card.id, defaults=facts)[0]


def _home_deck(card_id: str) -> Deck | None:
    number = card_id.partition("-")[0]
    return Deck.objects.filter(pk=number).first() if number.isdecimal() else None


def _bring_up(case: Case, card: Card) -> None:
    is_reworded = wordings(case.card) != wordings(card)
    if case.status == Status.KEPT:
        case.status, case.opened_at = Status.OPEN, timezone.now()
    elif not is_reworded:
        return
    case.seen = to_json(card)
    case.revision += 1
    case.save()


@transaction.atomic
def rule(
    *, user: Actor, pk: int, revision: int, ruling: Ruling, reason: str = "", note: str = ""
) -> Case:
    queue.find_case(user, pk)
    case = Case.objects.select_for_update().get(pk=pk)
    outcome, applies_to = RULINGS[ruling]
    if case.revision != revision or case.status not in applies_to:
        raise Refusal("outdated", "This case changed after you opened it. Read it again.")
    if not may_rule(user, case, ruling):
        raise Forbidden("forbidden", "Only a moderator may let this card stay in play.")
    check_text("note", note, policy.MAX_NOTE_LENGTH)
    case.reason, case.note = (reason or policy.OTHER) if ruling == "take_down" else "", note
    if case.reason:
        policy.check_reason(case.reason)
    _settle(user, case, outcome, ruling)
    return case


def may_rule(user: Actor, case: Case, ruling: str) -> bool:
    """An organiser neither overrules a moderator, nor dismisses reports about a public deck."""
    if access.can_moderate(user) or ruling == "take_down":
        return True
    is_public = case.deck is not None and case.deck.is_public
    return not (is_public or (ruling == "restore" and case.by_moderator))


def _settle(user: Actor, case: Case, outcome: str, ruling: Ruling) -> None:
    before, why = {"status": case.status}, policy.in_words(case.reason, case.note)
    case.status, case.revision = outcome, case.revision + 1
    case.decided_by, case.by_moderator = audit.name_of(user), access.can_moderate(user)
    case.save()
    # An organiser's ruling must not reach a card that is somebody else's by now.
    copies = translated_copies(case.card) if case.by_moderator else []
    if ruling == "take_down":
        for card_id in (case.card_id, *copies):
            Takedown.objects.get_or_create(card_id=card_id, defaults={"reason": why})
            outbox.post(card_id)
        _reject_twins(user, case)
    elif ruling == "restore":
        on_their_own = Case.objects.filter(status=Status.TAKEN_DOWN).values("card_id")
        lifted = Takedown.objects.filter(card_id__in=[case.card_id, *copies])
        lifted.exclude(card_id__in=on_their_own).delete()
        if case.submission and case.submission.room:
            outbox.post(case.card_id, case.submission.room)
    # A card that is in no deck is a guest's words for one night, and the log cannot forget.
    after = {"status": outcome} | ({"card": case.card.text} if case.deck else {})
    audit.record(
        actor=user, action=f"report.{ruling}", target=case, before=before, after=after, reason=why
    )


def _reject_twins(user: Actor, case: Case) -> None:
    """The copy of a guest's card that was passed on to the moderators, for the library."""
    if original := case.submission:
        waiting = Submission.objects.filter(status=Submission.Status.PENDING, room="")
        for twin in waiting.filter(submitted_at=original.submitted_at, written=original.written):
            twin.status, twin.reason = Submission.Status.REJECTED, case.reason
            twin.decided_at, twin.decided_by = timezone.now(), case.decided_by
            twin.save()
            why = policy.in_words(case.reason, "")
            audit.record(actor=user, action="submission.reject", target=twin, reason=why)


@transaction.atomic
def take_down_approved(*, user: Actor, pk: int) -> Case:
    """For an approval that was a mistake, which should not have to wait for a report."""
    submission = queue.find_submission(user, pk)
    if (
        submission.status != Submission.Status.APPROVED
        or submission.version_id
        or submission.preset_id
    ):
        raise Refusal("not_approved", "Only an approved card can be taken down.")
    case = _case_about(submission.card)
    return rule(user=user, pk=case.pk, revision=case.revision, ruling="take_down")


def published_card(*, user: Actor, deck: Deck, card_id: str, number: int | None = None) -> Card:
    require_moderator(user)
    for _, card in placed(read_version(user=user, deck=deck, number=number)):
        if card.id == card_id:
            return card
    raise NotFound("unknown_card", "That card is not in this version, or is taken down already.")


def take_down_published(
    *, user: Actor, deck: Deck, card_id: str, number: int | None = None, reason: str, note: str
) -> Case:
    """For a card that a moderator comes across in a deck, with or without a report."""
    card = published_card(user=user, deck=deck, card_id=card_id, number=number)
    with transaction.atomic():
        case = _case_about(card)
        _bring_up(case, card)
        grounds = {"reason": reason, "note": note}
        return rule(user=user, pk=case.pk, revision=case.revision, ruling="take_down", **grounds)
