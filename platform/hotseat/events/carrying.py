"""A guest moves to another browser by a link of their own, with or without a table."""

import time

from games.refusals import Refusal
from hotseat.events import guests, table_rooms
from hotseat.events.models import Event, Guest
from hotseat.rooms import service as rooms
from hotseat.rooms.service import CARRY_SECONDS, Ticket, digest, spent_carry_link


def offer(guest: Guest, secret: str) -> None:
    guests.require_welcome(guest)
    until = time.time() + CARRY_SECONDS
    Guest.objects.filter(pk=guest.pk).update(carry=digest(secret), carry_until=until)


def accept(event: Event, secret: str, key: str) -> Ticket | None:
    """Gives the new browser's ticket, if the guest is at a table."""
    link = Guest.objects.filter(event=event, carry=digest(secret))
    if (guest := link.first()) is None:
        raise spent_carry_link()
    for each in filter(None, (guest, guests.find(event, key))):
        guests.require_welcome(each)
    open_rooms = table_rooms.rooms_of(event)
    # With the guest's own key, this is a repeat whose answer was lost, or their old browser.
    is_moving = key != guest.key
    if is_moving and any(rooms.is_at(room, key) for room in open_rooms):
        raise Refusal("already_seated", "This browser is at a table already. Leave it first.")
    if is_moving and not link.filter(carry_until__gt=time.time()).update(carry_until=0):
        raise spent_carry_link()
    codes = [room.code for room in open_rooms if rooms.is_at(room, guest.key)]
    tickets = [rooms.carry_guest(code, guest.key, key) for code in codes]
    if is_moving:
        guests.follow_device(event, guest.key, key)
    return next(filter(None, tickets), None)
