"""Coming in: as a player, a watcher, a companion on a shared phone, or a bot."""

from itertools import chain, count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.engine import Json
from games.refusals import Forbidden, Malformed, Refusal
from hotseat.rooms.names import name_key
from hotseat.rooms.state import AnyRoom, Member, bump_version, with_member
from hotseat.rooms.transitions import leaving, records
from hotseat.rooms.transitions.access import require_seat

MAX_WATCHERS = 250
# Leavers keep their place until the game ends, so a running game has a bound of its own.
MAX_SEATS_EVER = 64
# Everyone who has gone is remembered, so that they can still ask to be forgotten.
MAX_LEAVERS = 1000
BOT_NAMES = ("Miso", "Paprika", "Saffron", "Ginger", "Nutmeg", "Sumac")


class Arrival(Struct, frozen=True, kw_only=True):
    name: str
    guest: str
    token: str = ""
    adult: bool = False
    # The fields of `Member` that a game's `profile` may ask for.
    profile: Json = {}


def join(room: AnyRoom, arrival: Arrival, now: float) -> AnyRoom:
    room = _let_in(room, arrival)
    return _seat(room, _member(room, arrival), now)


def watch(room: AnyRoom, arrival: Arrival, next_game: bool = False) -> AnyRoom:
    room = _let_in(room, arrival)
    return add_watcher(room, _member(room, arrival, next_game=next_game))


def add_companion(room: AnyRoom, carrier: Member, arrival: Arrival, now: float) -> AnyRoom:
    if not room.engine.can_share_phone:
        raise Refusal("needs_own_phone", "In this game everyone needs a phone of their own.")
    room = _let_in(room, arrival)
    return _seat(room, _member(room, arrival, carrier=require_seat(carrier)), now)


def add_bot(room: AnyRoom, strength: str, now: float, character: str | None = None) -> AnyRoom:
    require_lobby(room)
    if not room.engine.bots:
        raise Refusal("no_bots", "Only people play this game.")
    if strength not in room.engine.bots:
        raise Malformed(
            "unknown_bot", "A bot's strength is one of: %(all)s.", all=", ".join(room.engine.bots)
        )
    cast = room.engine.characters
    if character is not None and character not in cast:
        raise Malformed(
            "unknown_bot", "A bot's character is one of: %(all)s.", all=", ".join(cast) or "-"
        )
    free = [id for id, each in cast.items() if named(room, each.name) is None]
    character = character or next(iter(free), "")
    own = [cast[character].name] if character else []
    names = chain(own or BOT_NAMES, (f"Bot {number}" for number in count(1)))
    name = next(name for name in names if named(room, name) is None)
    return _seat(room, Member(id=room.next_id, name=name, bot=strength, character=character), now)


def add_watcher(room: AnyRoom, member: Member) -> AnyRoom:
    if sum(m.seat is None for m in room.members) >= MAX_WATCHERS:
        if not (gone := leaving.absent_watchers(room)):
            raise Refusal("too_many_watchers", "This room has all the watchers that it can take.")
        room = leaving.drop(room, gone[0])
    return bump_version(room, members=(*room.members, member), next_id=room.next_id + 1)


def seat_those_waiting(room: AnyRoom, now: float) -> AnyRoom:
    if room.round:
        # The seats are kept for those whom the round sent here.
        return room
    for member in room.members:
        if member.next_game and has_free_seat(room):
            room = seat_watcher(room, member, now)
    return room


def seat_watcher(room: AnyRoom, member: Member, now: float) -> AnyRoom:
    others = tuple(m for m in room.members if m.id != member.id)
    return _seat(replace(room, members=others), replace(member, next_game=False), now)


def wait_for_seat(room: AnyRoom, member: Member, next_game: bool) -> AnyRoom:
    if member.seat is not None or member.next_game == next_game:
        return room
    if next_game:
        require_unlocked(room)
    return with_member(bump_version(room), member, next_game=next_game)


