"""The organiser opens the hot piles that house rules hold back, at every table at once."""

from decks import audit
from hotseat.accounts.models import User
from hotseat.events import access, table_rooms
from hotseat.events.models import Event
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom, bump_version


def _opened(room: AnyRoom, now: float = 0) -> AnyRoom:
    """No card is added, and every draw still passes over what crosses a private limit."""
    if not (room.is_running and room.engine.cards and room.arrangement.max_heat == "hot"):
        return room
    play = room.engine.cards.open_hot_piles(room.play)
    return room if play is room.play else bump_version(room, play=play)


def holds_hot_back(room: AnyRoom) -> bool:
    return _opened(room) is not room


def open_hot_piles(*, user: User, event: Event) -> None:
    """For the games that are running now. A later game warms up by its own rules."""
    access.require_organiser(user, event)
    for code in table_rooms.codes_of(event):
        rooms.change(code, _opened)
    audit.record(actor=user, action="event.open_hot_piles", target=event)
