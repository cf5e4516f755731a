"""How challenges hook into rooms and into moderation."""

from typing import Any

from django.dispatch import receiver

from decks.moderation.guests import Writer
from decks.moderation.models import OutboxEntry, Submission
from decks.moderation.queue import lookups
from decks.moderation.services import forgetting
from decks.moderation.signals import assessments_outdated, outbox_entry_stored
from games.engine import Json
from games.refusals import Refusal
from hotseat.accounts.models import User
from hotseat.challenges import (
    guest_cards,
    limits,
    moderation_sync,
    outcomes,
    own_cards,
    parties,
    reassessing,
    repeats,
    sets,
)
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom, Member, signals


class ChallengeHooks:
    default_arrangement = staticmethod(sets.default_arrangement)
    choose = staticmethod(sets.choose)
    describe = staticmethod(sets.describe)
    profile = staticmethod(sets.profile)
    load = staticmethod(sets.load)
    device_changed = staticmethod(limits.hide)
    guest_rekeyed = staticmethod(limits.follow_guest)
    forgotten = staticmethod(parties.forget)
    cleared = staticmethod(parties.clear)

    def in_lobby(self, room: AnyRoom) -> Json:
        return {
            "own_cards": own_cards.summary(room) if own_cards.are_allowed(room) else None,
            "played_sets": room.party_sets,
        }

    def for_rematch(self, room: AnyRoom, account: User | None) -> Json:
        is_due = room.party_sets and room.status == "finished"
        return {"sets": repeats.fresher_sets(room, account)} if is_due else {}

    def members_changed(self, room: AnyRoom, now: float) -> AnyRoom:
        return limits.follow_members(parties.follow(room, now), now)

    def finished(self, room: AnyRoom) -> AnyRoom:
        return repeats.note_played(outcomes.record(room))

    def started(self, room: AnyRoom, content: sets.Content, now: float) -> AnyRoom:
        if sets.too_hot(room.arrangement, content):
            raise Refusal("too_hot", "This table plays cold cards only.")
        cards = [card for group in content for each in group for card in each.cards]
        room = repeats.deal_unseen_first(room, cards)
        return guest_cards.deal(outcomes.note_sets(room), now)

    def purging(self, room: AnyRoom) -> None:
        if room.engine.cards:
            forgetting.forget_rooms(codes=[room.code])


rooms.hooks.content = ChallengeHooks()
lookups.live_rooms = rooms.live_codes


@receiver(outbox_entry_stored)
def deliver_entry(entry: OutboxEntry, **_: Any) -> None:
    try:
        moderation_sync.run([entry])
    finally:
        moderation_sync.keep_trying()


@receiver(assessments_outdated)
def assess_again(**_: Any) -> None:
    reassessing.start()


@receiver(signals.guest_forgotten)
def forget_guest(room: AnyRoom, member: Member, **_: Any) -> None:
    forgetting.forget_guest(writer=Writer.in_room(room.code, member.id, member.guest))
    if room.reviews_version:
        rooms.maintain([room.code], guest_cards.tell_host)


@receiver(signals.leaving_damaged_room)
def forget_guest_of_damaged_room(code: str, guest: str, **_: Any) -> None:
    forgetting.forget_guest(writer=Writer.in_room(code, -1, guest))


@receiver(signals.purge_due)
def catch_up(**_: Any) -> None:
    """Also at each start, so this is what finds the outbox of a process that died."""
    if OutboxEntry.objects.exists():
        moderation_sync.keep_trying()
    # A card can be submitted in the very moment that its room is purged.
    late = Submission.objects.exclude(room="").exclude(room__in=rooms.all_codes())
    if codes := set(late.values_list("room", flat=True)):
        forgetting.forget_rooms(codes=codes)
    if forgetting.forget_the_old() or codes:
        rooms.scrub_soon()
