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


def awards(rules: SpicyRules, holding: list[int], winner: int, loser: int) -> list[Json]:
    """What these invented rules give for a challenge."""
    return [
        {"label": name, "seat": winner if is_on_winner else loser, "points": amount}
        for name, is_on_winner, amount in map(rules.effects.__getitem__, holding)
    ]


def with_awards(state: State, holding: list[int], winner: int, loser: int) -> State:
    if not holding:
        return state
    effects, players = state.rules.effects, list(state.players)
    for place, player in enumerate(players):
        if player.seat == winner or player.seat == loser:
            has_won, total = player.seat == winner, player.rule_points
            shares = list(player.rule_shares or [0] * len(effects))
            for index in holding:
                _, is_on_winner, amount = effects[index]
                if is_on_winner is has_won:
                    shares[index] += amount
                    total += amount
            players[place] = replace(player, rule_points=total, rule_shares=tuple(shares))
    return replace(state, players=tuple(players))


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
        **(_rule_terms(state, player) if state.rules.custom_rules else {}),
    }


def _rule_terms(state: State, player: Seat) -> Json:
    shares = zip(state.rules.custom_rules, player.rule_shares, strict=False)
    terms = [{"label": rule.name, "points": share} for rule, share in shares if share]
    return {"rules": player.rule_points, "rule_terms": terms}
