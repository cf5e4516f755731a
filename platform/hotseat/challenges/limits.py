"""Private limits in a room.

A member's `hidden_limits` are those that apply, but were not typed on the device that now holds the
seat. `avoid_seats` names seats but means people, so `avoids` keeps those guests' keys: whoever
comes back under a new number is still avoided.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.content import Limits
from games.engine import Json
from games.refusals import Refusal
from hotseat.rooms.service import AnyRoom, Member, change, companions, device_of, with_member

MAX_AVOIDED = 200
# For each person, so that nobody can use up the room for another's limits.
MAX_TOPIC_BYTES = 1500


class CarriedLimits(Struct, frozen=True):
    """The private fields of a `Member` that follow an event's guest. Seat numbers stay behind."""

    limits: Limits = Limits()
    hidden_limits: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()

    @classmethod
    def of(cls, member: Member) -> "CarriedLimits":
        return cls(replace(member.limits, avoid_seats=()), member.hidden_limits, member.avoids)

    def apply(self, room: AnyRoom, member: Member, now: float) -> AnyRoom:
        if not room.engine.limits:
            return room
        room = set_limits(room, member, asdict(self.limits) | {"afresh": True}, now)
        return with_member(room, member, **asdict(self))

    def deliver(self, code: str, member: Member) -> None:
        change(code, lambda room, now: self.apply(room, member, now))


def set_limits(room: AnyRoom, member: Member, changes: dict[str, Any], now: float) -> AnyRoom:
    """The version stays, since even the fact of a change is private.

    Nobody can mean to drop a choice that they cannot see, so a hidden limit only tightens, and
    stays hidden. `afresh` among the changes clears them all first.
    """
    if not room.engine.limits:
        raise Refusal("no_limits", "This game has no private limits.")
    chosen = {field: value for field, value in changes.items() if field != "afresh"}
    if changes.get("afresh"):
        member = replace(member, limits=Limits(), hidden_limits=(), avoids=())
    tighter = asdict(_tightest(member.limits, Limits(**chosen)))
    chosen |= {field: tighter[field] for field in _hidden(room, member) if field in chosen}
    limits = replace(member.limits, **chosen)
    size = sum(len(topic.encode()) for topic in chosen.get("avoid_topics", ()))
    most = max(len(limits.avoid_topics), len(limits.avoid_seats))
    if most > MAX_AVOIDED or size > MAX_TOPIC_BYTES:
        raise Refusal("too_many_limits", "No more limits fit. Start afresh to change them.")
    if room.is_running and member.seat is not None:
        play = room.engine.limits.set_limits(room.play, member.seat, limits, room.game_time(now))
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


def hide(room: AnyRoom, member: Member) -> AnyRoom:
    return with_member(room, member, hidden_limits=Limits.__struct_fields__)


def follow_guest(room: AnyRoom, old: str, new: str) -> AnyRoom:
    for member in room.members:
        if old in member.avoids:
            room = with_member(room, member, avoids=(*member.avoids, new))
    return room


def follow_members(room: AnyRoom, now: float) -> AnyRoom:
    """Avoid those who came back under new numbers, and tell the game who is absent."""
    if not (game := room.engine.limits):
        return room
    play, now = room.play, room.game_time(now)
    for member in [m for m in room.members if m.avoids and not m.has_left]:
        known = member.limits.avoid_seats
        seats = (m.seat for m in room.members if m.guest in member.avoids)
        if new := [seat for seat in seats if seat is not None and seat not in known]:
            limits = replace(member.limits, avoid_seats=(*known, *new))
            room = with_member(room, member, limits=limits)
            if room.is_running and member.seat is not None:
                play = game.set_limits(play, member.seat, limits, now)
    if room.is_running:
        away = (m.seat for m in room.members if device_of(room, m).presence != "here")
        play = game.set_absent(play, frozenset(seat for seat in away if seat is not None), now)
    return room if play is room.play else replace(room, play=play)


def guests_avoided(room: AnyRoom, member: Member, seats: tuple[int, ...]) -> tuple[str, ...]:
    """A choice among those seated says nothing about anyone who is elsewhere."""
    chosen = {m.guest for m in room.seated() if m.guest and m.seat in seats}
    elsewhere = set(member.avoids) - {m.guest for m in room.seated() if not m.has_left}
    return tuple(sorted(chosen | elsewhere))
