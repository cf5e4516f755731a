"""The host's controls over a game."""

from games.refusals import Refusal
from hotseat.rooms.state import AnyRoom, bump_version
from hotseat.rooms.transitions.moves import require_running

MAX_CORRECTIONS = 50


def pause(room: AnyRoom, now: float) -> AnyRoom:
    require_running(room)
    if room.status == "paused":
        raise Refusal("paused", "The game is paused.")
    return bump_version(room, status="paused", paused_at=now)


def resume(room: AnyRoom, now: float) -> AnyRoom:
    if room.paused_at is None:
        raise Refusal("not_paused", "The game is not paused.")
    lost = now - room.paused_at
    play, round = room.engine.postpone(room.play, lost), room.round and room.round.postponed(lost)
    return bump_version(room, status="playing", paused_at=None, play=play, round=round)


def end(room: AnyRoom, now: float) -> AnyRoom:
    require_running(room)
    return bump_version(room, play=room.engine.end(room.play, "ended_by_host"))


def skip(room: AnyRoom, seat: int, now: float) -> AnyRoom:
    require_running(room)
    if seat not in room.engine.awaited(room.play):
        raise Refusal("not_awaited", "The game is not waiting for that player.")
    return bump_version(room, play=room.engine.skip(room.play, seat, room.game_time(now)))


def correct_score(room: AnyRoom, seat: int, points: int) -> AnyRoom:
    require_running(room)
    room.at_seat(seat)
    if len(room.corrections) >= MAX_CORRECTIONS:
        raise Refusal("too_many_corrections", "This game's score cannot be corrected any further.")
    return bump_version(
        room,
        play=room.engine.correct_score(room.play, seat, points),
        corrections=(*room.corrections, {"seat": seat, "points": points}),
    )


def lock(room: AnyRoom, locked: bool) -> AnyRoom:
    return bump_version(room, locked=locked)


def hand_over(room: AnyRoom, seat: int) -> AnyRoom:
    member = room.at_seat(seat)
    if not member.is_person or member.carrier is not None:
        raise Refusal("cannot_host", "Only a player with a phone of their own can host.")
    return bump_version(room, host=seat)


def announce(room: AnyRoom, text: str) -> AnyRoom:
    return bump_version(room, announcement={"n": room.version + 1, "text": text} if text else None)
