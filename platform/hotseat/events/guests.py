"""Guests across an event's tables: checking in, sitting down, moving, and being forgotten."""

import time
from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.content import Limits, Sex
from games.refusals import Forbidden, NotFound, Refusal
from hotseat.challenges.limits import CarriedLimits
from hotseat.events import names, results, rounds, table_rooms
from hotseat.events.arrangements import arrangement_of
from hotseat.events.evening import Evening
from hotseat.events.models import Event, Guest, Seat, Table
from hotseat.events.readings import room_reader
from hotseat.rooms import service as rooms
from hotseat.rooms.service import (
    AnyRoom,
    Arrival,
    Member,
    SeatRequest,
    Ticket,
    clean_name,
    name_key,
)

MAX_GUESTS = 1000


def find(event: Event, key: str) -> Guest | None:
    return Guest.objects.filter(event=event, key=key).first()


def companions_of(guest: Guest) -> list[Guest]:
    return list(Guest.objects.filter(event=guest.event, carrier=guest.key).order_by("pk"))


def introduce(event: Event, key: str, name: str | None, sex: Sex | None, adult: bool) -> Guest:
    """The guest with what they have just said. Nothing is stored until they have a place."""
    guest = find(event, key) or Guest(event=event, key=key)
    require_welcome(guest)
    if name is not None or not guest.name:
        names.choose(guest, clean_name(name or ""))
    guest.sex, guest.adult = sex or guest.sex, adult or guest.adult
    return guest


def check_in(guest: Guest, adult_tables: bool | None) -> None:
    """The guest is here, and has no table yet."""
    if adult_tables is not None:
        choose_tables(guest, adult_tables)
    with transaction.atomic():
        # Two people who give one name at the same moment are taken in turn.
        event = Event.objects.select_for_update().get(pk=guest.event_id)
        if not guest.pk:
            names.choose(find(event, guest.key) or Guest(event=event), guest.name)
            if Guest.objects.filter(event=event).count() >= MAX_GUESTS:
                raise Refusal("event_full", "This event has all the guests that it can take.")
        _save_details(guest, status="here")
    names.take(guest)


def choose_tables(guest: Guest, adult_tables: bool) -> None:
    """A no holds at once, also for a table that the guest has been sent to."""
    if adult_tables and not guest.adult:
        raise Forbidden("adults_only", "This game is for adults. Confirm that you are 18 or older.")
    guest.wants_adult = adult_tables
    if guest.pk and not adult_tables:
        evening = Evening.of(guest.event)
        sent_to = evening.next_tables.get(guest.pk)
        if any(table.pk == sent_to and table.engine.adults_only for table, _ in evening.tables):
            _stand_down(evening, guest)


def change_wishes(guest: Guest, resting: bool | None, adult_tables: bool | None) -> None:
    require_welcome(guest)
    if adult_tables is not None:
        choose_tables(guest, adult_tables)
    _save_details(guest)
    if resting is not None:
        set_status(guest, "resting" if resting else "here")


def set_status(guest: Guest, status: str) -> None:
    """Whoever rests finishes the game that they are in. Whoever goes leaves it."""
    Guest.objects.filter(pk=guest.pk).update(status=status)
    if status == "here":
        return
    evening = Evening.of(guest.event)
    _stand_down(evening, guest)
    if status != "resting":
        if evening.round and evening.round_status != "over":
            Seat.objects.filter(round=evening.round, person=guest.pk, table_id=None).delete()
        leave_tables(guest.event, guest.key)


def leave(event: Event, key: str) -> None:
    guest = find(event, key)
    if guest and guest.is_present:
        set_status(guest, "left")
    else:
        leave_tables(event, key)


def check_arrival(event: Event, room: AnyRoom, member: Member, wants_seat: bool) -> None:
    """Somebody comes by the room's own code, and gets the checks of the event's door."""
    guest = introduce(event, member.guest, member.name, None, False)
    if wants_seat and room.round:
        evening = Evening.of(event)
        for table in (table for table, its_room in evening.tables if its_room.code == room.code):
            rounds.check_seat(evening, guest, table)


