"""An organiser tries the house rules on a challenge, and learns which never hold. In English."""

from collections.abc import Iterator

from games.custom_rules import Fact
from games.engine import Json
from games.spicy.cards import LOW_NUMBERS
from games.spicy.moves import LOSER_DRAWS
from games.spicy.rules import CARDS_UNDER_END, SpicyRules
from games.spicy.scoring import awards
from games.spicy.vocabulary import FACTS, SpicyRule

SITUATION = {
    "was_lie": Fact("claim", "choice", choices=FACTS["was_lie"].choices),
    "spice": Fact("claimed spice", "choice", choices=FACTS["spice"].choices),
    "number": Fact("claimed number", lowest=1, highest=10, usual=7),
    "stack": Fact("cards at stake", lowest=1, usual=5),
    "until_end": Fact("cards until the end", lowest=1, usual=10),
}
WINNER, LOSER = 0, 1


def try_out(rules: SpicyRules, given: Json) -> Iterator[str]:
    facts = given | {name: (given[name],) for name in ("was_lie", "spice")}
    given_out = awards(rules, rules.matcher.holding(facts), WINNER, LOSER)
    names = [f"“{award['label']}”" for award in given_out]
    yield f"In force: {', '.join(names) or 'none of your rules'}."
    for seat, who, terms in (
        (WINNER, "The winner", [("Cards won", given["stack"])]),
        (LOSER, "The loser", [("Cards drawn", -min(LOSER_DRAWS, given["until_end"]))]),
    ):
        terms += [(each["label"], each["points"]) for each in given_out if each["seat"] == seat]
        lines = [(f"{who}:", sum(points for _, points in terms)), *terms]
        yield "\n".join(f"{label} " + f"{points:+}".replace("-", "−") for label, points in lines)


def warnings(rules: SpicyRules) -> Iterator[tuple[int, str]]:
    for index, rule in enumerate(rules.custom_rules):
        if why := rule.contradiction() or _why_never(rules, rule):
            yield index, f"This rule can never hold: {why}."
        elif rule.then.is_idle:
            yield index, "This rule changes nothing."


def _why_never(rules: SpicyRules, rule: SpicyRule) -> str | None:
    if rule.span("stack").start > rules.deck_size:
        return f"the deck has only {rules.deck_size} cards"
    if rule.span("until_end").start > (most := max(map(rules.drawable, CARDS_UNDER_END))):
        return f"there are never more than {most} cards until World’s End"
    # After a raid, a new stack starts above the raider's number.
    may_raid = {"spice_raider", "random"}.intersection(rules.variants)
    if not may_raid and rule.span("stack")[-1] == 1 and rule.span("number").start > LOW_NUMBERS[-1]:
        return "a stack’s first card is claimed as 1, 2 or 3"
    return None
