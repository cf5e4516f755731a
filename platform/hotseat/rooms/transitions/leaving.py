"""Going: by choice, or by the host's hand."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from games.refusals import NotFound, Refusal
from hotseat.rooms.state import AnyRoom, Ban, Leaver, Member, bump_version, with_member
from hotseat.rooms.transitions.access import companions
from hotseat.rooms.transitions.presence import device_of
from hotseat.rooms.transitions.timer import Timer

MAX_BANS = 200
# How long a watcher's place waits once their page is closed.
WATCHER_SECONDS = 30 * 60


def depart(room: AnyRoom, member: Member, how: Literal["left", "removed"], now: float) -> AnyRoom:
    """The member goes, and with them whoever shares their phone and any TV that they opened."""
    if member.has_left or (member.bot and room.status != "lobby"):
        raise Refusal("already_gone", "Nobody is in that seat to leave it.")
    screens = [m for m in room.members if m.screen_of == member.id] if how == "removed" else []
    for leaver in (*screens, *companions(room, member), member):
        room = _vacate(room, leaver, how, now)
    if room.is_running and not any(m.is_person for m in room.seated()):
        room = replace(room, play=room.engine.end(room.play, "too_few_players"))
    return bump_version(room)


def remove(room: AnyRoom, member: Member, ban: bool, now: float) -> AnyRoom:
    if ban and member.guest:
        room = _ban(room, member)
        if member.has_left:
            return room
    return depart(room, member, "removed", now)


def unban(room: AnyRoom, ban_id: int) -> AnyRoom:
    bans = tuple(ban for ban in room.bans if ban.id != ban_id)
    if len(bans) == len(room.bans):
        raise NotFound("unknown_ban", "There is no such ban.")
    return replace(room, bans=bans)


def drop(room: AnyRoom, member: Member) -> AnyRoom:
    """For somebody who has no part in a game. Those who share their phone must go first."""
    room = _sign_out(room, member)
    return replace(room, members=tuple(m for m in room.members if m.id != member.id))


def absent_watchers(room: AnyRoom) -> list[Member]:
    """The one who has been gone the longest is first. A TV's link lasts until it is revoked."""
    gone = [m for m in room.members if m.gone_since and m.seat is None and m.screen_of is None]
    return sorted(gone, key=lambda member: member.gone_since or 0)


def timers(room: AnyRoom) -> Iterator[Timer]:
    if gone := absent_watchers(room):
        due = (gone[0].gone_since or 0) + WATCHER_SECONDS
        yield Timer(due, lambda room, now: bump_version(drop(room, gone[0])))


def _ban(room: AnyRoom, member: Member) -> AnyRoom:
    if any((ban.guest, ban.name) == (member.guest, member.name) for ban in room.bans):
        return room
    if len(room.bans) >= MAX_BANS:
        raise Refusal(
            "too_many_bans", "This room has all the bans that it can hold. Lift one, or lock it."
        )
    bans = (*room.bans, Ban(room.next_id, member.name, member.guest))
    return replace(room, bans=bans, next_id=room.next_id + 1)


def _sign_out(room: AnyRoom, member: Member) -> AnyRoom:
    room = replace(room, claims=tuple(c for c in room.claims if not c.is_for(member)))
    if not member.guest:
        return room
    shared_seat = None if member.carrier is None else member.seat
    leaver = Leaver(
        member.id, member.guest, device_of(room, member).token, shared_seat, member.seat
    )
    return replace(room, leavers=(*room.leavers, leaver))


def _vacate(room: AnyRoom, member: Member, how: str, now: float) -> AnyRoom:
    if member.seat is None or room.status == "lobby":
        return drop(room, member)
    room = _sign_out(room, member)
    stand_in = ""
    if room.is_running:
        stand_in = next(reversed(list(room.engine.bots)), "")
        if room.engine.result(room.play) is None and member.seat in room.engine.scores(room.play):
            room = replace(
                room, play=room.engine.leave(room.play, member.seat, room.game_time(now))
            )
    room = with_member(
        room, member, token="", invite="", carry="", carrier=None, links={}, gone_since=None
    )
    return with_member(room, member, presence=how, bot=stand_in, steward=False)
