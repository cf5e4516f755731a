"""Moving a seat to another device, and opening a TV. A name alone never suffices."""

from functools import reduce

from msgspec.structs import replace

from games.refusals import Forbidden, NotFound, Refusal
from hotseat.rooms import hooks
from hotseat.rooms.state import AnyRoom, Claim, Member, bump_version, with_member
from hotseat.rooms.transitions import leaving, seating
from hotseat.rooms.transitions.access import companions
from hotseat.rooms.transitions.seating import Arrival

MAX_CLAIMS = 8
MAX_SCREENS = 8
ORGANISER = -1
CARRY_SECONDS = 600


def claim(room: AnyRoom, arrival: Arrival) -> AnyRoom:
    seating.require_adult(room, arrival.adult)
    seating.require_welcome(room, arrival.guest, arrival.name)
    people = [m for m in seating.namesakes(room, arrival.name) if m.guest]
    member = min(people, key=lambda m: (m.seat is None, m.has_left), default=None)
    if member is None:
        raise NotFound("unknown_name", "No player here has that name.")
    _require_no_other_seat(room, member, arrival.guest)
    # A second request replaces the first, so the host never has to tell two apart.
    others = tuple(c for c in room.claims if not c.is_for(member) and c.guest != arrival.guest)
    if len(others) >= MAX_CLAIMS:
        raise Refusal(
            "too_many_claims", "Too many devices are waiting. Ask the host to answer them first."
        )
    watcher_id = member.id if member.seat is None else None
    asked = Claim(room.next_id, member.seat, arrival.token, arrival.guest, watcher_id)
    return bump_version(room, claims=(*others, asked), next_id=room.next_id + 1)


def withdraw_claim(room: AnyRoom, token: str) -> AnyRoom:
    claims = tuple(c for c in room.claims if c.token != token)
    return room if claims == room.claims else bump_version(room, claims=claims)


def answer_claim(room: AnyRoom, claim_id: int, approve: bool, now: float) -> AnyRoom:
    asked = next((c for c in room.claims if c.id == claim_id), None)
    if asked is None:
        raise NotFound("unknown_claim", "That request is no longer open.")
    room = withdraw_claim(room, asked.token)
    if not approve:
        return room
    return _move_seat(room, room.claimed_by(asked), asked.token, asked.guest, now)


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
        if (own := own_place(room, arrival.guest)) and own.seat is not None:
            return renew_token(room, own, arrival.token)
        raise NotFound("unknown_invite", "This link has been used. Ask the host for a new one.")
    return _move_seat(room, member, arrival.token, arrival.guest, now)


def offer_carry(room: AnyRoom, member: Member, secret: str, now: float) -> AnyRoom:
    """A newer link replaces the last. Nobody else can tell that there is one."""
    if member.steward or member.screen_of is not None:
        raise Forbidden("cannot_carry", "Only a player or a watcher can move to another browser.")
    return with_member(room, member, carry=secret, carry_until=now + CARRY_SECONDS)


def accept_carry(room: AnyRoom, secret: str, arrival: Arrival, now: float) -> AnyRoom:
    seating.require_adult(room, arrival.adult)
    seating.require_welcome(room, arrival.guest)
    member = next((m for m in room.members if m.carry == secret and now < m.carry_until), None)
    if member is None:
        raise spent_carry_link()
    return carry(room, member, arrival.token, arrival.guest, now)


def carry(room: AnyRoom, member: Member, token: str, guest: str, now: float) -> AnyRoom:
    """A browser that opens its own link loses nothing, and still sees its private choices."""
    if guest == member.guest:
        return renew_token(room, member, token)
    return _move_seat(room, member, token, guest, now)


def spent_carry_link() -> NotFound:
    return NotFound(
        "unknown_carry_link",
        "This link has been used, or is too old. Make a new one in your old browser.",
    )


def _move_seat(room: AnyRoom, member: Member, token: str, guest: str, now: float) -> AnyRoom:
    on_the_phone = [member, *companions(room, member)]
    room = hand_seat_to(room, member, token, guest, now)
    return reduce(hooks.content.device_changed, on_the_phone, room)


