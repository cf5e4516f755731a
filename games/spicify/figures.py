"""What the invented rules make of a card. They are tested once, as it is drawn."""

from typing import Any

from games.content import MAX_POINTS, MAX_SECONDS, Card
from games.spicify.rules import SpicifyRules
from games.spicify.state import Figures, State

STREAK_ENDINGS = ("done", "refused", "forfeit")
CARD_FACTS = ("heat", "topic", "solo", "reward", "clothes")


def on_drawing(state: State) -> Figures | None:
    if not state.rules.custom_rules:
        return None
    return figures_for(state.rules, state.written_card, _facts(state))


def _facts(state: State) -> dict[str, Any]:
    """Only those that some rule asks about."""
    asked, facts = state.rules.matcher.asked, {"turn": state.turns_played + 1}
    if not asked.isdisjoint(CARD_FACTS):
        facts |= card_facts(state.written_card)
    if "turns_left" in asked:
        facts["turns_left"] = state.turns_left
    if "lead" in asked:
        team = state.drawing_team
        facts["lead"] = state.teams[team].score - state.teams[1 - team].score
    if "done_streak" in asked or "refusal_streak" in asked:
        ending, length = _streak(state, state.drawing_team)
        facts["done_streak"] = length if ending == "done" else 0
        facts["refusal_streak"] = length if ending == "refused" else 0
    return facts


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
    seconds, effects = card.seconds, rules.effects
    for index in holding:
        on, factor, amount = effects[index]
        if on != "seconds":
            before = now[on]
            after = int(before * factor) + amount
            now[on] = after = 0 if after < 0 else MAX_POINTS if after > MAX_POINTS else after
            if after != before:
                steps[on].append((index, after - before))
        elif seconds is not None or rules.custom_rules[index].then.do == "set":
            seconds = max(1, min(int((seconds or 0) * factor) + amount, MAX_SECONDS))
    reward, refusal, reward_steps = now["reward"], now["refusal"], tuple(steps["reward"])
    if rules.free_refusal:
        return Figures(tuple(holding), reward, 0, 0, seconds, reward_steps)
    return Figures(
        tuple(holding),
        reward,
        refusal,
        min(now["penalty"], refusal),
        seconds,
        reward_steps,
        tuple(steps["refusal"]),
        _held_to_refusal(card.penalty, steps["penalty"], refusal, steps["refusal"]),
    )


def _held_to_refusal(
    written: int, steps: list[tuple[int, int]], refusal: int, refusal_steps: list[tuple[int, int]]
) -> tuple[tuple[int, int], ...]:
    """Each rule's share of the penalty, counting only what stays within the refusal."""
    shares = []
    if written > refusal and (lowering := [index for index, by in refusal_steps if by < 0]):
        shares.append((lowering[-1], refusal - written))
    penalty = written
    for index, change in steps:
        if share := min(penalty + change, refusal) - min(penalty, refusal):
            shares.append((index, share))
        penalty += change
    return tuple(sorted(shares))
