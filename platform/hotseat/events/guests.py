"""Guests across an event's tables: sitting down, moving, and being forgotten."""

import time
from collections.abc import Sequence

import msgspec
from django.db import transaction

from games.content import Limits, Sex
from games.refusals import NotFound
from hotseat.challenges.limits import CarriedLimits
from hotseat.events import table_rooms
from hotseat.events.arrangements import arrangement_of
from hotseat.events.models import Event, Guest, Table
from hotseat.rooms import service as rooms
from hotseat.rooms.service import (
    AnyRoom,
    Arrival,
    Member,
    SeatRequest,
    Ticket,
    clean_name,
    name_key,
    name_taken,
)


def find(event: Event, key: str) -> Guest | None:
    return Guest.objects.filter(event=event, key=key).first()


def companions_of(guest: Guest) -> list[Guest]:
    return list(Guest.objects.filter(event=guest.event, carrier=guest.key).order_by("pk"))


def introduce(event: Event, key: str, name: str | None, sex: Sex | None, adult: bool) -> Guest:
    """The guest with what they have just said. Nothing is stored until they have a place."""
    guest = find(event, key) or Guest(event=event, key=key)
    if name is not None or not guest.name:
        _rename(guest, clean_name(name or ""))
    guest.sex, guest.adult = sex or guest.sex, adult or guest.adult
    return guest


def sit(
    guest: Guest,
    table: Table,
    cookies: dict[str, str],
    bring: Sequence[str] = (),
    **role: bool,
) -> Ticket:
    """`bring` names those on the guest's phone. The old table is left once the new one says yes."""
    coming, arrangement = _named_companions(guest, bring), arrangement_of(table)
    request, brought = _request(guest, table, **role), [_request(other, table) for other in coming]
    ticket = table_rooms.in_room(
        table, lambda code: rooms.seat_guest(code, request, brought, arrangement, cookies)
    )
    _save(guest, name=guest.name, name_key=guest.name_key, sex=guest.sex, adult=guest.adult)
    for other in coming:
        _save(other)
    leave_tables(table.event, guest.key, but=ticket.code)
    return ticket


def welcome(event: Event, room: AnyRoom, member: Member) -> None:
    """Somebody came in by the room's own door or on a shared phone, or changed their device."""
    if member.former_guest not in ("", member.guest):
        _follow_device(event, member.former_guest, member.guest)
    guest = find(event, member.guest) or Guest(event=event, key=member.guest)
    if guest.pk and not member.former_guest:
        _carried(guest).deliver(room.code, member)
    adult = guest.adult or room.engine.adults_only
    sex = member.sex if "sex" in room.engine.profile else guest.sex
    carrier = "" if member.carrier is None else room.at_seat(member.carrier).guest
    key = name_key(member.name)
    _save(guest, name=member.name, name_key=key, adult=adult, sex=sex, carrier=carrier)
    if member.former_guest:
        remember(event, room, member)
    leave_tables(event, member.guest, but=room.code)


def remember(event: Event, room: AnyRoom, member: Member) -> None:
    if room.engine.limits or room.engine.profile:
        Guest.objects.filter(event=event, key=member.guest).update(
            sex=member.sex, active_at=time.time(), **msgspec.to_builtins(CarriedLimits.of(member))
        )


def check_name(event: Event, member: Member) -> None:
    _rename(find(event, member.guest) or Guest(event=event), member.name)


def follow_name(event: Event, member: Member) -> None:
    """The guest has corrected their name, so the standings and their next table get it too."""
    key, name = member.guest, member.name
    Guest.objects.filter(event=event, key=key).update(name=name, name_key=name_key(name))
    for code in table_rooms.codes_of(event):
        rooms.rename_guest(code, key, name)


def leave_tables(event: Event, key: str, but: str = "") -> None:
    for room in table_rooms.rooms_of(event):
        if room.code != but and rooms.is_at(room, key):
            rooms.unseat_guest(room.code, key)


def forget(event: Event, key: str) -> None:
    """Those who share the guest's phone go too, since they have no other way to ask."""
    guests = Guest.objects.filter(event=event)
    others = guests.filter(carrier=key)
    if (guest := find(event, key)) and guest.carrier:
        # Somebody who was added to one phone at several tables has a row from each time.
        others = guests.filter(carrier=guest.carrier, name_key=guest.name_key).exclude(key=key)
    for each in (*others.values_list("key", flat=True), key):
        _erase(event, each)
    rooms.scrub()


def _erase(event: Event, key: str) -> None:
    for before in table_rooms.rooms_of(event):
        if room := rooms.forget_guest(before.code, key):
            # Whatever else a room keeps of its guests goes too, like the cards that they wrote.
            for member in rooms.places_of(before, {key}) or [Member(id=-1, name="", guest=key)]:
                rooms.signals.guest_forgotten.send(Guest, room=room, member=member)
    rooms.delete_damaged(table_rooms.codes_of(event), key)
    Guest.objects.filter(event=event, key=key).delete()


def purge(idle_since: float) -> None:
    """Erase the idle guests, but for those who still sit in a room that lives on."""
    idle = Guest.objects.filter(active_at__lt=idle_since)
    events = Event.objects.filter(pk__in=idle.values("event"))
    for event in events:
        present = {
            m.guest for r in table_rooms.rooms_of(event) for m in r.members if not m.has_left
        }
        if idle.filter(event=event).exclude(key__in=present).delete()[0]:
            rooms.scrub_soon()


def _rename(guest: Guest, name: str) -> None:
    namesakes = Guest.objects.filter(event=guest.event, name_key=name_key(name), carrier="")
    if name_key(name) != guest.name_key and namesakes.exists():
        raise name_taken()
    guest.name, guest.name_key = name, name_key(name)


def _save(guest: Guest, **fields: object) -> None:
    """Writes only these fields: the limits may have been changed in a room meanwhile."""
    fields["active_at"] = time.time()
    Guest.objects.update_or_create(event=guest.event, key=guest.key, defaults=fields)


def _named_companions(guest: Guest, names: Sequence[str]) -> list[Guest]:
    """Of two with one name, the one who was added later counts."""
    known = {other.name: other for other in companions_of(guest)} if names else {}
    if not known.keys() >= set(names):
        raise NotFound("unknown_companion", "That seat does not share your phone.")
    return [other for name, other in known.items() if name in names]


def _request(guest: Guest, table: Table, **role: bool) -> SeatRequest:
    profile = {"sex": guest.sex} if "sex" in table.engine.profile else {}
    arrival = Arrival(name=guest.name, guest=guest.key, adult=guest.adult, profile=profile)
    return SeatRequest(arrival, _carried(guest).apply, **role)


def _carried(guest: Guest) -> CarriedLimits:
    return msgspec.convert(guest, CarriedLimits, from_attributes=True)


def _follow_device(event: Event, old: str, new: str) -> None:
    if any(rooms.is_at(room, old) for room in table_rooms.rooms_of(event)):
        # They play on at another table, so the host gave their old seat to somebody else.
        return
    for code in table_rooms.codes_of(event):
        rooms.rekey_guest(code, old, new)
    guests = Guest.objects.filter(event=event)
    with transaction.atomic():
        if guests.filter(key=old).exists():
            guests.filter(key=new).delete()
            guests.filter(key=old).update(key=new, hidden_limits=Limits.__struct_fields__)
            guests.filter(carrier=old).update(carrier=new)
        for guest in guests.exclude(avoids=[]):
            if old in guest.avoids:
                guests.filter(pk=guest.pk).update(avoids=[*guest.avoids, new])
