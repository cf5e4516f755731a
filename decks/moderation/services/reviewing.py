"""Deciding on a submission: once, and on exactly the revision that was read."""

from collections.abc import Mapping
from typing import Any, Literal

from django.db import transaction
from django.utils import timezone
from msgspec.structs import asdict, replace

from decks import access, audit
from decks.access import Actor
from decks.cards import check_card, make_card
from decks.models import Deck
from decks.moderation import outbox, policy, queue
from decks.moderation.models import Submission, to_json
from decks.moderation.services import preset_requests
from decks.moderation.services.writing import check_heat, new_card_id
from decks.services.decks import put_in_library
from decks.services.drafts import add_card
from decks.validation import Invalid, check_text
from games.content import Card
from games.refusals import Forbidden, Refusal

Decision = Literal["approve", "reject", "changes"]
Status = Submission.Status

# Every move stores the whole room, guests' cards included.
MAX_CARDS_PER_ROOM = 100
OUTCOMES = {"approve": Status.APPROVED, "reject": Status.REJECTED, "changes": Status.CHANGES}
WORDS = ("text", "penalty_text")


class Stale(Refusal):
    """The submission is no longer as the reviewer read it."""


@transaction.atomic
def decide(
    *,
    user: Actor,
    pk: int,
    revision: int,
    decision: Decision,
    reason: str = "",
    note: str = "",
    edits: Mapping[str, Any] | None = None,
    deck: Deck | Literal["as_offered"] | None = "as_offered",
) -> Submission:
    """`edits` and `deck` count only in an approval. With None, the card enters no deck."""
    submission = _claim(user, pk, revision, OUTCOMES[decision])
    _give_reason(submission, decision, reason, note)
    before = {"status": Status.PENDING} | _terms(submission)
    if decision == "approve" and submission.version:
        put_in_library(user=user, deck=submission.version.deck, version=submission.version)
    elif decision == "approve" and submission.preset_id:
        preset_requests.approve(user, submission)
    elif decision == "approve":
        _approve_card(user, submission, edits or {}, deck)
    if decision == "approve":
        _close_earlier_requests(submission)
    submission.decided_at, submission.decided_by = timezone.now(), audit.name_of(user)
    submission.save()
    audit.record(
        actor=user,
        action=f"submission.{decision}",
        target=submission,
        before=before,
        after={"status": submission.status, "revision": revision} | _terms(submission),
        reason=policy.in_words(submission.reason, submission.note),
    )
    return submission


@transaction.atomic
def reopen(*, user: Actor, pk: int, revision: int) -> Submission:
    """A rejected card waits again. An organiser may undo only their own rejection."""
    submission = queue.find_submission(user, pk)
    rejected = Submission.objects.filter(pk=pk, revision=revision, status=Status.REJECTED)
    cards = rejected.filter(version=None, preset=None)
    if not cards.update(status=Status.PENDING, reason="", note="", decided_at=None, decided_by=""):
        raise Stale("not_rejected", "Only a rejected card can be reopened.")
    if not access.can_moderate(user) and submission.decided_by != audit.name_of(user):
        raise Forbidden("forbidden", "Only a moderator may reopen what somebody else rejected.")
    change = {"before": {"status": Status.REJECTED}, "after": {"status": Status.PENDING}}
    audit.record(actor=user, action="submission.reopen", target=submission, reason="", **change)
    return queue.find_submission(user, pk)


def _close_earlier_requests(approved: Submission) -> None:
    sent_back = Submission.objects.filter(status=Status.CHANGES)
    if approved.version:
        sent_back.filter(version__deck=approved.version.deck_id).update(status=Status.WITHDRAWN)
    elif approved.preset_id:
        sent_back.filter(preset=approved.preset_id).update(status=Status.WITHDRAWN)


def _claim(user: Actor, pk: int, revision: int, outcome: str) -> Submission:
    """Of two reviewers who decide at once, this write lets exactly one through."""
    queue.find_submission(user, pk)
    read = Submission.objects.filter(pk=pk, revision=revision, status=Status.PENDING)
    is_ours = read.update(status=outcome)
    submission = queue.find_submission(user, pk)
    if not is_ours:
        raise _stale(submission)
    return submission


