"""A player who reads the others: how often each lies and doubts, and in which trait."""

from functools import cache, cached_property
from math import prod

from games.engine import Json
from games.spicy.bots.strong import CARD_LAID_INSTEAD_OF_DRAWN, TROPHY, WHIM, StrongBot
from games.spicy.cards import CARDS, CLAIMS
from games.spicy.moves import LOSER_DRAWS
from games.spicy.rulebook import Rulebook

TRAITS = ("number", "spice")
# What it expects of a stranger, and as how many observations that counts.
USUAL_DOUBT, DOUBT_WEIGHT = 0.4, 3
USUAL_NUMBER_SHARE, SHARE_WEIGHT = 0.6, 2
USUAL_LIES, LIES_WEIGHT = 0.6, 4
NEEDLESS_BLUFFS = 0.1
OUTRIGHT_LIES = 0.1
# A challenge must beat the chance of winning the same stack later, as a share of the stake.
PATIENCE = 0.1
LAST_CARD_DOUBT = 3
# How fast a table's trust stops mattering as its doubts rise.
TRUST_POWER = 5


@cache
def _true_in(rulebook: Rulebook) -> dict[str, dict[str, tuple[str, ...]]]:
    """By claim and card, the traits in which a challenge would fail."""
    return {
        claim: {
            card: tuple(trait for trait in TRAITS if rulebook.is_true(card, claim, trait))
            for card in CARDS
        }
        for claim in CLAIMS
    }


class ExpertBot(StrongBot):
    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None:
        owner = self.players[self.view["top"]["seat"]]
        odds, holds = self._odds_of_top_card(claim, owner), self.rulebook.is_true
        chances = {
            trait: sum(odd for card, odd in odds.items() if not holds(card, claim, trait))
            for trait in traits
        }
        trait = max(traits, key=lambda t: chances[t] * self.hunch.uniform(0.95, 1.05))
        rivals, stack = len(self.players) - 1, self.view["stack"]
        gain = stack + (LOSER_DRAWS + self._trophy_at_stake(owner)) / rivals
        loss = self._cost_of_drawing + stack / rivals
        worth = chances[trait] * gain - (1 - chances[trait]) * loss
        worth += self.temper.urge_to_challenge(self, claim)
        return trait if worth > PATIENCE * (stack + LOSER_DRAWS) else None

    @property
    def _cost_of_drawing(self) -> float:
        """Where nobody doubts, the game is a race for trophies, and two more cards may lose it."""
        trust = 1 - sum(self._expected_doubts.values())
        return float(LOSER_DRAWS + TROPHY * trust**TRUST_POWER)

    def _odds_of_top_card(self, claim: str, owner: Json) -> dict[str, float]:
        """Players lay a true card if they hold one, and otherwise one that is half true."""
        legal, true_in, unseen = self._alternatives(claim), _true_in(self.rulebook), self.unseen
        fitting = max(sum(unseen[other] for other in legal), unseen[claim], 1)
        stuck = max(0, 1 - fitting / max(unseen.total(), 1)) ** (owner["cards"] + 1)
        shown = owner["lies"] + owner["truths"]
        lies = (owner["lies"] + USUAL_LIES * LIES_WEIGHT) / (shown + LIES_WEIGHT)
        lying = (stuck + NEEDLESS_BLUFFS) * lies / (1 - lies) * (1 - USUAL_LIES) / USUAL_LIES
        flaws = self.habit(owner, "flaws") or dict.fromkeys(TRAITS, 0)
        # A liar who was caught in the number keeps to the spice, and the other way round.
        liking = {
            ("number",): flaws["spice"] + 2,
            ("spice",): flaws["number"] + 2,
            TRAITS: flaws["number"] + 2,
            (): OUTRIGHT_LIES * (flaws["number"] + flaws["spice"] + 4) / 2,
        }
        spare = [card for card in CARDS if card not in legal and card != claim]
        every_lie = sum(unseen[c] * liking[true_in[other][c]] for other in legal for c in spare)
        odds = {c: lying * unseen[c] * liking[true_in[claim][c]] / (every_lie or 1) for c in spare}
        odds[claim] = (1 - stuck) * unseen[claim] / fitting
        total = sum(odds.values()) or 1
        return {card: odd / total for card, odd in odds.items()}

    @cached_property
    def _expected_doubts(self) -> dict[str, float]:
        """The chance that the next play is challenged in each trait."""
        rivals = [player for player in self.players.values() if player is not self.me]
        rates, on_number = [], 0.0
        for rival in rivals:
            doubts = self.habit(rival, "doubts") or dict.fromkeys(TRAITS, 0)
            count, chances = doubts["number"] + doubts["spice"], self.habit(rival, "chances") or 0
            usual = USUAL_DOUBT / len(rivals) ** 0.5
            rates.append((count + usual * DOUBT_WEIGHT) / (chances + DOUBT_WEIGHT))
            share = (doubts["number"] + USUAL_NUMBER_SHARE * SHARE_WEIGHT) / (count + SHARE_WEIGHT)
            on_number += rates[-1] * share
        doubt, share = 1 - prod(1 - rate for rate in rates), on_number / sum(rates)
        return {"number": doubt * share, "spice": doubt * (1 - share)}

    def _worth(self, card: str, claim: str) -> float:
        doubts, true_in = self._expected_doubts, _true_in(self.rulebook)[claim][card]
        stack, rivals, is_last = self.view["stack"] + 1, len(self.players) - 1, len(self.hand) == 1
        gain = stack + LOSER_DRAWS / rivals + TROPHY * is_last
        loss = LOSER_DRAWS + stack / rivals
        # A last card is doubted far more often, and takes a trophy if it is not.
        scale = min(1 / sum(doubts.values()), LAST_CARD_DOUBT) if is_last else 1
        risk = sum(doubts[t] * scale * (gain if t in true_in else -loss) for t in TRAITS)
        worth = CARD_LAID_INSTEAD_OF_DRAWN + risk - self._use_of(card)
        worth += TROPHY * is_last * (1 - scale * sum(doubts.values()))
        worth += self.temper.taste_for_lying * (card != claim)
        return float(worth + self.random.uniform(-WHIM, WHIM) / 2)
