"""The TV links of an event and its tables. They outlast any one room, and can be revoked."""

from django.utils.crypto import constant_time_compare, salted_hmac

from games.refusals import Unauthenticated
from hotseat.events import openings
from hotseat.events.models import Event, Table
from hotseat.rooms.codes import digest, screen_secret_from, screen_token
from hotseat.rooms.state import AnyRoom, shown, with_member
from hotseat.rooms.table import devices


def secret_of(shown_on_tv: Event | Table) -> str:
    """Derived, so that the organiser can see a link again and the database holds none."""
    return _derive(shown_on_tv.tv_salt)


def tv_path(event: Event, table: Table | None = None) -> str:
    # A fragment never reaches a server's or a proxy's log.
    where = f"/e/{event.code}/{table.pk}" if table else f"/e/{event.code}"
    return f"{where}/tv#{secret_of(table or event)}"


def require_secret(shown_on_tv: Event | Table, presented: str | None) -> None:
    typed = (presented or "").upper()
    if not constant_time_compare(digest(typed), digest(secret_of(shown_on_tv))):
        raise Unauthenticated(
            "unauthenticated", "This TV’s link is mistyped, or no longer works. Ask the organiser."
        )


def connect(table: Table) -> tuple[str, str]:
    """The path of the room's own TV page, and its token. All screens with this link share them."""

    def add(room: AnyRoom, now: float) -> AnyRoom:
        token = digest(screen_token(room.code, _secret_in(room, table)))
        if any(member.token == token for member in room.members):
            return room
        return devices.open_screen(room, devices.ORGANISER, token, table.tv_hides_text)

    room = openings.open_and_change(table, add)
    secret = _secret_in(room, table)
    return f"/tv/{room.code}#{secret}", screen_token(room.code, secret)


def switch_text(room: AnyRoom, hide_text: bool) -> AnyRoom:
    for member in room.members:
        if member.screen_of == devices.ORGANISER:
            room = with_member(shown(room), member, hide_text=hide_text)
    return room


def close(room: AnyRoom, now: float) -> AnyRoom:
    return shown(room, members=tuple(m for m in room.members if m.screen_of != devices.ORGANISER))


def _secret_in(room: AnyRoom, table: Table) -> str:
    return _derive(table.tv_salt + room.code)


def _derive(salt: str) -> str:
    return screen_secret_from(salted_hmac(__name__, salt, algorithm="sha256").digest())
