"""Points, and how a game ends."""

from msgspec.structs import replace

from games.engine import Json, Result, highest_wins
from games.spicy import story
from games.spicy.rules import SpicyRules
from games.spicy.state import Seat, State

TROPHIES = 3
TROPHIES_TO_WIN = 2
COURSE_LENGTH = 32


def points(state: State, player: Seat) -> int:
    trophies = player.trophies * state.rules.trophy_points
    return player.won + trophies - len(player.hand) + player.correction + player.rule_points


def scores(state: State) -> dict[int, int]:
    return {player.seat: points(state, player) for player in state.players}


def awards(rules: SpicyRules, facts: Json, winner: int, loser: int) -> list[Json]:
    """What the invented rules give for a challenge."""
    holding = map(rules.effects.__getitem__, rules.matcher.holding(facts))
    return [
        {"label": name, "seat": winner if is_on_winner else loser, "points": amount}
        for name, is_on_winner, amount in holding
    ]


def with_awards(state: State, given: list[Json]) -> State:
    totals: dict[int, int] = {}
    for award in given:
        totals[award["seat"]] = totals.get(award["seat"], 0) + award["points"]
    for seat, total in totals.items():
        player = state.player(seat)
        state = state.with_player(replace(player, rule_points=player.rule_points + total))
    return state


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


def result(state: State) -> Result:
    totals = scores(state)
    final = tuple(totals.values())
    course = state.course if state.course[-1:] == (final,) else (*state.course, final)
    result = highest_wins(state.reason, totals)
    if state.reason == "two_trophies":
        result["winners"] = [p.seat for p in state.players if p.trophies >= TROPHIES_TO_WIN]
    result["breakdown"] = [_breakdown(state, player) for player in state.players]
    result["awards"] = story.awards(state)
    result["course"] = [
        {"seat": seat, "points": [marks[index] for marks in course]}
        for index, seat in enumerate(totals)
    ]
    return result


def _breakdown(state: State, player: Seat) -> Json:
    """The terms of a seat's score, which add up to it."""
    return {
        "seat": player.seat,
        "won": player.won,
        "trophies": player.trophies * state.rules.trophy_points,
        "hand": -len(player.hand),
        "correction": player.correction,
        **({"rules": player.rule_points} if state.rules.custom_rules else {}),
    }