def hand_seat_to(room: AnyRoom, member: Member, token: str, guest: str, now: float) -> AnyRoom:
    """The old token dies."""
    _require_no_other_seat(room, member, guest)
    room = _end_other_places(room, member, guest)
    room = follow_device(renew_token(room, member, token), member.guest, guest)
    if member.has_left and not member.bot and room.is_running:
        play = room.engine.join(room.play, member.as_player(), room.game_time(now))
        room = replace(room, play=play)
    placings = (replace(p, guest=guest) if p.guest == member.guest else p for p in room.placings)
    return with_member(
        bump_version(room, placings=tuple(placings)),
        member,
        guest=guest,
        former_guest=member.guest,
        invite="",
        carry="",
        bot="",
        carrier=None,
        presence="here",
        links={},
        gone_since=None,
    )


def own_place(room: AnyRoom, guest: str) -> Member | None:
    """Where this browser is in the room just now."""
    return next((m for m in room.members if m.guest == guest and not m.has_left), None)


def seat_left_by(room: AnyRoom, guest: str) -> Member | None:
    """The seat that this browser gave up by choice, if it can have it back."""
    left = (m for m in room.members if m.guest == guest and m.presence == "left")
    return next(left, None) if seating.has_free_seat(room) else None


def enter(room: AnyRoom, arrival: Arrival, watch: bool, next_game: bool, now: float) -> AnyRoom:
    """One browser has one place, so one that comes again gets the place that it has."""
    own, left = own_place(room, arrival.guest), seat_left_by(room, arrival.guest)
    if own or left:
        seating.require_adult(room, arrival.adult)
        seating.require_welcome(room, arrival.guest)
    if own and own.seat is not None:
        return renew_token(room, own, arrival.token)
    if left and not watch and left in seating.namesakes(room, arrival.name):
        return hand_seat_to(room, left, arrival.token, arrival.guest, now)
    if own:
        seating.require_unlocked(room)
        room = (
            seating.wait_for_seat(room, own, next_game)
            if watch
            else seating.seat_watcher(room, own, now)
        )
        return renew_token(room, own, arrival.token)
    return seating.watch(room, arrival, next_game) if watch else seating.join(room, arrival, now)


def renew_token(room: AnyRoom, member: Member, token: str) -> AnyRoom:
    """The new token also speaks for those who have left the member's phone."""
    own = (g.token for g in room.leavers if g.id == member.id and g.shared_seat is None)
    old = {member.token, *own} - {""}
    leavers = (
        replace(gone, token=token) if gone.token in old else gone
        for gone in room.leavers
        if gone.id != member.id
    )
    return with_member(replace(room, leavers=tuple(leavers)), member, token=token)


def follow_device(room: AnyRoom, old: str, new: str) -> AnyRoom:
    """A guest's former device can no longer have them forgotten, which would unseat them."""
    leavers = (
        replace(g, guest=new, token="") if g.guest == old != new else g for g in room.leavers
    )
    return replace(room, leavers=tuple(leavers))


def _require_no_other_seat(room: AnyRoom, member: Member, guest: str) -> None:
    own = own_place(room, guest)
    if own and own.id != member.id and own.seat is not None:
        raise Refusal("already_seated", "This browser has another seat in this room already.")


def _end_other_places(room: AnyRoom, member: Member, guest: str) -> AnyRoom:
    """Somebody who gets a seat back may have been watching meanwhile."""
    for other in (own_place(room, guest), seating.named(room, member.name)):
        if other and other.id != member.id and other in room.members:
            if other.seat is not None:
                raise seating.name_taken()
            room = leaving.drop(room, other)
    return room


def open_screen(room: AnyRoom, opener: int, token: str, hide_text: bool) -> AnyRoom:
    if sum(m.screen_of is not None for m in room.members) >= MAX_SCREENS:
        raise Refusal("too_many_screens", "This room has enough TVs. Close one first.")
    screen = Member(id=room.next_id, name="", token=token, screen_of=opener, hide_text=hide_text)
    return seating.add_watcher(room, screen)


def set_screen_text(room: AnyRoom, screen_id: int, hide_text: bool) -> AnyRoom:
    screen = watcher(room, screen_id)
    if screen.screen_of is None:
        raise NotFound("unknown_watcher", "That watcher is not here.")
    return with_member(bump_version(room), screen, hide_text=hide_text)


def watcher(room: AnyRoom, watcher_id: int) -> Member:
    for member in room.members:
        if member.id == watcher_id and member.seat is None:
            return member
    raise NotFound("unknown_watcher", "That watcher is not here.")
