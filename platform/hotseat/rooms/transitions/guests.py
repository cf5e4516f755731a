"""An event's guest coming to a room and leaving it. They are known by their browser's key."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from games.refusals import Forbidden, Refusal
from hotseat.rooms import hooks
from hotseat.rooms.state import AnyRoom, Member, bump_version, with_member
from hotseat.rooms.transitions import devices, leaving, seating
from hotseat.rooms.transitions.seating import Arrival


class SeatRequest(Struct, frozen=True):
    arrival: Arrival
    # Gives the new member whatever follows them from their last table.
    on_entry: Callable[[AnyRoom, Member, float], AnyRoom]
    watch: bool = False
    next_game: bool = False


def place_of(room: AnyRoom, guest: str) -> Member | None:
    """The guest's seat, even one that they left, or else their place as a watcher."""
    theirs = [member for member in room.members if member.guest == guest]
    return min(theirs, key=lambda m: (m.has_left, m.seat is None), default=None)


def is_at(room: AnyRoom, guest: str) -> bool:
    """An organiser who only looks after a table is not at it."""
    member = place_of(room, guest)
    return bool(member and not member.has_left and (member.seat is not None or not member.steward))


def can_return(room: AnyRoom, member: Member | None) -> bool:
    return member is not None and member.presence == "left" and seating.has_free_seat(room)


def arrive(room: AnyRoom, request: SeatRequest, now: float) -> AnyRoom:
    arrival = request.arrival
    seating.require_adult(room, arrival.adult)
    member = place_of(room, arrival.guest)
    if member is None:
        return _enter(room, request, now)
    if member.has_left and request.watch and not can_return(room, member):
        return _enter(room, request, now)
    if member.has_left:
        return _return(room, member, request, now)
    if member.seat is None and not request.watch:
        if left := next((m for m in room.members if m.guest == member.guest and m.has_left), None):
            return _return(room, left, request, now)
        room = leaving.drop(room, member)
        room = _enter(room, request, now)
        return with_member(room, room.members[-1], steward=member.steward)
    if member.seat is None:
        room = with_member(bump_version(room), member, next_game=request.next_game)
    return devices.renew_token(room, member, arrival.token)


def bring(room: AnyRoom, owner: str, request: SeatRequest, now: float) -> AnyRoom:
    """Seat somebody on the phone of a guest who has just sat down."""
    arrival, carrier = request.arrival, place_of(room, owner)
    if carrier is None or carrier.seat is None or is_at(room, arrival.guest):
        return room
    if member := place_of(room, arrival.guest):
        room = _return(room, member, request, now)
        return with_member(room, member, carrier=carrier.seat)
    room = seating.add_companion(room, carrier, arrival, now)
    return request.on_entry(room, room.members[-1], now)


def leave(room: AnyRoom, guest: str, now: float) -> AnyRoom:
    member = place_of(room, guest)
    return leaving.depart(room, member, "left", now) if member and is_at(room, guest) else room


def rekey(room: AnyRoom, old: str, new: str) -> AnyRoom:
    """The guest has a new device. Their results and bans follow."""
    for member in room.members:
        if member.guest == old:
            room = with_member(room, member, guest=new)
    return replace(
        hooks.content.guest_rekeyed(devices.follow_device(room, old, new), old, new),
        placings=tuple(replace(p, guest=new) if p.guest == old else p for p in room.placings),
        bans=tuple(replace(b, guest=new) if b.guest == old else b for b in room.bans),
    )


def _enter(room: AnyRoom, request: SeatRequest, now: float) -> AnyRoom:
    if request.watch:
        room = seating.watch(room, request.arrival, request.next_game)
    else:
        room = seating.join(room, request.arrival, now)
    return request.on_entry(room, room.members[-1], now)


def _return(room: AnyRoom, member: Member, request: SeatRequest, now: float) -> AnyRoom:
    arrival = request.arrival
    seating.require_welcome(room, arrival.guest, arrival.name)
    if member.presence == "removed":
        raise Forbidden("removed", "The host took you out of this game. You can join the next.")
    if not can_return(room, member):
        raise Refusal("room_full", "Your seat has been taken. You can join the next game.")
    room = devices.hand_seat_to(room, member, arrival.token, arrival.guest, now)
    assert member.seat is not None
    return request.on_entry(room, room.at_seat(member.seat), now)
