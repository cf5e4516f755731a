"""A player's move, counted once however often it is sent."""

from games.engine import Json, Offer
from games.refusals import Refusal
from hotseat.rooms.state import AnyRoom, bump_version
from hotseat.rooms.transitions.access import Credential, require_seat, speaker
from hotseat.rooms.transitions.receipts import once, receipt_for

MAX_ID_LENGTH = 200


def act(room: AnyRoom, presented: Credential, action_id: str, action: Json, now: float) -> AnyRoom:
    seat = require_seat(speaker(room, presented))

    def move(room: AnyRoom, now: float) -> AnyRoom:
        if room.status != "playing":
            _check_allowed_now(room, action)
        return bump_version(
            room, play=room.engine.apply(room.play, seat, action, room.game_time(now))
        )

    return once(receipt_for(f"{presented.token} {seat} {action_id}"), move)(room, now)


def offers(room: AnyRoom, seat: int | None) -> list[Offer]:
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
