"""What an organiser does during the evening.

A room commits on a connection of its own, so an act on a room is audited just after it.
"""

from itertools import count
from typing import Literal

from django.db import transaction
from django.utils import timezone

from decks import audit
from decks.validation import check_text
from games.refusals import Refusal
from hotseat.accounts.models import User
from hotseat.events import access, openings, screens
from hotseat.events.models import Event, Table, new_salt
from hotseat.events.seating import place_of
from hotseat.events.services.tables import record
from hotseat.rooms.codes import digest, new_token
from hotseat.rooms.state import AnyRoom, Member, shown, with_member
from hotseat.rooms.table import hosting, lobby, seating
from hotseat.rooms.table.timer import Transition

MAX_ANNOUNCEMENT = 200
Control = Literal["pause", "resume", "end", "rematch"]
CONTROLS: dict[str, Transition] = {
    "pause": hosting.pause,
    "resume": hosting.resume,
    "end": hosting.end,
    "rematch": lobby.rematch,
}


def control_table(*, user: User, table: Table, control: str) -> None:
    access.require_organiser(user, table.event)
    if not openings.change_if_open(table, CONTROLS[control]):
        raise Refusal("not_started", "Nobody is playing at this table.")
    record(user, control, table)


def take_over(*, user: User, table: Table, guest: str, adult: bool = False) -> tuple[AnyRoom, str]:
    """Gives the room, and a token with the host's controls. It opens nobody's hand or limits."""
    access.require_organiser(user, table.event)
    token = ""

    def enter(room: AnyRoom, now: float) -> AnyRoom:
        nonlocal token
        seating.require_adult(room, adult)
        token = new_token(room.code)
        member = place_of(room, guest)
        if member and not member.has_left:
            return with_member(shown(room), member, steward=True, token=digest(token))
        name = _free_name(room)
        steward = Member(id=room.next_id, name=name, guest=guest, token=digest(token), steward=True)
        return seating.add_watcher(room, steward)

    room = openings.open_and_change(table, enter)
    record(user, "take_over", table)
    return room, token


def announce(*, user: User, event: Event, text: str) -> None:
    """An empty text takes the announcement down."""
    access.require_organiser(user, event)
    check_text("text", text, MAX_ANNOUNCEMENT)
    event.announcement = text = " ".join(text.split())
    with transaction.atomic():
        Event.objects.filter(pk=event.pk).update(announcement=text, announced_at=timezone.now())
        audit.record(actor=user, action="event.announce", target=event, after={"text": text})
    openings.change_all(
        event,
        lambda room, _: hosting.announce(room, text) if text else shown(room, announcement=None),
    )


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
    openings.change_if_open(table, screens.close)


def switch_tv_text(*, user: User, table: Table, hide_text: bool) -> None:
    access.require_organiser(user, table.event)
    table.tv_hides_text = hide_text
    with transaction.atomic():
        table.save(update_fields=["tv_hides_text"])
        record(user, "switch_tv", table, after={"hide_text": hide_text})
    openings.change_if_open(table, lambda room, now: screens.switch_text(room, hide_text))


def _free_name(room: AnyRoom) -> str:
    names = (f"Organiser {number}" if number > 1 else "Organiser" for number in count(1))
    return next(name for name in names if not seating.named(room, name))
