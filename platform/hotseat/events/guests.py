"""Guests across an event's tables: sitting down, moving, and being forgotten."""

import time
from typing import cast

import msgspec
from django.db import transaction
from msgspec.structs import replace

from games.content import Limits, Sex
from games.refusals import NotFound
from hotseat.events import openings, seating
from hotseat.events.arrangements import arrangement_of
from hotseat.events.models import Event, Guest, Table
from hotseat.events.seating import Baggage, Wish
from hotseat.rooms.codes import digest, new_token, seat_cookie
from hotseat.rooms.names import clean_name, name_key
from hotseat.rooms.runtime import rows
from hotseat.rooms.signals import guest_forgotten
from hotseat.rooms.state import AnyRoom, Member
from hotseat.rooms.table import forgetting, records
from hotseat.rooms.table.seating import Arrival, name_taken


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


def sit(guest: Guest, table: Table, wish: Wish, cookies: dict[str, str]) -> tuple[AnyRoom, str]:
    """Gives the room and the seat's token. The old table is left only once the new one says yes."""
    arrangement, token = arrangement_of(table), ""
    coming = _named_companions(guest, wish.bring)

    def arrive(room: AnyRoom, now: float) -> AnyRoom:
        nonlocal token
        member = seating.place_of(room, guest.key)
        # Keeping the token leaves the guest's other tabs connected.
        token = cookies.get(seat_cookie(room.code), "")
        if not member or member.token != digest(token):
            token = new_token(room.code)
        if not seating.is_at(room, guest.key):
            room = seating.make_ready(room, arrangement, now)
        room = seating.arrive(
            room, _arrival(guest, table, digest(token)), _baggage(guest), wish, now
        )
        for other in coming:
            room = seating.bring(room, guest.key, _arrival(other, table), _baggage(other), now)
        return room

    room = openings.open_and_change(table, arrive)
    _save(guest, name=guest.name, name_key=guest.name_key, sex=guest.sex, adult=guest.adult)
    for other in coming:
        _save(other)
    leave_tables(table.event, guest.key, but=room.code)
    return room, token


def welcome(event: Event, room: AnyRoom, member: Member) -> None:
    """Somebody came in by the room's own door or on a shared phone, or changed their device."""
    if member.former_guest not in ("", member.guest):
        _follow_device(event, member.former_guest, member.guest)
    guest = find(event, member.guest) or Guest(event=event, key=member.guest)
    if guest.pk and not member.former_guest:
        baggage = _baggage(guest)
        openings.change_unless_purged(
            room.code, lambda room, now: seating.unpack(room, member, baggage, now)
        )
    adult = guest.adult or room.engine.adults_only
    sex = member.sex if room.engine.uses_decks else guest.sex
    carrier = "" if member.carrier is None else room.at_seat(member.carrier).guest
    key = name_key(member.name)
    _save(guest, name=member.name, name_key=key, adult=adult, sex=sex, carrier=carrier)
    if member.former_guest:
        remember(event, room, member)
    leave_tables(event, member.guest, but=room.code)


def remember(event: Event, room: AnyRoom, member: Member) -> None:
    if room.engine.uses_decks:
        Guest.objects.filter(event=event, key=member.guest).update(
            sex=member.sex,
            limits=msgspec.to_builtins(replace(member.limits, avoid_seats=())),
            hidden_limits=member.hidden_limits,
            avoids=member.avoids,
            active_at=time.time(),
        )


def check_name(event: Event, member: Member) -> None:
    _rename(find(event, member.guest) or Guest(event=event), member.name)


def follow_name(event: Event, member: Member) -> None:
    """The guest has corrected their name, so the standings and their next table get it too."""
    key, name = member.guest, member.name
    Guest.objects.filter(event=event, key=key).update(name=name, name_key=name_key(name))
    openings.change_all(event, lambda room, now: records.with_name(room, key, name))


