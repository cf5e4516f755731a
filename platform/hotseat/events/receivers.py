"""What events do when rooms, presets and moderation call."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from decks.access import Viewer
from decks.models import Preset
from decks.moderation.queue import lookups
from hotseat.events import (
    access,
    arrangements,
    guests,
    readings,
    results,
    rounds,
    takedowns,
    totals,
)
from hotseat.events.models import Event, Opening, PlannedRound, Table
from hotseat.rooms.service import AnyRoom, Member, hooks, signals


def _event_of(room: AnyRoom) -> Event | None:
    return Event.objects.filter(code=room.event).first() if room.event else None


class RoomHooks:
    def purging(self, room: AnyRoom) -> None:
        totals.add_room(room)
        results.store(room)

    def check_name(self, room: AnyRoom, member: Member) -> None:
        if event := _event_of(room):
            guests.check_name(event, member)

    def check_arrival(self, room: AnyRoom, member: Member, wants_seat: bool) -> None:
        if event := _event_of(room):
            guests.check_arrival(event, room, member, wants_seat)


hooks.event = RoomHooks()


@receiver(signals.member_arrived)
def welcome_guest(room: AnyRoom, member: Member, **_: Any) -> None:
    if event := _event_of(room):
        guests.welcome(event, room, member)


@receiver(signals.member_changed)
def remember_guest(room: AnyRoom, member: Member, **_: Any) -> None:
    if event := _event_of(room):
        guests.remember(event, room, member)


@receiver(signals.member_renamed)
def rename_guest(room: AnyRoom, member: Member, **_: Any) -> None:
    if event := _event_of(room):
        guests.follow_name(event, member)


@receiver(signals.guest_forgotten, sender=Member)
def forget_guest(room: AnyRoom, member: Member, **_: Any) -> None:
    if member.guest and (event := _event_of(room)):
        guests.forget(event, member.guest)


@receiver(signals.leaving_damaged_room)
def forget_guest_of_damaged_room(code: str, guest: str, **_: Any) -> None:
    if event := Event.objects.filter(openings__room=code).first():
        guests.forget(event, guest)


@receiver(signals.purge_due)
def purge_guests(idle_since: float, **_: Any) -> None:
    stale = Event.objects.filter(announced_at__lt=datetime.fromtimestamp(idle_since, UTC))
    stale.update(announcement="", announced_at=None)
    guests.purge(idle_since)
    in_use = Opening.objects.exclude(table=None).values("table")
    Table.with_deleted.filter(deleted=True).exclude(pk__in=in_use).delete()


@receiver(signals.purge_due)
def finish_seating(**_: Any) -> None:
    """Also at each start, so this finds a round that a restart interrupted."""
    for event in Event.objects.filter(rounds__is_ready=False).distinct():
        rounds.carry_out(event)


@receiver(signals.purge_due)
def drop_readings(**_: Any) -> None:
    readings.drop_unused()


@receiver(pre_delete, sender=Preset)
def keep_house_rules(instance: Preset, **_: Any) -> None:
    """A gentle table must not turn into a standard one because somebody tidied their presets."""
    for table in Table.objects.filter(preset=instance):
        arrangements.detach_preset(table)
    for planned in PlannedRound.objects.filter(preset=instance):
        arrangements.detach_planned(planned)


def list_own_events(user: Viewer) -> list[str]:
    return list(access.organised_by(user).values_list("code", flat=True))


def name_events(user: Viewer, codes: Iterable[str]) -> dict[str, str]:
    """An event's name is private to its organisers, so moderators get a number and a date."""
    own = set(list_own_events(user))
    return {
        event.code: event.name
        if event.code in own
        else f"Event {event.pk}, {event.starts_at:%d %b}"
        for event in Event.objects.filter(code__in=codes).order_by("-starts_at")
    }


lookups.event_names = name_events
lookups.organised_events = list_own_events
lookups.takedown_effects = takedowns.effects
