"""The house rules, and a scored turn, in plain words."""

from collections.abc import Iterator

from games.content import MAX_CLOTHES, Card
from games.refusals import Phrase
from games.spicify import scoring
from games.spicify.presets import BONUS_LABELS
from games.spicify.rules import Bonus, SpicifyRules
from games.spicify.state import Term

CLOTHING_CEILINGS = (
    Phrase("Everyone stays fully dressed, whatever a card says."),
    Phrase("No card goes beyond a shirt off."),
    Phrase("No card goes beyond underwear or swimwear."),
    Phrase("No card goes beyond topless."),
)
EXAMPLE_CARD = Card(text="", heat="cold", reward=11, refusal=6, penalty=3, clothes=1)


def describe_rules(rules: SpicifyRules) -> Iterator[Phrase]:
    yield Phrase("Anyone may veto any card, unnamed and at no cost.")
    if rules.free_refusal:
        yield Phrase("Refusing, declining and doing the forfeit cost nothing.")
    else:
        yield Phrase("Refusing a card costs points, and doing its forfeit costs fewer.")
    yield from _topic_rules(rules)
    yield from _partner_rules(rules)
    yield from _clothing_rules(rules)
    yield from map(_bonus_rule, rules.bonuses)
    yield from _pace_rules(rules)
    yield from (rule.in_words() for rule in rules.custom_rules)


def _topic_rules(rules: SpicifyRules) -> Iterator[Phrase]:
    for topic in dict.fromkeys(rules.leave_out_topics):
        yield Phrase("Cards with the topic “%(topic)s” are left out.", topic=topic)
    if rules.leave_out_topics:
        yield Phrase("Cards whose topics nobody has reviewed are left out too.")


def _partner_rules(rules: SpicifyRules) -> Iterator[Phrase]:
    if rules.modifiers:
        yield Phrase("In teams, random modifiers decide who may be the partner, and who picks.")
    if rules.ignore_sex:
        yield Phrase("Anyone can be the partner, whatever their sex.")


def _clothing_rules(rules: SpicifyRules) -> Iterator[Phrase]:
    if rules.max_clothes < MAX_CLOTHES:
        yield CLOTHING_CEILINGS[rules.max_clothes]
    if rules.clothing_adjustment:
        yield Phrase(
            "Each extra garment off adds %(off)s to the reward and each one kept on takes away "
            "%(on)s, up to %(most)s either way.",
            off=rules.points_per_garment_off,
            on=rules.points_per_garment_on,
            most=rules.max_adjustment,
        )


def _bonus_rule(bonus: Bonus) -> Phrase:
    cards = {
        "any": Phrase("any card"),
        "cold": Phrase("cold cards"),
        "hot": Phrase("hot cards"),
    }[bonus.heat]
    # What an organiser wrote stays as written.
    label = Phrase(bonus.label) if bonus.label in BONUS_LABELS else bonus.label
    values = {"label": label, "points": _signed(bonus.points), "cards": cards}
    if bonus.topic:
        return Phrase(
            "Bonus “%(label)s”: %(points)s (%(cards)s, topic: %(topic)s).",
            topic=bonus.topic,
            **values,
        )
    return Phrase("Bonus “%(label)s”: %(points)s (%(cards)s).", **values)


def _pace_rules(rules: SpicifyRules) -> Iterator[Phrase]:
    if rules.allow_uneven:
        yield Phrase("The teams’ sets need not be worth the same.")
    if rules.hot_after:
        yield Phrase(
            "Hot cards can be drawn after turn %(turns)s, or once the cold pile is empty.",
            turns=rules.hot_after,
        )
    if rules.pile_order == "rising":
        yield Phrase("Each pile rises from its lowest reward to its highest.")
    if rules.max_turns:
        yield Phrase("The game ends after turn %(turns)s at the latest.", turns=rules.max_turns)
    if rules.decision_seconds:
        yield Phrase(
            "Each answer has a clock of %(seconds)s s. Running out costs nothing, "
            "and is never a yes.",
            seconds=rules.decision_seconds,
        )


def scoring_example(rules: SpicifyRules) -> Iterator[Phrase]:
    card = rules.as_played(EXAMPLE_CARD)
    bonuses = [bonus for bonus in rules.bonuses if bonus.applies_to(card)][:1]
    terms = scoring.reward_terms(rules, card.reward, _example_garments(rules, card), bonuses)
    yield from map(_explain, terms)
    yield Phrase("They do it, and both teams score %(points)s.", points=scoring.total(terms))
    yield Phrase(
        "Had the drawer refused, it would have cost %(refusal)s, and the forfeit %(penalty)s.",
        refusal=card.refusal,
        penalty=card.penalty,
    )


def _example_garments(rules: SpicifyRules, card: Card) -> dict[int, int]:
    if not rules.clothing_adjustment:
        return {}
    return {0: min(2, rules.max_clothes - card.clothes), 1: -1 if card.clothes else 0}


def _explain(term: Term) -> Phrase:
    points = _signed(term.points)
    match term.kind:
        case "reward":
            return Phrase("A cold card is accepted, with an opponent: %(points)s.", points=points)
        case "garments" if term.count == 1:
            return Phrase("The drawer takes off one more garment: %(points)s.", points=points)
        case "garments" if term.count > 0:
            return Phrase("The drawer takes off two more garments: %(points)s.", points=points)
        case "garments":
            return Phrase("The partner keeps one garment on: %(points)s.", points=points)
        case "cap":
            return Phrase("Clothing is held to its largest adjustment: %(points)s.", points=points)
        case "bonus":
            return Phrase(
                "The drawer ticks “%(label)s”: %(points)s.", label=term.label, points=points
            )
        case _:
            return Phrase("A reward never falls below 0: %(points)s.", points=points)


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")