def sit(
    guest: Guest,
    table: Table,
    cookies: dict[str, str],
    bring: Sequence[str] = (),
    **role: bool,
) -> Ticket:
    """`bring` names those on the guest's phone. The old table is left once the new one says yes."""
    rounds.carry_out(table.event)
    evening, has_seat = Evening(table.event, room_reader(table.event_id)), not role.get("watch")
    table = next((each for each, _ in evening.tables if each == table), table.as_played)
    coming, arrangement = _named_companions(guest, bring), arrangement_of(table)
    if has_seat:
        rounds.check_seat(evening, guest, table, 1 + len(coming))
        sent = (evening.guests[pk] for pk, to in evening.next_tables.items() if to == table.pk)
        coming = coming or [other for other in sent if other.carrier == guest.key]
    request, brought = _request(guest, table, **role), [_request(other, table) for other in coming]
    ticket = table_rooms.in_room(
        table, lambda code: rooms.seat_guest(code, request, brought, arrangement, cookies)
    )
    saved = _save_details(guest)
    names.take(saved)
    if ticket.seat is not None:
        _note_sitting(evening, [saved, *coming], table)
    leave_tables(table.event, guest.key, but=ticket.code)
    return ticket


def welcome(event: Event, room: AnyRoom, member: Member) -> None:
    """Somebody came in by the room's own door or on a shared phone, or changed their device."""
    if member.former_guest not in ("", member.guest):
        follow_device(event, member.former_guest, member.guest)
    guest = find(event, member.guest) or Guest(event=event, key=member.guest)
    if guest.pk and not member.former_guest:
        _carried(guest).deliver(room.code, member)
    adult = guest.adult or room.engine.adults_only
    sex = member.sex if "sex" in room.engine.profile else guest.sex
    carrier = "" if member.carrier is None else room.at_seat(member.carrier).guest
    key = name_key(member.name)
    guest = _save(guest, name=member.name, name_key=key, adult=adult, sex=sex, carrier=carrier)
    names.take(guest)
    if member.seat is not None:
        evening = Evening.of(event)
        for table in (table for table, its_room in evening.tables if its_room.code == room.code):
            _note_sitting(evening, [guest], table)
    if member.former_guest:
        remember(event, room, member)
    leave_tables(event, member.guest, but=room.code)


def remember(event: Event, room: AnyRoom, member: Member) -> None:
    if room.engine.limits or room.engine.profile:
        Guest.objects.filter(event=event, key=member.guest).update(
            sex=member.sex, active_at=time.time(), **msgspec.to_builtins(CarriedLimits.of(member))
        )


def check_name(event: Event, member: Member) -> None:
    names.choose(find(event, member.guest) or Guest(event=event), member.name)


def follow_name(event: Event, member: Member) -> None:
    """The guest has corrected their name, so the standings and their next table get it too."""
    names.store(Guest(event=event, key=member.guest), member.name)
    if guest := find(event, member.guest):
        names.take(guest)


def leave_tables(event: Event, key: str, but: str = "") -> None:
    for room in room_reader(event.pk)(table_rooms.codes_of(event)):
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
    guest = Guest.objects.filter(event=event, key=key)
    with transaction.atomic():
        event.results.filter(person__in=guest.values("pk")).delete()
        Seat.objects.filter(round__event=event, person__in=guest.values("pk")).delete()
        guest.delete()


