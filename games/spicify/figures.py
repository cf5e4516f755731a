"""What the invented rules make of a card. They are tested once, as it is drawn."""

from typing import Any

from games.content import MAX_POINTS, MAX_SECONDS, Card
from games.spicify.rules import SpicifyRules
from games.spicify.state import Figures, State

STREAK_ENDINGS = ("done", "refused", "forfeit")


def on_drawing(state: State) -> Figures | None:
    if not state.rules.custom_rules:
        return None
    return figures_for(state.rules, state.written_card, _facts(state))


def _facts(state: State) -> dict[str, Any]:
    team = state.drawing_team
    ending, length = _streak(state, team)
    return {
        **card_facts(state.written_card),
        "turn": state.turns_played + 1,
        "turns_left": state.turns_left,
        "lead": state.teams[team].score - state.teams[1 - team].score,
        "done_streak": length if ending == "done" else 0,
        "refusal_streak": length if ending == "refused" else 0,
    }


def card_facts(card: Card) -> dict[str, Any]:
    return {
        "heat": (card.heat,),
        "topic": tuple(map(str.casefold, card.topics)),
        "solo": (card.partner == "none",),
        "reward": card.reward,
        "clothes": card.clothes,
    }


def _streak(state: State, team: int) -> tuple[str | None, int]:
    """Other endings are passed over, so that a limit never costs a streak."""
    seats = [member.seat for member in state.members if member.team == team]
    ending, length = None, 0
    for line in reversed(state.sheet):
        if line.seat in seats and line.outcome in STREAK_ENDINGS:
            if ending and line.outcome != ending:
                break
            ending, length = line.outcome, length + 1
    return ending, length


def figures_for(rules: SpicifyRules, card: Card, facts: dict[str, Any]) -> Figures | None:
    """None if no rule holds."""
    holding = rules.matcher.holding(facts)
    if not holding:
        return None
    now = {"reward": card.reward, "refusal": card.refusal, "penalty": card.penalty}
    steps: dict[str, list[tuple[int, int]]] = {"reward": [], "refusal": [], "penalty": []}
    seconds = card.seconds
    for index in holding:
        effect = rules.custom_rules[index].then
        on = effect.on
        if on != "seconds":
            after = _held(_changed(now[on], effect.do, effect.value), 0, MAX_POINTS)
            if after != now[on]:
                steps[on].append((index, after - now[on]))
                now[on] = after
        elif seconds is not None or effect.do == "set":
            seconds = _held(_changed(seconds or 0, effect.do, effect.value), 1, MAX_SECONDS)
    if rules.free_refusal:
        return Figures(tuple(holding), seconds, tuple(steps["reward"]))
    penalty = _held_to_refusal(card.penalty, steps["penalty"], now["refusal"], steps["refusal"])
    return Figures(
        tuple(holding), seconds, tuple(steps["reward"]), tuple(steps["refusal"]), penalty
    )


def _changed(figure: int, operation: str, value: float) -> int:
    if operation == "add":
        return figure + int(value)
    return int(figure * value if operation == "multiply" else value)


def _held(figure: int, lowest: int, highest: int) -> int:
    return lowest if figure < lowest else highest if figure > highest else figure


def _held_to_refusal(
    written: int, steps: list[tuple[int, int]], refusal: int, refusal_steps: list[tuple[int, int]]
) -> tuple[tuple[int, int], ...]:
    """Each rule's share of the penalty, counting only what stays within the refusal."""
    shares = []
    lowering = [index for index, change in refusal_steps if change < 0]
    if written > refusal and lowering:
        shares.append((lowering[-1], refusal - written))
    penalty = written
    for index, change in steps:
        if share := min(penalty + change, refusal) - min(penalty, refusal):
            shares.append((index, share))
        penalty += change
    return tuple(sorted(shares))
