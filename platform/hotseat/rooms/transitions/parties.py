"""An event's table between one party and the next."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from hotseat.rooms import hooks
from hotseat.rooms.state import AnyRoom, Arrangement, Member, Series, bump_version
from hotseat.rooms.transitions import leaving, lobby, seating
from hotseat.rooms.transitions.presence import GIVE_UP_AFTER, device_of
from hotseat.rooms.transitions.timer import Timer

# People go home without pressing Leave. Between games, their seats wait this many seconds.
CLEAR_AFTER = 15 * 60


def players(room: AnyRoom) -> list[Member]:
    return [member for member in room.seated() if member.is_person]


def clear(room: AnyRoom) -> AnyRoom:
    """All that a party leaves behind goes together: its lock, bots, rules, content and series."""
    room = bump_version(room, locked=False, series=Series(), party=(), party_from=room.next_id)
    laid = room.laid or room.arrangement
    if room.status == "lobby":
        room = replace(room, members=tuple(m for m in room.members if not m.bot), arrangement=laid)
    else:
        room = replace(room, next_arrangement=room.laid or room.next_arrangement)
    return hooks.content.cleared(room)


def follow(before: AnyRoom, room: AnyRoom) -> AnyRoom:
    """The party has gone with the last of those who played together, or else with every player."""
    was, now = ({member.id for member in players(each)} for each in (before, room))
    party = was.intersection(room.party) or was
    is_cleared = room.party_from != before.party_from
    return clear(room) if party and party.isdisjoint(now) and not is_cleared else room


def send_off(room: AnyRoom, members: list[Member]) -> AnyRoom:
    """In the lobby only."""
    for member in sorted(members, key=lambda member: member.carrier is None):
        room = bump_version(leaving.drop(room, member))
    return room


def make_ready(room: AnyRoom, arrangement: Arrangement, now: float) -> AnyRoom:
    """Free a table whose players have left, or gone home, for the next party."""
    party = players(room)
    deserted_for = now - _deserted_since(room, now)
    if room.status == "finished" and deserted_for > GIVE_UP_AFTER:
        room = lobby.rematch(room, now)
    if room.status != "lobby" or deserted_for < CLEAR_AFTER:
        return room
    if not party and room.laid and any(member.steward for member in room.members):
        # It was cleared as its party left, so what differs now is the organiser's doing.
        return room
    room = replace(send_off(room, party), claims=(), laid=room.laid if room.round else arrangement)
    return seating.seat_those_waiting(clear(room), now)


def timers(room: AnyRoom) -> Iterator[Timer]:
    """Whoever waits for a seat must not have to ask again once the players have gone home."""
    if not room.event or room.is_running or not any(m.next_game for m in room.members):
        return
    if math.isfinite(since := _deserted_since(room, math.inf)):
        laid = room.laid or room.arrangement
        yield Timer(since + CLEAR_AFTER + 1, lambda room, now: make_ready(room, laid, now))


def _deserted_since(room: AnyRoom, if_present: float) -> float:
    gone = (device_of(room, member).gone_since or if_present for member in players(room))
    return max(gone, default=-math.inf)
