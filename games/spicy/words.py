"""The house rules in plain words."""

from collections.abc import Iterator

from games.refusals import Phrase
from games.spicy.rules import SpicyRules
from games.spicy.variants import VARIANTS


def describe_rules(rules: SpicyRules) -> list[Phrase]:
    invented = (rule.in_words() for rule in rules.custom_rules)
    return [*_variants(rules), *_clocks(rules), *_last_card(rules), *_deck(rules), *invented]


def scoring_example(rules: SpicyRules) -> list[Phrase]:
    return [
        Phrase("Ana has won 24 cards in challenges: 24 points."),
        Phrase("Her one trophy adds %(points)s.", points=rules.trophy_points),
        Phrase("The 4 cards left in her hand cost 4."),
        Phrase("Her score is %(points)s.", points=24 + rules.trophy_points - 4),
    ]


def _variants(rules: SpicyRules) -> Iterator[Phrase]:
    for name in rules.variants:
        if name == "random":
            yield Phrase("One variant is drawn at random when the game starts.")
        else:
            title, effect = Phrase(VARIANTS[name].title), Phrase(VARIANTS[name].description)
            yield Phrase("%(variant)s: %(effect)s", variant=title, effect=effect)


def _clocks(rules: SpicyRules) -> Iterator[Phrase]:
    if rules.challenge_seconds:
        yield Phrase(
            "After each play, the next player waits up to %(seconds)s s for a challenge.",
            seconds=f"{rules.challenge_seconds:g}",
        )
    else:
        yield Phrase("The next player need not wait, so be quick to challenge.")
    if rules.turn_seconds:
        yield Phrase(
            "A turn that takes longer than %(seconds)s s is a pass.",
            seconds=f"{rules.turn_seconds:g}",
        )


def _last_card(rules: SpicyRules) -> Iterator[Phrase]:
    if rules.last_card_seconds:
        yield Phrase(
            "A last card takes a trophy if nobody challenges it within %(seconds)s s.",
            seconds=f"{rules.last_card_seconds:g}",
        )
    else:
        yield Phrase("A last card takes a trophy once everyone has let it stand.")
    if rules.announce_last_card:
        yield Phrase("Announce your last card yourself, or the move counts as a pass.")
    yield Phrase(
        "Points for a trophy: %(points)s. A second trophy wins at once.", points=rules.trophy_points
    )


def _deck(rules: SpicyRules) -> Iterator[Phrase]:
    yield Phrase(
        "The deck has %(cards)s cards, of which %(wilds)s are wild, and hands start with %(hand)s.",
        cards=rules.deck_size,
        wilds=2 * rules.wilds,
        hand=rules.hand_size,
    )
    if rules.reversed_wilds:
        yield Phrase("Wilds are reversed: a number wild wins on spice, a spice wild on number.")
    if rules.cards_under_end is not None:
        yield Phrase("Cards under World’s End: %(cards)s.", cards=rules.cards_under_end)
