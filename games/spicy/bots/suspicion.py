"""Counting cards: how likely a claim is to be false, and in which trait."""

from collections import Counter

from games.engine import Json
from games.spicy.cards import NUMBER_OF
from games.spicy.rulebook import Rulebook

# How much likelier a bluffer is to lay such a card than one that is wrong in both traits.
LIKING_FOR_HALF_TRUTHS = 2
LIKING_FOR_WILDS = 3
# Some people bluff although they could tell the truth.
NEEDLESS_BLUFFS = 0.1


def chance_of_lie(claim: str, legal: tuple[str, ...], owner: Json, unseen: Counter[str]) -> float:
    """Bayes' rule: did the owner hold this card, or bluff for want of any legal one?"""
    if not unseen[claim]:
        return 1
    held, total = owner["cards"] + 1, unseen.total()
    fitting = max(sum(unseen[other] for other in legal), unseen[claim])
    stuck = (1 - fitting / total) ** held
    truth = (1 - stuck) * unseen[claim] / fitting
    boldness = (owner["lies"] + 0.5) / (owner["truths"] + 1)
    lie = boldness * (stuck + NEEDLESS_BLUFFS) / len(legal)
    return float(lie / (lie + truth))


def chance_to_catch(claim: str, trait: str, unseen: Counter[str], rulebook: Rulebook) -> float:
    """Given that the card is not just as claimed, the chance that it is wrong in this trait."""
    weights = {
        card: count * _liking(card, claim, rulebook)
        for card, count in unseen.items()
        if card != claim
    }
    wrong = sum(w for card, w in weights.items() if not rulebook.is_true(card, claim, trait))
    return wrong / (sum(weights.values()) or 1)


def _liking(card: str, claim: str, rulebook: Rulebook) -> int:
    if card not in NUMBER_OF:
        return LIKING_FOR_WILDS
    half_true = rulebook.is_true(card, claim, "spice") or rulebook.is_true(card, claim, "number")
    return LIKING_FOR_HALF_TRUTHS if half_true else 1
