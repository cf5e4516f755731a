"""Erasing a guest from a room, whether they are still there or have gone."""

from collections.abc import Set

from msgspec.structs import replace

from hotseat.rooms import hooks
from hotseat.rooms.state import AnyRoom, Leaver, Member, bump_version
from hotseat.rooms.transitions import leaving
from hotseat.rooms.transitions.access import Credential, companions, speaker


def left_from(room: AnyRoom, token: str, browser: str = "") -> list[Leaver]:
    """Those who left from the phone with that token, or with that lasting cookie."""
    return [gone for gone in room.leavers if gone.token == token or gone.guest == browser != ""]


def asked_for(room: AnyRoom, presented: Credential, browser: str = "") -> set[str]:
    """The guests whom a "forget me" means. A phone's owner asks for all who have shared it."""
    is_here = any(member.token == presented.digest for member in room.members)
    gone = left_from(room, presented.digest, "" if is_here else browser)
    if presented.seat is not None and (
        named := [g for g in gone if g.shared_seat == presented.seat]
    ):
        return {leaver.guest for leaver in named} - {""}
    guests = {leaver.guest for leaver in gone}
    if is_here or not gone:
        member = speaker(room, presented)
        if member.carrier is not None:
            return {member.guest}
        guests |= {m.guest for m in (member, *companions(room, member))}
    # The same browser may have been here before, under other tokens and with other companions.
    guests -= {""}
    tokens = {g.token for g in room.leavers if g.guest in guests and g.shared_seat is None} - {""}
    return guests | {g.guest for g in room.leavers if g.guest and g.token in tokens}


def places_of(room: AnyRoom, guests: Set[str]) -> list[Member]:
    """Each place that these guests have or had here, as just an id and a guest."""
    places: list[Member | Leaver] = [*room.members, *room.leavers]
    ids = {place.id: place.guest for place in places if place.guest in guests}
    return [Member(id=id, name="", guest=guest) for id, guest in ids.items()]


def forgotten_seats(room: AnyRoom) -> list[int]:
    return sorted({gone.seat for gone in room.leavers if gone.seat is not None and not gone.guest})


def forget(room: AnyRoom, guests: Set[str], now: float) -> AnyRoom:
    """They leave, and all that they said of themselves is erased. A ban holds, by the browser."""
    before = room
    while here := next((m for m in room.members if m.guest in guests and not m.has_left), None):
        guests = {*guests, *(companion.guest for companion in companions(room, here))}
        room = leaving.depart(room, here, "left", now)
    room = hooks.content.forgotten(room, {place.id for place in places_of(room, guests)}, now)
    for member in room.members:
        if member.guest in guests:
            room = _erase(room, member)
    room = replace(
        room,
        placings=tuple(placing for placing in room.placings if placing.guest not in guests),
        bans=tuple(replace(ban, name="") if ban.guest in guests else ban for ban in room.bans),
        leavers=tuple(replace(g, guest="") if g.guest in guests else g for g in room.leavers),
    )
    return before if room == before else bump_version(room)


def _erase(room: AnyRoom, member: Member) -> AnyRoom:
    # Built from what may stay, so that a new field is erased by default.
    blank = Member(
        id=member.id, name="", seat=member.seat, bot=member.bot, presence=member.presence
    )
    room = replace(room, members=tuple(blank if m.id == member.id else m for m in room.members))
    room = replace(room, claims=tuple(c for c in room.claims if not c.is_for(member)))
    if room.play is None or member.seat is None:
        return room
    return replace(room, play=room.engine.forget(room.play, member.seat))
