"""A name is one guest's across an event, until that guest has gone."""

from itertools import count

from django.db.models import QuerySet

from hotseat.events import table_rooms
from hotseat.events.models import Guest
from hotseat.rooms import service as rooms
from hotseat.rooms.service import MAX_NAME_LENGTH, name_key, name_taken


def choose(guest: Guest, name: str) -> None:
    """Stores nothing, since the guest may yet be refused a place."""
    if name_key(name) != guest.name_key and not all(map(_has_gone, _holders(guest, name))):
        raise name_taken()
    guest.name, guest.name_key = name, name_key(name)


def take(guest: Guest) -> None:
    """Whoever had the name before gets a number. A name alone wins no results or limits."""
    if guest.carrier:
        return
    for former in filter(_has_gone, _holders(guest, guest.name).exclude(key=guest.key)):
        numbered = (f"{former.name[: MAX_NAME_LENGTH - 7]} ({number})" for number in count(1))
        store(former, next(name for name in numbered if not _holders(guest, name).exists()))


def store(guest: Guest, name: str) -> None:
    """The standings get it too."""
    row = Guest.objects.filter(event=guest.event, key=guest.key)
    row.update(name=name, name_key=name_key(name))
    for code in table_rooms.codes_of(guest.event):
        rooms.rename_guest(code, guest.key, name)


def _holders(guest: Guest, name: str) -> QuerySet[Guest]:
    return Guest.objects.filter(event=guest.event, name_key=name_key(name), carrier="")


def _has_gone(guest: Guest) -> bool:
    """Where rounds are played, a guest without a table is only waiting for the next one."""
    tables = table_rooms.rooms_of(guest.event)
    if any(rooms.is_at(room, guest.key) for room in tables):
        return False
    if not guest.is_present:
        return True
    has_sat = any(rooms.places_of(room, {guest.key}) for room in tables)
    return has_sat and not guest.sent_to_id and not guest.event.rounds.exists()
