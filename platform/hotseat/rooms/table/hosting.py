"""The host's controls over a game."""

from games.refusals import Refusal
from hotseat.rooms.state import AnyRoom, shown
from hotseat.rooms.table.moves import require_running

MAX_CORRECTIONS = 50


def pause(room: AnyRoom, now: float) -> AnyRoom:
    require_running(room)
    if room.status == "paused":
        raise Refusal("paused", "The game is paused.")
    return shown(room, status="paused", paused_at=now)


def resume(room: AnyRoom, now: float) -> AnyRoom:
    if room.paused_at is None:
        raise Refusal("not_paused", "The game is not paused.")
    play = room.engine.postpone(room.play, now - room.paused_at)
    return shown(room, status="playing", paused_at=None, play=play)


def end(room: AnyRoom, now: float) -> AnyRoom:
    require_running(room)
    return shown(room, play=room.engine.end(room.play, "ended_by_host"))


def skip(room: AnyRoom, seat: int, now: float) -> AnyRoom:
    require_running(room)
    if seat not in room.engine.awaited(room.play):
        raise Refusal("not_awaited", "The game is not waiting for that player.")
    return shown(room, play=room.engine.skip(room.play, seat, room.game_time(now)))


def correct_score(room: AnyRoom, seat: int, points: int) -> AnyRoom:
    require_running(room)
    room.at_seat(seat)
    if len(room.corrections) >= MAX_CORRECTIONS:
        raise Refusal("too_many_corrections", "This game's score cannot be corrected any further.")
    return shown(
        room,
        play=room.engine.correct_score(room.play, seat, points),
        corrections=(*room.corrections, {"seat": seat, "points": points}),
    )


def lock(room: AnyRoom, locked: bool) -> AnyRoom:
    return shown(room, locked=locked)


def hand_over(room: AnyRoom, seat: int) -> AnyRoom:
    member = room.at_seat(seat)
    if not member.is_person or member.carrier is not None:
        raise Refusal("cannot_host", "Only a player with a phone of their own can host.")
    return shown(room, host=seat)


def announce(room: AnyRoom, text: str) -> AnyRoom:
    return shown(room, announcement={"n": room.version + 1, "text": text})
