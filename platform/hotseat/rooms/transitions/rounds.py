"""A room's part in a round of its event."""

from collections.abc import Iterator, Set
from typing import Any

from msgspec.structs import replace

from hotseat.rooms.state import AnyRoom, Arrangement, TableRound, bump_version
from hotseat.rooms.transitions import hosting, lobby, parties
from hotseat.rooms.transitions.timer import Timer


def prepare(
    room: AnyRoom, number: int, guests: Set[str], arrangement: Arrangement, now: float
) -> AnyRoom:
    """Make room for these guests. Those of them who sit here already keep their seats."""
    if room.is_running or (room.round and room.round.number == number):
        return room
    room = replace(room, round=TableRound(number), laid=arrangement)
    if room.status == "finished":
        room = lobby.rematch(room, now)
    is_same_party = {member.guest for member in parties.players(room)} == guests
    people = [m for m in room.members if m.is_person and (m.seat is not None or not m.steward)]
    going = [m for m in people if m.guest not in guests or m.seat is None]
    phones = {member.seat for member in going} - {None}
    room = parties.send_off(room, [m for m in people if m in going or m.carrier in phones])
    if not is_same_party:
        return parties.clear(room)
    return bump_version(room, arrangement=arrangement, locked=False)


def vacate(room: AnyRoom, now: float) -> AnyRoom:
    """Its table moves on to another game, in another room. A running game is left alone."""
    if room.is_running:
        return room
    if room.status == "finished":
        room = lobby.rematch(room, now)
    room = parties.send_off(room, [member for member in room.members if member.is_person])
    return bump_version(parties.clear(room), round=None, locked=True)


def start(room: AnyRoom, number: int, content: Any, ends_at: float | None, now: float) -> AnyRoom:
    """A table that has begun by itself gets the round's clock too."""
    if not room.round or room.round.number != number:
        return room
    if room.status == "finished":
        room = lobby.rematch(room, now)
    if room.status == "lobby":
        room = lobby.start(room, content, now)
    elif room.round and room.round.ends_at is not None:
        # It may have been paused, and keeps the time that this gave it.
        return room
    if ends_at is not None:
        ends_at -= now - room.game_time(now)
    return bump_version(room, round=TableRound(number, ends_at))


def close(room: AnyRoom, now: float) -> AnyRoom:
    """End the round here. A game that is running counts, with its scores as they stand."""
    if not room.round:
        return room
    if room.is_running:
        return hosting.end(replace(room, round=replace(room.round, is_last_try=True)), now)
    return bump_version(room, round=None)


def after_game(room: AnyRoom, counted: bool) -> TableRound | None:
    """A game that ended before anyone scored can be played again."""
    if counted or not room.round or room.round.is_last_try:
        return None
    return room.round


def timers(room: AnyRoom) -> Iterator[Timer]:
    if room.round and room.round.ends_at is not None and room.status != "paused":
        yield Timer(room.round.ends_at, close)
