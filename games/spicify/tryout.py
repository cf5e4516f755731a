"""An organiser tries the house rules on a card, and learns which can never hold. In English."""

from collections.abc import Iterator

from games.content import MAX_POINTS, MAX_SECONDS, Card
from games.custom_rules import Fact
from games.engine import Json
from games.spicify import figures, scoring
from games.spicify.rules import SpicifyRules
from games.spicify.state import Term
from games.spicify.vocabulary import FACTS, SpicifyRule

SITUATION = {
    "reward": Fact("reward", highest=MAX_POINTS, usual=11),
    "refusal": Fact("refusal", highest=MAX_POINTS, usual=6),
    "penalty": Fact("forfeit cost", highest=MAX_POINTS, usual=3),
    "heat": Fact("heat", "choice", choices=FACTS["heat"].choices),
    "solo": Fact("challenge", "choice", choices=FACTS["solo"].choices),
    "topic": Fact("topic", "topic"),
    "clothes": Fact("clothing level", highest=4, choices=FACTS["clothes"].choices),
    "seconds": Fact("timer", highest=MAX_SECONDS, usual=0),
    "turn": Fact("turn", lowest=1, usual=23),
    "turns_left": Fact("cards left", lowest=1, usual=4),
    "lead": Fact("lead", lowest=FACTS["lead"].lowest, usual=-15),
    "done_streak": Fact("done in a row", usual=0),
    "refusal_streak": Fact("refused in a row", usual=0),
    "garments": Fact("garments off", lowest=-5, highest=5, usual=0),
}
TERMS = {
    "reward": "The card’s reward",
    "refusal": "The card’s refusal",
    "penalty": "The card’s forfeit cost",
    "garments": "Clothing",
    "cap": "Cap on clothing",
    "floor": "Never below zero",
}


def try_out(rules: SpicifyRules, given: Json) -> Iterator[str]:
    card = Card(
        text="",
        heat=given["heat"],
        reward=given["reward"],
        refusal=given["refusal"],
        penalty=min(given["penalty"], given["refusal"]),
        partner="none" if given["solo"] else "either",
        clothes=given["clothes"],
        topics=(given["topic"],),
        seconds=given["seconds"] or None,
    )
    changed = figures.figures_for(rules, card, given | figures.card_facts(card))
    names = [f"“{rules.rule_names[index]}”" for index in (changed.holding if changed else ())]
    yield f"In force: {', '.join(names) or 'none of your rules'}."
    card = rules.as_played(card)
    garments = {0: given["garments"]} if rules.clothing_adjustment else {}
    yield _sum("Done", scoring.reward_terms(rules, card.reward, garments, (), changed))
    yield _sum("Refused", scoring.cost_terms(rules, card, "refusal", changed))
    yield _sum("Forfeit", scoring.cost_terms(rules, card, "penalty", changed))
    if seconds := changed.seconds if changed else card.seconds:
        yield f"The timer runs for {seconds} s."


def _sum(outcome: str, terms: tuple[Term, ...]) -> str:
    lines = [f"{term.label or TERMS[term.kind]} {_signed(term.points)}" for term in terms]
    return "\n".join([f"{outcome}: {_signed(scoring.total(terms))}", *lines])


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def warnings(rules: SpicifyRules) -> Iterator[tuple[int, str]]:
    for index, rule in enumerate(rules.custom_rules):
        if why := rule.contradiction() or _why_never(rules, rule):
            yield index, f"This rule can never hold: {why}."
        elif rules.free_refusal and rule.then.on in ("refusal", "penalty"):
            yield index, "This rule changes nothing, because refusing is free."
        elif rule.then.is_idle:
            yield index, "This rule changes nothing."


def _why_never(rules: SpicifyRules, rule: SpicifyRule) -> str | None:
    turn, left = rule.span("turn"), rule.span("turns_left")
    streaks = rule.span("done_streak").start, rule.span("refusal_streak").start
    if all(streaks):
        return "a side cannot be on a run of challenges done and of refusals at once"
    if max(streaks) >= turn[-1]:
        return "so long a run cannot have happened by that turn"
    if 0 < rules.max_turns < max(turn.start, max(streaks) + 1) + left.start - 1:
        return f"the game is only {rules.max_turns} turns long"
    if rule.asks("topic") & set(map(str.casefold, rules.leave_out_topics)):
        return "cards with that topic are left out"
    return None