def leave_tables(event: Event, key: str, but: str = "") -> None:
    for room in openings.rooms_of(event):
        if room.code != but and seating.is_at(room, key):
            openings.change_unless_purged(room.code, lambda r, now: seating.leave(r, key, now))


def forget(event: Event, key: str) -> None:
    """Those who share the guest's phone go too, since they have no other way to ask."""
    guests = Guest.objects.filter(event=event)
    others = guests.filter(carrier=key)
    if (guest := find(event, key)) and guest.carrier:
        # Somebody who was added to one phone at several tables has a row from each time.
        others = guests.filter(carrier=guest.carrier, name_key=guest.name_key).exclude(key=key)
    for each in (*others.values_list("key", flat=True), key):
        _erase(event, each)
    rows.scrub()


def _erase(event: Event, key: str) -> None:
    places = {room.code: forgetting.places_of(room, {key}) for room in openings.rooms_of(event)}
    for room in openings.change_all(event, lambda room, now: forgetting.forget(room, {key}, now)):
        # Whatever else a room keeps of its guests goes too, like the cards that they wrote.
        for member in places.get(room.code) or [Member(id=-1, name="", guest=key)]:
            guest_forgotten.send(Guest, room=room, member=member)
    Guest.objects.filter(event=event, key=key).delete()


def purge(idle_since: float) -> bool:
    """Erase the idle guests, but for those who still sit in a room that lives on."""
    idle = Guest.objects.filter(active_at__lt=idle_since)
    events = Event.objects.filter(pk__in=idle.values("event"))
    erased = 0
    for event in events:
        present = {m.guest for r in openings.rooms_of(event) for m in r.members if not m.has_left}
        erased += idle.filter(event=event).exclude(key__in=present).delete()[0]
    return erased > 0


def _rename(guest: Guest, name: str) -> None:
    namesakes = Guest.objects.filter(event=guest.event, name_key=name_key(name), carrier="")
    if name_key(name) != guest.name_key and namesakes.exists():
        raise name_taken()
    guest.name, guest.name_key = name, name_key(name)


def _save(guest: Guest, **fields: object) -> None:
    """Writes only these fields: the limits may have been changed in a room meanwhile."""
    fields["active_at"] = time.time()
    Guest.objects.update_or_create(event=guest.event, key=guest.key, defaults=fields)


def _named_companions(guest: Guest, names: tuple[str, ...]) -> list[Guest]:
    """Of two with one name, the one who was added later counts."""
    known = {other.name: other for other in companions_of(guest)} if names else {}
    if not known.keys() >= set(names):
        raise NotFound("unknown_companion", "That seat does not share your phone.")
    return [other for name, other in known.items() if name in names]


def _arrival(guest: Guest, table: Table, token: str = "") -> Arrival:
    sex = cast(Sex, guest.sex) if table.engine.uses_decks else "unspecified"
    return Arrival(name=guest.name, guest=guest.key, token=token, adult=guest.adult, sex=sex)


def _baggage(guest: Guest) -> Baggage:
    limits = msgspec.convert(guest.limits, Limits)
    return Baggage(limits, tuple(guest.hidden_limits), tuple(guest.avoids))


def _follow_device(event: Event, old: str, new: str) -> None:
    if any(seating.is_at(room, old) for room in openings.rooms_of(event)):
        # They play on at another table, so the host gave their old seat to somebody else.
        return
    openings.change_all(event, lambda room, now: seating.rekey(room, old, new))
    guests = Guest.objects.filter(event=event)
    with transaction.atomic():
        if guests.filter(key=old).exists():
            guests.filter(key=new).delete()
            guests.filter(key=old).update(key=new, hidden_limits=Limits.__struct_fields__)
            guests.filter(carrier=old).update(carrier=new)
        for guest in guests.exclude(avoids=[]):
            if old in guest.avoids:
                guests.filter(pk=guest.pk).update(avoids=[*guest.avoids, new])
