"""A player's move, counted once however often it is sent."""

import hashlib

from games.engine import Json
from games.refusals import Refusal
from hotseat.rooms.state import AnyRoom, shown
from hotseat.rooms.table.access import Pass, require_seat, speaker

MAX_ID_LENGTH = 200
REMEMBERED_IDS = 200
_MARK_SIZE = 6


def act(room: AnyRoom, presented: Pass, action_id: str, action: Json, now: float) -> AnyRoom:
    seat = require_seat(speaker(room, presented))
    # The row holds only a digest of the token, so the row alone cannot tell whose mark this is.
    secret = f"{presented.token} {seat} {action_id}".encode()
    mark = hashlib.blake2b(secret, digest_size=_MARK_SIZE).digest()
    if mark in room.applied:
        return room
    if room.status != "playing":
        _check_allowed_now(room, action)
    play = room.engine.apply(room.play, seat, action, room.game_time(now))
    return shown(room, play=play, applied=(room.applied + mark)[-REMEMBERED_IDS * _MARK_SIZE :])


def offers(room: AnyRoom, seat: int | None) -> list[Json]:
    if seat is None or not room.is_running:
        return []
    offered = room.engine.offers(room.play, seat)
    if room.status == "paused":
        return [offer for offer in offered if offer["type"] in room.engine.actions_while_paused]
    return offered


def require_running(room: AnyRoom) -> None:
    if room.status == "lobby":
        raise Refusal("not_started", "The game has not started yet.")
    if room.status == "finished":
        raise Refusal("game_over", "The game is over.")


def _check_allowed_now(room: AnyRoom, action: Json) -> None:
    if room.status == "finished":
        raise Refusal("stale", "The game is over.")
    require_running(room)
    if str(action.get("type")) not in room.engine.actions_while_paused:
        raise Refusal("paused", "The game is paused.")
