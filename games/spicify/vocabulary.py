"""What an invented rule can ask and do in Spicify. Nothing here is about a veto or a limit."""

from games.content import MAX_CLOTHES, MAX_POINTS
from games.custom_rules import (
    MAX_COUNT,
    Condition,
    CustomRule,
    Effect,
    Fact,
    Operation,
    Vocabulary,
    adding,
    example,
)
from games.refusals import gettext_noop

CLOTHING_LEVELS = {
    0: gettext_noop("fully dressed"),
    1: gettext_noop("shirt off"),
    2: gettext_noop("underwear or swimwear"),
    3: gettext_noop("topless"),
    4: gettext_noop("nothing on"),
}
_HEATS = {"cold": gettext_noop("cold"), "hot": gettext_noop("hot")}
_COMPANY = {True: gettext_noop("done alone"), False: gettext_noop("done with a partner")}

FACTS = {
    "turns_left": Fact(gettext_noop("the number of cards left"), usual=4, starts_at=1),
    "turn": Fact(gettext_noop("the turn’s number"), starts_at=1),
    "heat": Fact(gettext_noop("the card"), "choice", choices=_HEATS),
    "topic": Fact(gettext_noop("one of the card’s topics"), "topic"),
    "solo": Fact(gettext_noop("the challenge"), "choice", choices=_COMPANY),
    "reward": Fact(gettext_noop("the printed reward"), highest=MAX_POINTS, usual=11),
    "clothes": Fact(
        gettext_noop("the printed clothing level"), highest=MAX_CLOTHES, choices=CLOTHING_LEVELS
    ),
    "lead": Fact(gettext_noop("the drawing side’s lead"), lowest=-MAX_COUNT, usual=0),
    "done_streak": Fact(gettext_noop("the side’s run of challenges done"), usual=0),
    "refusal_streak": Fact(gettext_noop("the side’s run of refusals"), usual=0),
}
TARGETS = {
    "reward": gettext_noop("the reward"),
    "refusal": gettext_noop("the cost of refusing"),
    "penalty": gettext_noop("the cost of the forfeit"),
    "seconds": gettext_noop("the timer’s seconds"),
}
OPERATIONS = {
    "add": adding(MAX_POINTS),
    # Translators: as in "set the reward to 5".
    "set": Operation(
        gettext_noop("set"), gettext_noop("%(do)s %(on)s to %(value)s"), 0, MAX_POINTS
    ),
    "multiply": Operation(
        gettext_noop("multiply"), gettext_noop("%(do)s %(on)s by %(value)s"), 0, 5, in_halves=True
    ),
}
GALLERY = (
    example(gettext_noop("Grand finale"), ("reward", "multiply", 2), ("turns_left", "at_most", 4)),
    example(gettext_noop("Underdog"), ("reward", "add", 3), ("lead", "at_most", -10)),
    example(gettext_noop("Hot streak"), ("reward", "add", 2), ("done_streak", "at_least", 3)),
    example(gettext_noop("Cold feet"), ("refusal", "add", 2), ("refusal_streak", "at_least", 2)),
    example(gettext_noop("Warm-up"), ("refusal", "set", 0), ("turn", "at_most", 2)),
    example(gettext_noop("Better together"), ("reward", "add", 2), ("solo", "equal", False)),
    example(gettext_noop("Heavy crown"), ("reward", "multiply", 0.5), ("lead", "at_least", 20)),
    example(gettext_noop("Against the clock"), ("seconds", "set", 45), ("solo", "equal", True)),
    example(gettext_noop("Small change"), ("reward", "set", 5), ("reward", "at_most", 4)),
    example(
        gettext_noop("Comeback"),
        ("reward", "multiply", 1.5),
        ("lead", "at_most", -1),
        ("turns_left", "at_most", 6),
    ),
)
VOCABULARY = Vocabulary(FACTS, TARGETS, OPERATIONS, GALLERY)


class SpicifyCondition(Condition):
    vocabulary = VOCABULARY


class SpicifyEffect(Effect):
    vocabulary = VOCABULARY


class SpicifyRule(CustomRule[SpicifyCondition, SpicifyEffect]):
    pass
