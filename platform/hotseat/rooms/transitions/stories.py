"""Looking back on a finished game."""

from games.engine import Json
from games.refusals import NotFound, Refusal
from hotseat.rooms.state import AnyRoom, Member, bump_version
from hotseat.rooms.transitions.access import require_seat


def shown_seats(room: AnyRoom) -> list[int]:
    """Bots always show their plays, but one that took over must not show its leaver's."""
    bots = {m.seat for m in room.seated() if m.bot and not m.has_left and m.seat is not None}
    return sorted(bots.union(room.shown_plays))


def story_for(room: AnyRoom, member: Member) -> Json:
    if room.status != "finished":
        raise Refusal("not_finished", "The story is told once the game is over.")
    shown = shown_seats(room)
    story = room.engine.story(room.play, member.seat, frozenset(shown))
    if story is None:
        raise NotFound("no_story", "This game tells no story.")
    return story | {"game_number": room.game_number, "shown": shown}


def show_plays(room: AnyRoom, member: Member, game_number: int) -> AnyRoom:
    """The number keeps a tap that was delayed from showing a later game's plays."""
    seat = require_seat(member)
    if game_number != room.game_number:
        raise Refusal("stale", "Too late: the game has moved on.")
    if seat in story_for(room, member)["shown"]:
        return room
    return bump_version(room, shown_plays=tuple(sorted((*room.shown_plays, seat))))
