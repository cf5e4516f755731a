"""The organiser opens the hot piles that house rules hold back, at every table at once."""

from msgspec.structs import replace

from decks import audit
from hotseat.accounts.models import User
from hotseat.events import access, table_rooms
from hotseat.events.arrangements import arrangement_of, without_warm_up
from hotseat.events.models import Event, Table
from hotseat.rooms import service as rooms
from hotseat.rooms.service import AnyRoom, bump_version


def _opened(room: AnyRoom, now: float = 0) -> AnyRoom:
    """No card is added, and every draw still passes over what crosses a private limit."""
    engine, play = room.engine, room.play
    if room.is_running and engine.cards and room.arrangement.max_heat == "hot":
        play = engine.cards.open_hot_piles(play)
    arrangements = {
        name: without_warm_up(engine, arrangement)
        for name in ("arrangement", "next_arrangement", "laid")
        if (arrangement := getattr(room, name))
    }
    if play is room.play and replace(room, **arrangements) == room:
        return room
    return bump_version(room, play=play, **arrangements)


def holds_hot_back(table: Table, room: AnyRoom) -> bool:
    """In the game that is running, or in one to come."""
    return _opened(room) is not room if room.code else _warms_up(table)


def _warms_up(table: Table) -> bool:
    laid = arrangement_of(table)
    return without_warm_up(table.engine, laid) != laid


def open_hot_piles(*, user: User, event: Event) -> None:
    """For the games that are running, and for all later ones."""
    access.require_organiser(user, event)
    _set_open(user, event, True)
    for code in table_rooms.codes_of(event):
        rooms.change(code, _opened)


def warm_up_again(*, user: User, event: Event) -> None:
    """Running games stay as they are, and a round keeps its set-up until the next one."""
    access.require_organiser(user, event)
    if not event.hot_piles_open:
        return
    _set_open(user, event, False)
    in_rounds = {room.code for room in table_rooms.rooms_of(event) if room.round}
    for table in filter(_warms_up, event.tables.filter(round_game="").select_related("preset")):
        if (code := table_rooms.room_code(table)) not in in_rounds:
            rooms.rearrange(code, arrangement_of(table))


def _set_open(user: User, event: Event, is_open: bool) -> None:
    event.hot_piles_open = is_open
    event.save(update_fields=["hot_piles_open"])
    action = "event.open_hot_piles" if is_open else "event.warm_up_again"
    audit.record(actor=user, action=action, target=event)
