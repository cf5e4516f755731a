"""Who is connected, and what follows when somebody stays gone."""

from collections.abc import Container, Iterator
from functools import partial

from hotseat.rooms.state import AnyRoom, Member, Presence, bump_version, with_member
from hotseat.rooms.transitions import hosting
from hotseat.rooms.transitions.timer import Timer

# A reload takes less than this, and so never shows.
SHOW_GONE_AFTER = 4
GIVE_UP_AFTER = 60
# A phone that slept through other people's turns gets this long to wake for its own.
TIME_TO_WAKE = 20


def link(room: AnyRoom, token: str, worker: str, visible: bool | None, now: float) -> AnyRoom:
    """Record what one process sees of a member: a page in view, a hidden page, or None."""
    member = next((m for m in room.members if m.token == token), None)
    if member is None or member.links.get(worker) == visible:
        return room
    links = {name: seen for name, seen in member.links.items() if name != worker}
    return _relink(room, member, links if visible is None else links | {worker: visible}, now)


def drop_dead_links(room: AnyRoom, workers: Container[str], now: float) -> AnyRoom:
    for member in room.members:
        links = {name: seen for name, seen in member.links.items() if name in workers}
        if links != member.links:
            room = _relink(room, member, links, now)
    return room


def _relink(room: AnyRoom, member: Member, links: dict[str, bool], now: float) -> AnyRoom:
    if not links:
        return with_member(room, member, links=links, gone_since=now)
    presence: Presence = "here" if any(links.values()) else "away"
    if presence != member.presence and member.seat is not None:
        room = bump_version(room)
    return with_member(room, member, links=links, gone_since=None, presence=presence)


def device_of(room: AnyRoom, member: Member) -> Member:
    return member if member.carrier is None else room.at_seat(member.carrier)


def next_host(room: AnyRoom, *, even_if_gone: bool) -> int | None:
    people = [m for m in room.seated() if m.is_person and m.carrier is None]
    present = [m for m in people if m.gone_since is None]
    heirs = present or (people if even_if_gone else [])
    return min((m.seat for m in heirs if m.seat is not None), default=None)


def timers(room: AnyRoom) -> Iterator[Timer]:
    for member in room.members:
        if member.gone_since is not None and member.seat is not None:
            yield from _timers_of_absentee(room, member, member.gone_since)


def _timers_of_absentee(room: AnyRoom, member: Member, since: float) -> Iterator[Timer]:
    if member.presence != "disconnected":
        yield Timer(
            since + SHOW_GONE_AFTER,
            lambda room, now: with_member(bump_version(room), member, presence="disconnected"),
        )
    heir = next_host(room, even_if_gone=False)
    if member.seat == room.host and heir is not None:
        yield Timer(since + GIVE_UP_AFTER, lambda room, now: bump_version(room, host=heir))
    if room.status == "playing":
        for seat in room.engine.must_be_connected(room.play):
            if device_of(room, room.at_seat(seat)) is member:
                due = max(since + GIVE_UP_AFTER, room.moved_at + TIME_TO_WAKE)
                yield Timer(due, partial(_skip, seat))


def _skip(seat: int, room: AnyRoom, now: float) -> AnyRoom:
    return hosting.skip(room, seat, now)
