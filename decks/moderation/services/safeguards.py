"""Blocking a guest, and the list of words to flag."""

from django.db import transaction

from decks import access, audit
from decks.access import Actor
from decks.moderation import policy, queue
from decks.moderation.models import Block, FlaggedWord
from decks.validation import check_model, check_text
from games.refusals import Forbidden, NotFound, Refusal


def require_moderator(user: Actor) -> None:
    if not access.can_moderate(user):
        raise Forbidden("forbidden", "Only moderators and admins may do this.")


@transaction.atomic
def block_author(*, user: Actor, pk: int, note: str = "") -> Block:
    """Block the browser that sent this submission. Others at its address are not affected."""
    require_moderator(user)
    check_text("note", note, policy.MAX_NOTE_LENGTH)
    submission = queue.find_submission(user, pk)
    if not submission.guest:
        raise Refusal("forgotten", "Nothing links this card to a guest any more.")
    details = {"note": note, "created_by": audit.name_of(user)}
    block, is_new = Block.objects.get_or_create(guest=submission.guest, defaults=details)
    if is_new:
        after = {"because_of": str(submission)}
        audit.record(actor=user, action="guest.stop", target=block, after=after, reason=note)
    return block


@transaction.atomic
def lift_block(*, user: Actor, pk: int) -> None:
    require_moderator(user)
    block = Block.objects.select_for_update().filter(pk=pk).first()
    if block is None:
        raise NotFound("unknown_block", "That guest is not blocked.")
    audit.record(actor=user, action="guest.allow", target=block)
    block.delete()


@transaction.atomic
def save_word(*, user: Actor, word: FlaggedWord) -> None:
    access.require_admin(user)
    check_model(word)
    before = FlaggedWord.objects.filter(pk=word.pk).values("word").first()
    word.save()
    after = {"word": word.word}
    audit.record(actor=user, action="word.save", target=word, before=before, after=after)


@transaction.atomic
def delete_word(*, user: Actor, word: FlaggedWord) -> None:
    access.require_admin(user)
    audit.record(actor=user, action="word.delete", target=word, before={"word": word.word})
    word.delete()
