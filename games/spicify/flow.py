"""How one phase leads to the next, one turn to the next, and the last to the end."""

from msgspec.structs import replace

from games.engine import Clock
from games.spicify import piles, scoring, sheet, teams
from games.spicify.state import Ending, Phase, State, logged


def enter(state: State, phase: Phase, now: float) -> State:
    """Ask the next question. Answers to the one before are stale from here on."""
    if phase == "perform":
        kind, seconds = "card", state.played_card.seconds
    else:
        kind, seconds = "decision", state.rules.decision_seconds
    clock = Clock(kind, now + seconds, float(seconds)) if seconds else None
    return replace(state, phase=phase, moment=state.moment + 1, clock=clock)


def end_turn(state: State, ending: Ending, now: float) -> State:
    return next_turn(_clear_table(state, ending), now)


def _clear_table(state: State, ending: Ending) -> State:
    line = scoring.line_for(state, ending)
    state = piles.discard(scoring.write(state, line), state.table.position)
    state = replace(state, turn=None, turns_played=state.turns_played + 1)
    return logged(state, "ended", **sheet.show_line(line))


def next_turn(state: State, now: float) -> State:
    return begin_turn(state, 1 - state.drawing_team, now)


def begin_turn(state: State, team: int, now: float) -> State:
    """Call that team's next drawer, or the other's if it has no cards."""
    state = piles.shuffle_in_arrivals(teams.seat_latecomers(state))
    if reason := _reason_to_end(state):
        return end_game(state, reason)
    drawing = team if piles.heats_left(state, team) else 1 - team
    return enter(teams.call_drawer(state, drawing), "draw", now)


def _reason_to_end(state: State) -> str | None:
    if not all(team.seats for team in state.teams):
        return "too_few_players"
    if not (piles.heats_left(state, 0) or piles.heats_left(state, 1)):
        return "no_cards"
    if 0 < state.rules.max_turns <= state.turns_played:
        return "max_turns"
    return None


def end_game(state: State, reason: str) -> State:
    if state.turn is not None:
        state = _clear_table(state, "set_aside")
    return replace(state, phase="over", moment=state.moment + 1, clock=None, reason=reason)