def purge(idle_since: float) -> None:
    """Erase the idle guests, but for those who still sit in a room that lives on."""
    idle = Guest.objects.filter(active_at__lt=idle_since)
    events = Event.objects.filter(pk__in=idle.values("event"))
    for event in events:
        open_rooms = table_rooms.rooms_of(event)
        present = {m.guest for room in open_rooms for m in room.members if not m.has_left}
        going = list(idle.filter(event=event).exclude(key__in=present))
        if not (keys := {guest.key for guest in going}):
            continue
        for room in open_rooms:
            results.store(room, only=keys)
        rooms.drop_results([room.code for room in open_rooms], keys)
        with transaction.atomic():
            if Guest.objects.filter(event=event, key__in=keys).delete()[0]:
                people = len({(guest.carrier, guest.name_key) for guest in going})
                Event.objects.filter(pk=event.pk).update(purged_guests=F("purged_guests") + people)
        rooms.scrub_soon()


def require_welcome(guest: Guest) -> None:
    if guest.status == "removed":
        raise Forbidden("removed", "The organiser has taken you out of this event.")


def _stand_down(evening: Evening, guest: Guest) -> None:
    """Give up the seat that the guest was sent to, unless its game has begun."""
    room = evening.sitting[guest.key][1] if guest.key in evening.sitting else None
    if room and room.is_running:
        return
    phone = [g.pk for g in evening.guests.values() if guest.key in (g.key, g.carrier)]
    Guest.objects.filter(pk__in=phone).update(sent_to=None)
    rounds.note_seat(evening, phone, None)
    if room and room.round:
        rooms.unseat_guest(room.code, guest.key)


def _note_sitting(evening: Evening, people: Sequence[Guest], table: Table) -> None:
    """Choosing a group's table for adults is asking for such tables, unless they have said no."""
    ids = [guest.pk for guest in people]
    seated = Guest.objects.filter(pk__in=ids)
    seated.update(status="here", sent_to=None, active_at=time.time())
    if table.engine.adults_only and not rounds.is_for_a_couple(table):
        seated.filter(wants_adult=None).update(wants_adult=True)
    rounds.note_seat(evening, ids, table)


def _save_details(guest: Guest, **fields: object) -> Guest:
    details = ("name", "name_key", "sex", "adult", "wants_adult")
    return _save(guest, **{name: getattr(guest, name) for name in details}, **fields)


def _save(guest: Guest, **fields: object) -> Guest:
    """Writes only these fields: the limits may have been changed in a room meanwhile."""
    fields["active_at"] = time.time()
    first = fields | {"arrived_at": timezone.now()}
    return Guest.objects.update_or_create(fields, first, event=guest.event, key=guest.key)[0]


def _named_companions(guest: Guest, wanted: Sequence[str]) -> list[Guest]:
    """Of two with one name, the one who was added later counts."""
    known = {other.name: other for other in companions_of(guest)} if wanted else {}
    if not known.keys() >= set(wanted):
        raise NotFound("unknown_companion", "That seat does not share your phone.")
    return [other for name, other in known.items() if name in wanted]


def _request(guest: Guest, table: Table, **role: bool) -> SeatRequest:
    profile = {"sex": guest.sex} if "sex" in table.engine.profile else {}
    arrival = Arrival(name=guest.name, guest=guest.key, adult=guest.adult, profile=profile)
    return SeatRequest(arrival, _carried(guest).apply, **role)


def _carried(guest: Guest) -> CarriedLimits:
    return msgspec.convert(guest, CarriedLimits, from_attributes=True)


def follow_device(event: Event, old: str, new: str) -> None:
    if any(rooms.is_at(room, old) for room in table_rooms.rooms_of(event)):
        # They play on at another table, so the host gave their old seat to somebody else.
        return
    for code in table_rooms.codes_of(event):
        rooms.rekey_guest(code, old, new)
    guests = Guest.objects.filter(event=event)
    with transaction.atomic():
        if guests.filter(key=old).exists():
            guests.filter(key=new).delete()
            guests.filter(key=old).update(
                key=new, carry_until=0, hidden_limits=Limits.__struct_fields__
            )
            guests.filter(carrier=old).update(carrier=new, hidden_limits=Limits.__struct_fields__)
        for guest in guests.exclude(avoids=[]):
            if old in guest.avoids:
                guests.filter(pk=guest.pk).update(avoids=[*guest.avoids, new])
