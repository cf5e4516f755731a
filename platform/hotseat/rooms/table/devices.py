"""Moving a seat to another device, and opening a TV. A name alone never suffices."""

from msgspec.structs import replace

from games.content import Limits
from games.refusals import NotFound, Refusal
from hotseat.rooms.state import AnyRoom, Claim, Member, shown, with_member
from hotseat.rooms.table import seating
from hotseat.rooms.table.seating import Arrival

MAX_CLAIMS = 8
MAX_SCREENS = 8
ORGANISER = -1


def claim(room: AnyRoom, arrival: Arrival) -> AnyRoom:
    seating.require_adult(room, arrival.adult)
    seating.require_welcome(room, arrival.guest, arrival.name)
    member = seating.named(room, arrival.name)
    if member is None or member.seat is None or not member.guest:
        raise NotFound("unknown_name", "No player here has that name.")
    # A second request replaces the first, so the host never has to tell two apart.
    others = tuple(c for c in room.claims if c.seat != member.seat)
    claims = (*others, Claim(room.next_id, member.seat, arrival.token, arrival.guest))
    return shown(room, claims=claims[-MAX_CLAIMS:], next_id=room.next_id + 1)


def answer_claim(room: AnyRoom, claim_id: int, approve: bool, now: float) -> AnyRoom:
    asked = next((c for c in room.claims if c.id == claim_id), None)
    if asked is None:
        raise NotFound("unknown_claim", "That request is no longer open.")
    room = shown(room, claims=tuple(c for c in room.claims if c is not asked))
    if not approve:
        return room
    return hand_seat_to(room, room.at_seat(asked.seat), asked.token, asked.guest, now)


def invite(room: AnyRoom, seat: int, secret: str) -> AnyRoom:
    member = room.at_seat(seat)
    if not member.guest:
        raise Refusal("nobody_to_invite", "That seat has no player to give it back to.")
    return with_member(room, member, invite=secret)


def accept_invite(room: AnyRoom, secret: str, arrival: Arrival, now: float) -> AnyRoom:
    seating.require_adult(room, arrival.adult)
    seating.require_welcome(room, arrival.guest)
    member = next((m for m in room.members if m.invite == secret), None)
    if member is None:
        raise NotFound("unknown_invite", "This link has been used. Ask the host for a new one.")
    return hand_seat_to(room, member, arrival.token, arrival.guest, now)


def hand_seat_to(room: AnyRoom, member: Member, token: str, guest: str, now: float) -> AnyRoom:
    """The old token dies. The limits stay in force, but the new device cannot read them."""
    if member.has_left and not member.bot and room.is_running:
        play = room.engine.join(room.play, member.as_player(), room.game_time(now))
        room = replace(room, play=play)
    placings = (replace(p, guest=guest) if p.guest == member.guest else p for p in room.placings)
    return with_member(
        shown(room, placings=tuple(placings)),
        member,
        token=token,
        guest=guest,
        former_guest=member.guest,
        invite="",
        bot="",
        carrier=None,
        presence="here",
        links={},
        gone_since=None,
        hidden_limits=Limits.__struct_fields__,
    )


def open_screen(room: AnyRoom, opener: int, token: str, hide_text: bool) -> AnyRoom:
    if sum(m.screen_of is not None for m in room.members) >= MAX_SCREENS:
        raise Refusal("too_many_screens", "This room has enough TVs. Close one first.")
    screen = Member(id=room.next_id, name="", token=token, screen_of=opener, hide_text=hide_text)
    return seating.add_watcher(room, screen)


def set_screen_text(room: AnyRoom, screen_id: int, hide_text: bool) -> AnyRoom:
    screen = watcher(room, screen_id)
    if screen.screen_of is None:
        raise NotFound("unknown_watcher", "That watcher is not here.")
    return with_member(shown(room), screen, hide_text=hide_text)


def watcher(room: AnyRoom, watcher_id: int) -> Member:
    for member in room.members:
        if member.id == watcher_id and member.seat is None:
            return member
    raise NotFound("unknown_watcher", "That watcher is not here.")
