"""What an organiser does during the evening.

A room commits on a connection of its own, so an act on a room is audited just after it.
"""

from django.db import transaction
from django.utils import timezone

from decks import audit
from decks.validation import check_text
from games.refusals import Refusal
from hotseat.accounts.models import User
from hotseat.events import access, table_rooms
from hotseat.events.arrangements import arrangement_of
from hotseat.events.models import Event, Table, new_salt
from hotseat.events.services.tables import record
from hotseat.rooms import service as rooms

MAX_ANNOUNCEMENT = 200


def control_table(*, user: User, table: Table, control: str) -> None:
    access.require_organiser(user, table.event)
    if not rooms.control(table_rooms.room_code(table), control):
        raise Refusal("not_started", "Nobody is playing at this table.")
    record(user, control, table)


def clear_damaged(*, user: User, table: Table) -> None:
    access.require_organiser(user, table.event)
    code = table_rooms.room_code(table)
    if not code or not rooms.damaged_codes([code]):
        raise Refusal("not_damaged", "Nothing is wrong with this table.")
    rooms.delete_room(code)
    record(user, "clear", table)


def take_over(*, user: User, table: Table, guest: str, adult: bool = False) -> rooms.Ticket:
    """Gives a token with the host's controls. It opens nobody's hand or limits."""
    access.require_organiser(user, table.event)
    table = table.as_played
    ticket = table_rooms.in_room(
        table, lambda code: rooms.take_over(code, guest, adult, arrangement_of(table))
    )
    record(user, "take_over", table)
    return ticket


def announce(*, user: User, event: Event, text: str) -> None:
    """An empty text takes the announcement down."""
    access.require_organiser(user, event)
    check_text("text", text, MAX_ANNOUNCEMENT)
    event.announcement = text = " ".join(text.split())
    with transaction.atomic():
        Event.objects.filter(pk=event.pk).update(announcement=text, announced_at=timezone.now())
        audit.record(actor=user, action="event.announce", target=event, after={"text": text})
    for code in table_rooms.codes_of(event):
        rooms.announce(code, text)


def revoke_event_tv(*, user: User, event: Event) -> None:
    access.require_organiser(user, event)
    event.tv_salt = new_salt()
    with transaction.atomic():
        event.save(update_fields=["tv_salt"])
        audit.record(actor=user, action="event.revoke_tv", target=event)


def revoke_table_tv(*, user: User, table: Table) -> None:
    access.require_organiser(user, table.event)
    table.tv_salt = new_salt()
    with transaction.atomic():
        table.save(update_fields=["tv_salt"])
        record(user, "revoke_tv", table)
    rooms.close_screens(table_rooms.room_code(table))


def switch_tv_text(*, user: User, table: Table, hide_text: bool) -> None:
    access.require_organiser(user, table.event)
    table.tv_hides_text = hide_text
    with transaction.atomic():
        table.save(update_fields=["tv_hides_text"])
        record(user, "switch_tv", table, after={"hide_text": hide_text})
    rooms.switch_screens(table_rooms.room_code(table), hide_text)
