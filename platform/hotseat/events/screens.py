"""The TV links of an event and its tables. They outlast any one room, and can be revoked."""

from django.utils.crypto import constant_time_compare, salted_hmac

from games.refusals import Unauthenticated
from hotseat.events import table_rooms
from hotseat.events.models import Event, Table
from hotseat.rooms.service import ScreenTicket, connect_screen, digest, screen_secret_from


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


def connect(table: Table) -> ScreenTicket:
    """The room's own TV page, and its token. All screens with this link share them."""
    return table_rooms.in_room(
        table,
        lambda code: connect_screen(code, _derive(table.tv_salt + code), table.tv_hides_text),
    )


def _derive(salt: str) -> str:
    return screen_secret_from(salted_hmac(__name__, salt, algorithm="sha256").digest())
