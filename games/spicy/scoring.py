"""Points, and how a game ends."""

from msgspec.structs import replace

from games.engine import Json
from games.spicy.state import Seat, State

TROPHIES = 3
TROPHIES_TO_WIN = 2
COURSE_LENGTH = 32


def points(state: State, player: Seat) -> int:
    trophies = player.trophies * state.rules.trophy_points
    return player.won + trophies - len(player.hand) + player.correction


def scores(state: State) -> dict[int, int]:
    return {player.seat: points(state, player) for player in state.players}


def with_course_marked(state: State) -> State:
    course = state.course if len(state.course) < COURSE_LENGTH else state.course[::2]
    return replace(state, course=(*course, tuple(scores(state).values())))


def reason_to_end(state: State) -> str | None:
    trophies = [player.trophies for player in state.players]
    if max(trophies) >= TROPHIES_TO_WIN:
        return "two_trophies"
    if sum(trophies) >= TROPHIES:
        return "last_trophy"
    return None if state.pile else "worlds_end"


def ended(state: State, reason: str) -> State:
    return replace(state, phase="over", reason=reason, waiting=(), ends_at=None)


def winners(state: State) -> list[int]:
    if state.reason == "two_trophies":
        return [player.seat for player in state.players if player.trophies >= TROPHIES_TO_WIN]
    totals = scores(state)
    return sorted(seat for seat, total in totals.items() if total == max(totals.values()))


def result(state: State) -> Json:
    totals = scores(state)
    final = tuple(totals.values())
    course = state.course if state.course[-1:] == (final,) else (*state.course, final)
    return {
        "reason": state.reason,
        "winners": winners(state),
        "scores": [{"seat": seat, "points": totals[seat]} for seat in sorted(totals)],
        "breakdown": [_breakdown(state, player) for player in state.players],
        "course": [
            {"seat": seat, "points": [marks[index] for marks in course]}
            for index, seat in enumerate(totals)
        ],
    }


def _breakdown(state: State, player: Seat) -> Json:
    """The terms of a seat's score, which add up to it."""
    return {
        "seat": player.seat,
        "won": player.won,
        "trophies": player.trophies * state.rules.trophy_points,
        "hand": -len(player.hand),
        "correction": player.correction,
    }
