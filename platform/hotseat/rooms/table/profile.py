"""What a member says about themselves: sex, prize and private limits."""

from typing import Any

from msgspec.structs import asdict, replace

from games.engine import Json
from games.refusals import Refusal
from hotseat.rooms.state import AnyRoom, Member, shown, with_member
from hotseat.rooms.table.access import companions
from hotseat.rooms.table.avoiding import guests_avoided


def set_details(room: AnyRoom, member: Member, details: Json) -> AnyRoom:
    if room.is_running and member.seat is not None:
        raise Refusal("already_started", "The game has started. That has to wait for the next one.")
    return with_member(shown(room), member, **details)


def set_limits(room: AnyRoom, member: Member, changes: dict[str, Any], now: float) -> AnyRoom:
    """The version stays, since even the fact of a change is private."""
    if not room.engine.uses_decks:
        raise Refusal("no_limits", "This game has no private limits.")
    limits = replace(member.limits, **changes)
    hidden = tuple(field for field in member.hidden_limits if field not in changes)
    if room.is_running and member.seat is not None:
        play = room.engine.set_limits(room.play, member.seat, limits, room.game_time(now))
        room = replace(room, play=play)
    if "avoid_seats" in changes:
        room = with_member(room, member, avoids=guests_avoided(room, member, limits.avoid_seats))
    return with_member(room, member, limits=limits, hidden_limits=hidden)


def visible_limits(room: AnyRoom, member: Member) -> Json:
    """A phone that is passed round shows nobody's limits."""
    shared = member.carrier is not None or bool(companions(room, member))
    return {
        field: None if shared or field in member.hidden_limits else value
        for field, value in asdict(member.limits).items()
    }