def require_current(submission: Submission, revision: int) -> None:
    if (submission.status, submission.revision) != (Status.PENDING, revision):
        raise _stale(submission)


def _stale(submission: Submission) -> Stale:
    if submission.status == Status.PENDING:
        return Stale("outdated", "It was rewritten after you opened it. Read it again.")
    return Stale("decided", "It has been decided or withdrawn already.")


def _give_reason(submission: Submission, decision: Decision, reason: str, note: str) -> None:
    check_text("note", note, policy.MAX_NOTE_LENGTH)
    if decision == "reject" and not (reason or note.strip()):
        reason = policy.OTHER
    if reason:
        policy.check_reason(reason)
    submission.reason = "" if decision == "approve" else reason
    submission.note = note.strip()


def _terms(submission: Submission) -> dict[str, Any]:
    """For the log, which cannot forget: all of a card but the words that a guest chose."""
    if submission.version:
        return {"deck": submission.version.deck.slug, "version": submission.version.number}
    if submission.preset:
        return {"preset": submission.preset.slug}
    card = asdict(submission.card)
    is_edited = any(card[name] != submission.written.get(name, "") for name in WORDS)  # type: ignore[union-attr]
    hidden = ("id", *WORDS, *(() if submission.card.reviewed else ("topics",)))
    return {name: value for name, value in card.items() if name not in hidden} | {
        "wording": "edited" if is_edited else "as written",
        "deck": submission.deck.slug if submission.deck else None,
    }


def edited(card: Card, edits: Mapping[str, Any]) -> Card:
    """Points that were not set follow those that were. Giving topics vouches for them."""
    fields = asdict(card)
    chain = ["heat", "reward", "refusal", "penalty"]
    changed = [n for n, name in enumerate(chain) if edits.get(name, fields[name]) != fields[name]]
    if changed:
        fields |= dict.fromkeys(chain[changed[0] + 1 :])
    fields |= edits
    fields |= {"topics": tuple(dict.fromkeys(fields["topics"])), "reviewed": "topics" in edits}
    return make_card(**fields)


def _approve_card(
    user: Actor,
    submission: Submission,
    edits: Mapping[str, Any],
    deck: Deck | Literal["as_offered"] | None,
) -> None:
    card = replace(edited(submission.card, edits), id=submission.card_id)
    check_card(card)
    submission.deck = _destination(user, submission, deck)
    submission.approved, submission.checked_with = to_json(card), ""
    if submission.room:
        send_to_room(submission, card)
    if submission.deck:
        # In sets of their own, so that the deck's other sets stay evenly matched.
        add_card(user=user, deck=submission.deck, card=card, set_name=f"guests-{card.heat}")


def _destination(
    user: Actor, submission: Submission, deck: Deck | Literal["as_offered"] | None
) -> Deck | None:
    allowed = queue.target_decks(user)
    chosen = allowed.filter(pk=submission.deck_id or 0).first() if deck == "as_offered" else deck
    if chosen and not submission.for_library:
        raise Invalid({"deck": "Its author offered this card for tonight only."})
    if chosen and not allowed.filter(pk=chosen.pk).exists():
        raise Invalid({"deck": "You cannot add cards to that deck."})
    if not (chosen or submission.room):
        raise Invalid({"deck": "This card is for no room, so it needs a deck."})
    if not chosen and submission.for_library and not access.can_moderate(user):
        _pass_on_to_moderators(submission)
    return chosen


def _pass_on_to_moderators(submission: Submission) -> None:
    """An organiser has settled tonight. The offer to the library is not theirs to drop."""
    Submission.objects.create(
        card_id=new_card_id(),
        written=submission.written,
        for_library=True,
        deck=submission.deck,
        author=submission.author,
        guest=submission.guest,
        submitted_at=submission.submitted_at,
    )


def send_to_room(submission: Submission, card: Card) -> None:
    check_heat(card, submission.cold_only)
    approved = Submission.objects.filter(room=submission.room, status=Status.APPROVED)
    if approved.count() > MAX_CARDS_PER_ROOM:
        raise Refusal(
            "too_many_cards", "That room has %(most)s guests’ cards.", most=MAX_CARDS_PER_ROOM
        )
    outbox.post(card.id, submission.room)
