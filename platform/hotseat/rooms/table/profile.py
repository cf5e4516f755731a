"""What a member says about themselves: sex, prize and private limits."""

from typing import Any

from msgspec.structs import asdict, replace

from games.content import Limits
from games.engine import Json
from games.refusals import Refusal
from hotseat.rooms.state import AnyRoom, Member, shown, with_member
from hotseat.rooms.table.access import companions
from hotseat.rooms.table.avoiding import guests_avoided

MAX_AVOIDED = 200


def set_details(room: AnyRoom, member: Member, details: Json) -> AnyRoom:
    if room.is_running and member.seat is not None:
        raise Refusal("already_started", "The game has started. That has to wait for the next one.")
    return with_member(shown(room), member, **details)


def set_limits(room: AnyRoom, member: Member, changes: dict[str, Any], now: float) -> AnyRoom:
    """The version stays, since even the fact of a change is private.

    Nobody can mean to drop a choice that they cannot see, so a hidden limit only tightens, and
    stays hidden. `afresh` among the changes clears them all first.
    """
    if not room.engine.uses_decks:
        raise Refusal("no_limits", "This game has no private limits.")
    chosen = {field: value for field, value in changes.items() if field != "afresh"}
    if changes.get("afresh"):
        member = replace(member, limits=Limits(), hidden_limits=(), avoids=())
    tighter = asdict(_tightest(member.limits, Limits(**chosen)))
    chosen |= {field: tighter[field] for field in _hidden(room, member) if field in chosen}
    limits = replace(member.limits, **chosen)
    if len(limits.avoid_topics) > MAX_AVOIDED or len(limits.avoid_seats) > MAX_AVOIDED:
        raise Refusal("too_many_limits", "No more limits fit. Start afresh to change them.")
    if room.is_running and member.seat is not None:
        play = room.engine.set_limits(room.play, member.seat, limits, room.game_time(now))
        room = replace(room, play=play)
    avoids = member.avoids
    if "avoid_seats" in chosen:
        avoids = guests_avoided(room, member, limits.avoid_seats)
    return with_member(
        room, member, limits=limits, hidden_limits=member.hidden_limits, avoids=avoids
    )


def _tightest(one: Limits, other: Limits) -> Limits:
    return Limits(
        max_heat="cold" if "cold" in (one.max_heat, other.max_heat) else "hot",
        max_clothes=min(one.max_clothes, other.max_clothes),
        avoid_topics=tuple(dict.fromkeys((*one.avoid_topics, *other.avoid_topics))),
        avoid_seats=tuple(dict.fromkeys((*one.avoid_seats, *other.avoid_seats))),
    )


def _hidden(room: AnyRoom, member: Member) -> tuple[str, ...]:
    """A phone that is passed round shows nobody's limits."""
    is_shared = member.carrier is not None or bool(companions(room, member))
    return Limits.__struct_fields__ if is_shared else member.hidden_limits


def visible_limits(room: AnyRoom, member: Member) -> Json:
    hidden = _hidden(room, member)
    fields = asdict(member.limits).items()
    return {field: None if field in hidden else value for field, value in fields}
