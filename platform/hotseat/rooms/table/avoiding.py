"""Limits name seats but mean people: whoever comes back under a new number is still avoided."""

from msgspec.structs import replace

from hotseat.rooms.state import AnyRoom, Member, with_member


def guests_avoided(room: AnyRoom, member: Member, seats: tuple[int, ...]) -> tuple[str, ...]:
    """A choice among those seated says nothing about anyone who is elsewhere."""
    chosen = {m.guest for m in room.seated() if m.guest and m.seat in seats}
    elsewhere = set(member.avoids) - {m.guest for m in room.seated() if not m.has_left}
    return tuple(sorted(chosen | elsewhere))


def keep_apart(room: AnyRoom, now: float) -> AnyRoom:
    for member in [m for m in room.members if m.avoids and not m.has_left]:
        known = member.limits.avoid_seats
        seats = (m.seat for m in room.members if m.guest in member.avoids)
        if new := [seat for seat in seats if seat is not None and seat not in known]:
            limits = replace(member.limits, avoid_seats=(*known, *new))
            room = with_member(room, member, limits=limits)
            if room.is_running and member.seat is not None:
                play = room.engine.set_limits(room.play, member.seat, limits, room.game_time(now))
                room = replace(room, play=play)
    return room
