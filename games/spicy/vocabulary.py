"""What an invented rule can ask and do in Spicy."""

from games.custom_rules import Condition, CustomRule, Effect, Fact, Vocabulary, adding, example
from games.refusals import gettext_noop

_VERDICTS = {True: gettext_noop("caught as a lie"), False: gettext_noop("upheld")}
_SPICES = {
    "chili": gettext_noop("chili"),
    "wasabi": gettext_noop("wasabi"),
    "pepper": gettext_noop("pepper"),
}
FACTS = {
    "was_lie": Fact(gettext_noop("a challenged claim"), "choice", choices=_VERDICTS),
    "stack": Fact(gettext_noop("the number of cards at stake"), usual=5, starts_at=1),
    "number": Fact(gettext_noop("the claimed number"), lowest=1, highest=10, usual=7),
    "spice": Fact(gettext_noop("the claimed spice"), "choice", choices=_SPICES),
    "until_end": Fact(gettext_noop("the number of cards until World’s End"), usual=10, starts_at=1),
}
TARGETS = {
    "winner": gettext_noop("the challenge winner’s score"),
    "loser": gettext_noop("the challenge loser’s score"),
}
_LIE, _TRUTH = ("was_lie", "equal", True), ("was_lie", "equal", False)
GALLERY = (
    example(gettext_noop("Bounty on liars"), ("winner", "add", 3), _LIE),
    example(gettext_noop("False alarm"), ("loser", "add", -2), _TRUTH),
    example(gettext_noop("Grand finale"), ("winner", "add", 5), ("until_end", "at_most", 10)),
    example(gettext_noop("Jackpot"), ("winner", "add", 5), ("stack", "at_least", 8)),
    example(gettext_noop("Consolation"), ("loser", "add", 3), ("stack", "at_least", 8)),
    example(gettext_noop("Lucky seven"), ("winner", "add", 7), ("number", "equal", 7)),
    example(gettext_noop("Wasabi burns"), ("loser", "add", -2), ("spice", "equal", "wasabi")),
    example(gettext_noop("Quick nose"), ("winner", "add", 4), _LIE, ("stack", "at_most", 2)),
    example(gettext_noop("Honest ten"), ("winner", "add", 5), _TRUTH, ("number", "equal", 10)),
)
VOCABULARY = Vocabulary(FACTS, TARGETS, {"add": adding(100)}, GALLERY)


class SpicyCondition(Condition):
    vocabulary = VOCABULARY


class SpicyEffect(Effect):
    vocabulary = VOCABULARY


class SpicyRule(CustomRule[SpicyCondition, SpicyEffect]):
    pass