def rename(room: AnyRoom, member: Member, name: str) -> AnyRoom:
    if member.seat is not None and room.is_running:
        require_lobby(room)
    if name_key(name) != name_key(member.name):
        require_welcome(room, member.guest, name)
        room = _free_name(room, name)
    return with_member(bump_version(records.with_name(room, member.guest, name)), member, name=name)


def set_profile(room: AnyRoom, member: Member, details: Json) -> AnyRoom:
    if room.is_running and member.seat is not None:
        require_lobby(room)
    return with_member(bump_version(room), member, **details)


def can_sit(room: AnyRoom, now: float) -> bool:
    try:
        _seat(room, Member(id=room.next_id, name=""), now)
    except Refusal:
        return False
    return not room.locked


def has_free_seat(room: AnyRoom) -> bool:
    most = min(room.arrangement.max_seats or MAX_SEATS_EVER, room.engine.max_players)
    seats = list(room.seated())
    return sum(not member.has_left for member in seats) < most and len(seats) < MAX_SEATS_EVER


def named(room: AnyRoom, name: str) -> Member | None:
    """Whoever has that name now. It is free again once they have left."""
    return next((m for m in namesakes(room, name) if not m.has_left), None)


def namesakes(room: AnyRoom, name: str) -> list[Member]:
    key = name_key(name)
    return [member for member in room.members if member.name and name_key(member.name) == key]


def name_taken() -> Refusal:
    return Refusal("name_taken", "Somebody here has that name. Choose another.")


def require_lobby(room: AnyRoom) -> None:
    if room.status != "lobby":
        raise Refusal("already_started", "The game has started. That has to wait for the next one.")


def require_unlocked(room: AnyRoom) -> None:
    if room.locked:
        raise Refusal("locked", "The host has locked this room.")


def require_adult(room: AnyRoom, adult: bool) -> None:
    if room.engine.adults_only and not adult:
        raise Forbidden("adults_only", "This game is for adults. Confirm that you are 18 or older.")


def require_welcome(room: AnyRoom, guest: str, name: str = "") -> None:
    for ban in room.bans:
        if ban.guest == guest or (ban.name and name_key(ban.name) == name_key(name)):
            raise Forbidden("banned", "The host has barred you from this room.")


def _let_in(room: AnyRoom, arrival: Arrival) -> AnyRoom:
    require_adult(room, arrival.adult)
    require_welcome(room, arrival.guest, arrival.name)
    require_unlocked(room)
    if len(room.leavers) >= MAX_LEAVERS:
        raise Refusal("too_many_guests", "Too many people have been in this room. Open a new one.")
    return _free_name(room, arrival.name)


def _free_name(room: AnyRoom, name: str) -> AnyRoom:
    """A watcher who has closed the page gives up their name. A player never does."""
    other = named(room, name)
    if other is None:
        return room
    if other.seat is not None or other.steward or other.gone_since is None:
        raise name_taken()
    return leaving.drop(room, other)


def _member(room: AnyRoom, arrival: Arrival, **role: Any) -> Member:
    return Member(
        id=room.next_id,
        name=arrival.name,
        token=arrival.token,
        guest=arrival.guest,
        **arrival.profile,
        **role,
    )


def _seat(room: AnyRoom, member: Member, now: float) -> AnyRoom:
    member = replace(member, seat=room.next_seat)
    if room.status == "finished":
        raise Refusal("already_started", "This game is over. You can watch, and play the next.")
    play = room.play
    if room.is_running:
        play = room.engine.join(play, member.as_player(), room.game_time(now))
    if not has_free_seat(room):
        raise Refusal("room_full", "Every seat is taken. You can still watch.")
    return bump_version(
        room,
        members=(*room.members, member),
        next_id=room.next_id + 1,
        next_seat=room.next_seat + 1,
        play=play,
    )
