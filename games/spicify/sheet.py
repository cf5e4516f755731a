"""The score sheet and the result. Neither holds any card's text."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec import to_builtins

from games.content import Outcome
from games.engine import Json, Result, highest_wins
from games.spicify.piles import id_of
from games.spicify.state import Line, State, Term

COURSE_LENGTH = 60
CARD_OUTCOMES: dict[str, Outcome] = {
    "done": "played",
    "forfeit": "refused",
    "refused": "refused",
    "declined": "refused",
}


class SpicifyResult(Result):
    teams: list[list[int]]
    prizes: list[Json]
    vetoes: int


def show_terms(terms: Iterable[Term]) -> list[Json]:
    shown: list[Json] = to_builtins(list(terms))
    return shown


def show_line(line: Line) -> Json:
    return {
        "outcome": line.outcome,
        "seat": line.seat,
        "partner": line.partner,
        "heat": line.heat,
        "terms": show_terms(line.terms),
        "points": list(line.points),
    }


def scores(state: State) -> dict[int, int]:
    return {member.seat: state.teams[member.team].score for member in state.members}


def result(state: State) -> SpicifyResult:
    standings = highest_wins(state.reason, scores(state))
    return {
        **standings,
        "teams": [_seats_of(state, team) for team in (0, 1)],
        "prizes": _prizes(state, standings["winners"]),
        "vetoes": sum(line.outcome == "vetoed" for line in state.sheet),
        "breakdown": [show_line(line) for line in state.sheet],
        "course": [
            {"seats": _seats_of(state, team), "points": _course(state, team)} for team in (0, 1)
        ],
    }


def _seats_of(state: State, team: int) -> list[int]:
    return [member.seat for member in state.members if member.team == team]


def _prizes(state: State, winners: list[int]) -> list[Json]:
    return [
        {"seat": member.seat, "prize": member.prize}
        for member in state.members
        if state.is_couple and member.prize and member.seat in winners
    ]


def _course(state: State, team: int) -> list[int]:
    running = list(accumulate((line.points[team] for line in state.sheet), initial=0))
    if len(running) <= COURSE_LENGTH:
        return running
    last = len(running) - 1
    return [running[step * last // (COURSE_LENGTH - 1)] for step in range(COURSE_LENGTH)]


def card_outcomes(state: State) -> list[tuple[str, Outcome]]:
    return [
        (id_of(state.cards[line.position]), CARD_OUTCOMES.get(line.outcome, "set_aside"))
        for line in state.sheet
        if line.position is not None
    ]
