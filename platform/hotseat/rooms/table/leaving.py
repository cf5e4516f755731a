"""Going: by choice, by the host's hand, or for good."""

from typing import Literal

from msgspec.structs import replace

from games.content import Limits
from games.refusals import NotFound, Refusal
from hotseat.rooms.state import AnyRoom, Ban, Member, shown, with_member
from hotseat.rooms.table.access import companions

MAX_BANS = 200


def depart(room: AnyRoom, member: Member, how: Literal["left", "removed"], now: float) -> AnyRoom:
    """The member goes, and with them whoever shares their phone and any TV that they opened."""
    if member.has_left or (member.bot and room.status != "lobby"):
        raise Refusal("already_gone", "Nobody is in that seat to leave it.")
    screens = [m for m in room.members if m.screen_of == member.id] if how == "removed" else []
    for leaver in (*screens, *companions(room, member), member):
        room = _vacate(room, leaver, how, now)
    if room.is_running and not any(m.is_person for m in room.seated()):
        room = replace(room, play=room.engine.end(room.play, "too_few_players"))
    return shown(room)


def remove(room: AnyRoom, member: Member, ban: bool, now: float) -> AnyRoom:
    if ban and member.guest:
        bans = (*room.bans, Ban(room.next_id, member.name, member.guest))[-MAX_BANS:]
        room = replace(room, bans=bans, next_id=room.next_id + 1)
        if member.has_left:
            return room
    return depart(room, member, "removed", now)


def unban(room: AnyRoom, ban_id: int) -> AnyRoom:
    bans = tuple(ban for ban in room.bans if ban.id != ban_id)
    if len(bans) == len(room.bans):
        raise NotFound("unknown_ban", "There is no such ban.")
    return replace(room, bans=bans)


def forget(room: AnyRoom, member: Member, now: float) -> AnyRoom:
    """Leave, and erase the name, sex, prize and limits of everyone who goes."""
    leavers = [*companions(room, member), member]
    if not member.has_left:
        room = depart(room, member, "left", now)
    for leaver in leavers:
        room = with_member(
            room, leaver, name="", guest="", invite="", sex="unspecified", prize="", limits=Limits()
        )
        room = with_member(room, leaver, former_guest="", avoids=())
        if room.play is not None and leaver.seat is not None:
            room = replace(room, play=room.engine.forget(room.play, leaver.seat))
    guests = {leaver.guest for leaver in leavers}
    return shown(room, placings=tuple(p for p in room.placings if p.guest not in guests))


def _vacate(room: AnyRoom, member: Member, how: str, now: float) -> AnyRoom:
    room = replace(room, claims=tuple(c for c in room.claims if c.seat != member.seat))
    if member.seat is None or room.status == "lobby":
        return replace(room, members=tuple(m for m in room.members if m.id != member.id))
    stand_in = ""
    if room.is_running:
        stand_in = next(reversed(list(room.engine.bots)), "")
        if room.engine.result(room.play) is None and member.seat in room.engine.scores(room.play):
            room = replace(
                room, play=room.engine.leave(room.play, member.seat, room.game_time(now))
            )
    room = with_member(room, member, token="", invite="", carrier=None, links={}, gone_since=None)
    return with_member(room, member, presence=how, bot=stand_in, steward=False)
