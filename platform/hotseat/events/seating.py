"""A guest's comings and goings in one room. Like the rooms' own transitions, these are pure."""

import math

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.content import Limits
from games.refusals import Forbidden, Refusal
from hotseat.rooms.state import AnyRoom, Arrangement, Member, shown, with_member
from hotseat.rooms.table import devices, leaving, lobby, profile, seating
from hotseat.rooms.table.presence import GIVE_UP_AFTER, device_of
from hotseat.rooms.table.seating import Arrival

# People go home without pressing Leave. Between games, their seats wait this many seconds.
CLEAR_AFTER = 15 * 60


class Baggage(Struct, frozen=True):
    """The private fields of a `Member` that follow a guest. Seat numbers stay behind."""

    limits: Limits = Limits()
    hidden_limits: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()


class Wish(Struct, frozen=True):
    watch: bool = False
    next_game: bool = False
    # The names of those who share the guest's phone, and come along.
    bring: tuple[str, ...] = ()


def place_of(room: AnyRoom, guest: str) -> Member | None:
    """The guest's seat, even one that they left, or else their place as a watcher."""
    theirs = [member for member in room.members if member.guest == guest]
    return min(theirs, key=lambda m: (m.has_left, m.seat is None), default=None)


def is_at(room: AnyRoom, guest: str) -> bool:
    """An organiser who only looks after a table is not at it."""
    member = place_of(room, guest)
    return bool(member and not member.has_left and (member.seat is not None or not member.steward))


def make_ready(room: AnyRoom, arrangement: Arrangement, now: float) -> AnyRoom:
    """Clear what the last party left behind: a result, seats, a lock, bots, their own rules."""
    party = [m for m in room.members if m.is_person and (m.seat is not None or m.steward)]
    absences = (now - (device_of(room, member).gone_since or now) for member in party)
    deserted_for = min(absences, default=math.inf)
    if room.status == "finished" and deserted_for > GIVE_UP_AFTER:
        room = lobby.rematch(room, now)
    if room.status != "lobby" or deserted_for < CLEAR_AFTER:
        return room
    for member in sorted(party, key=lambda member: member.carrier is None):
        room = leaving.drop(room, member)
    members = tuple(m for m in room.members if not m.bot)
    room = shown(room, members=members, claims=(), locked=False, arrangement=arrangement)
    return seating.seat_those_waiting(room, now)


def can_return(room: AnyRoom, member: Member | None) -> bool:
    return member is not None and member.presence == "left" and seating.has_free_seat(room)


def arrive(room: AnyRoom, arrival: Arrival, baggage: Baggage, wish: Wish, now: float) -> AnyRoom:
    seating.require_adult(room, arrival.adult)
    member = place_of(room, arrival.guest)
    if member is None:
        return _enter(room, arrival, baggage, wish, now)
    if member.has_left and wish.watch and not can_return(room, member):
        return _enter(room, arrival, baggage, wish, now)
    if member.has_left:
        return _return(room, member, arrival, baggage, now)
    if member.seat is None and not wish.watch:
        if left := next((m for m in room.members if m.guest == member.guest and m.has_left), None):
            return _return(room, left, arrival, baggage, now)
        room = leaving.drop(room, member)
        room = _enter(room, arrival, baggage, wish, now)
        return with_member(room, room.members[-1], steward=member.steward)
    if member.seat is None:
        room = with_member(shown(room), member, next_game=wish.next_game)
    return devices.renew_token(room, member, arrival.token)


def bring(room: AnyRoom, owner: str, arrival: Arrival, baggage: Baggage, now: float) -> AnyRoom:
    """Seat somebody on the phone of a guest who has just sat down."""
    carrier = place_of(room, owner)
    if carrier is None or carrier.seat is None or is_at(room, arrival.guest):
        return room
    if member := place_of(room, arrival.guest):
        room = _return(room, member, arrival, baggage, now)
        return with_member(room, member, carrier=carrier.seat)
    room = seating.add_companion(room, carrier, arrival, now)
    return unpack(room, room.members[-1], baggage, now)


def unpack(room: AnyRoom, member: Member, baggage: Baggage, now: float) -> AnyRoom:
    if not room.engine.uses_decks:
        return room
    room = profile.set_limits(room, member, asdict(baggage.limits) | {"afresh": True}, now)
    return with_member(room, member, **asdict(baggage))


def leave(room: AnyRoom, guest: str, now: float) -> AnyRoom:
    member = place_of(room, guest)
    return leaving.depart(room, member, "left", now) if member and is_at(room, guest) else room


def rekey(room: AnyRoom, old: str, new: str) -> AnyRoom:
    """The guest has a new device. Their results, bans and the limits against them follow."""
    for member in room.members:
        if member.guest == old:
            room = with_member(room, member, guest=new)
        if old in member.avoids:
            room = with_member(room, member, avoids=(*member.avoids, new))
    return replace(
        devices.follow_device(room, old, new),
        placings=tuple(replace(p, guest=new) if p.guest == old else p for p in room.placings),
        bans=tuple(replace(b, guest=new) if b.guest == old else b for b in room.bans),
    )


def _enter(room: AnyRoom, arrival: Arrival, baggage: Baggage, wish: Wish, now: float) -> AnyRoom:
    if wish.watch:
        room = seating.watch(room, arrival, wish.next_game)
    else:
        room = seating.join(room, arrival, now)
    return unpack(room, room.members[-1], baggage, now)


def _return(
    room: AnyRoom, member: Member, arrival: Arrival, baggage: Baggage, now: float
) -> AnyRoom:
    seating.require_welcome(room, arrival.guest, arrival.name)
    if member.presence == "removed":
        raise Forbidden("removed", "The host took you out of this game. You can join the next.")
    if not can_return(room, member):
        raise Refusal("room_full", "Your seat has been taken. You can join the next game.")
    room = devices.hand_seat_to(room, member, arrival.token, arrival.guest, now)
    assert member.seat is not None
    return unpack(room, room.at_seat(member.seat), baggage, now)
