"""The TV links of an event and its tables. They outlast any one room, and can be revoked."""

from django.utils.crypto import constant_time_compare, salted_hmac

from games.refusals import Unauthenticated
from hotseat.events import openings
from hotseat.events.models import Event, Table
from hotseat.rooms.codes import TOKEN_PREFIX, digest
from hotseat.rooms.state import AnyRoom, shown, with_member
from hotseat.rooms.table import devices


def secret_of(shown_on_tv: Event | Table) -> str:
    """Derived, so that the organiser can see a link again and the database holds none."""
    return salted_hmac(__name__, shown_on_tv.tv_salt, algorithm="sha256").hexdigest()[:24]


def tv_path(event: Event, table: Table | None = None) -> str:
    # A fragment never reaches a server's or a proxy's log.
    where = f"/e/{event.code}/{table.pk}" if table else f"/e/{event.code}"
    return f"{where}/tv#{secret_of(table or event)}"


def require_secret(shown_on_tv: Event | Table, presented: str | None) -> None:
    if not constant_time_compare(digest(presented or ""), digest(secret_of(shown_on_tv))):
        raise Unauthenticated(
            "unauthenticated", "This TV’s link no longer works. Ask the organiser for a new one."
        )


def connect(table: Table) -> str:
    """The path of the room's own TV page. All screens with this link share one place there."""

    def add(room: AnyRoom, now: float) -> AnyRoom:
        token = digest(_token(table, room))
        if any(member.token == token for member in room.members):
            return room
        return devices.open_screen(room, devices.ORGANISER, token, table.tv_hides_text)

    room = openings.open_and_change(table, add)
    return f"/tv/{room.code}#{_token(table, room)}"


def switch_text(room: AnyRoom, hide_text: bool) -> AnyRoom:
    for member in room.members:
        if member.screen_of == devices.ORGANISER:
            room = with_member(shown(room), member, hide_text=hide_text)
    return room


def close(room: AnyRoom, now: float) -> AnyRoom:
    return shown(room, members=tuple(m for m in room.members if m.screen_of != devices.ORGANISER))


def _token(table: Table, room: AnyRoom) -> str:
    return f"{TOKEN_PREFIX}{room.code}_{digest(secret_of(table) + room.code)[:24]}"
