"""What an event's organiser does to one of its rooms."""

from itertools import count

from msgspec.structs import replace

from hotseat.rooms.state import AnyRoom, Arrangement, Member, bump_version, with_member
from hotseat.rooms.transitions import devices, parties, seating
from hotseat.rooms.transitions.guests import place_of


def rearrange(room: AnyRoom, arrangement: Arrangement) -> AnyRoom:
    room = replace(room, laid=arrangement)
    lineup = room.arrangement
    kept = replace(arrangement, teams=lineup.teams, order=lineup.order, starter=lineup.starter)
    if room.status == "lobby":
        return bump_version(room, arrangement=kept)
    return replace(room, next_arrangement=kept)


def set_organiser_runs(room: AnyRoom, runs: bool) -> AnyRoom:
    return room if room.organiser_runs == runs else bump_version(room, organiser_runs=runs)


def take_over(
    room: AnyRoom, guest: str, token: str, adult: bool, arrangement: Arrangement, now: float
) -> AnyRoom:
    seating.require_adult(room, adult)
    if room.status == "lobby" and not parties.players(room):
        room = parties.make_ready(room, arrangement, now)
    member = place_of(room, guest)
    if member and not member.has_left:
        return with_member(bump_version(room), member, steward=True, token=token)
    names = (f"Organiser {number}" if number > 1 else "Organiser" for number in count(1))
    name = next(name for name in names if not seating.named(room, name))
    steward = Member(id=room.next_id, name=name, guest=guest, token=token, steward=True)
    return seating.add_watcher(room, steward)


def leave_event(room: AnyRoom, now: float) -> AnyRoom:
    room = close_screens(dismiss_stewards(room, now), now)
    return bump_version(room, event=None, laid=None, organiser_runs=False, round=None)


def dismiss_stewards(room: AnyRoom, now: float) -> AnyRoom:
    """A room does not know whose account a steward has. Those who still may can take over again."""
    for member in room.members:
        if member.steward:
            room = with_member(bump_version(room), member, steward=False)
    return room


def connect_screen(room: AnyRoom, token: str, hide_text: bool) -> AnyRoom:
    if any(member.token == token for member in room.members):
        return room
    return devices.open_screen(room, devices.ORGANISER, token, hide_text)


def switch_screens(room: AnyRoom, hide_text: bool) -> AnyRoom:
    for member in room.members:
        if member.screen_of == devices.ORGANISER:
            room = with_member(bump_version(room), member, hide_text=hide_text)
    return room


def close_screens(room: AnyRoom, now: float) -> AnyRoom:
    return bump_version(
        room, members=tuple(m for m in room.members if m.screen_of != devices.ORGANISER)
    )
