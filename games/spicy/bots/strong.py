"""A calculating player: weighs each move in points, by the cards and by what others have done."""

from functools import cached_property

from games.engine import Json
from games.spicy.bots.base import BaseBot
from games.spicy.bots.suspicion import chance_of_lie, chance_to_catch
from games.spicy.cards import LOW_NUMBERS, NUMBER_OF, SPICE_OF, without
from games.spicy.moves import LOSER_DRAWS

# All in points.
TROPHY = 12
WINNING_TROPHY = 100
CARD_LAID_INSTEAD_OF_DRAWN = 2
# A little randomness, so that nobody can read the bot from its moves.
WHIM = 0.6


class StrongBot(BaseBot):
    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None:
        owner = self.players[self.view["top"]["seat"]]
        lie = chance_of_lie(claim, self._alternatives(claim), owner, self.unseen)
        chances = {t: lie * chance_to_catch(claim, t, self.unseen, self.rulebook) for t in traits}
        trait = max(traits, key=lambda t: chances[t] * self.hunch.uniform(0.8, 1.2))
        rivals, stack = len(self.players) - 1, self.view["stack"]
        gain = stack + (LOSER_DRAWS + self._trophy_at_stake(owner)) / rivals
        loss = LOSER_DRAWS + stack / rivals
        worth = chances[trait] * gain - (1 - chances[trait]) * loss
        worth += self.temper.urge_to_challenge(self, claim)
        return trait if worth > self.hunch.uniform(-WHIM, WHIM) else None

    def wants_to_copy(self) -> bool:
        return True

    def choose_play(self, claims: list[str]) -> tuple[str, str] | None:
        if self._wins_by_passing():
            return None
        plays = [(card, claim) for card in dict.fromkeys(self.hand) for claim in claims]
        worth, card, claim = max((self._worth(card, claim), card, claim) for card, claim in plays)
        return (card, claim) if worth > 0 else None

    def choose_extras(self, card: str, most: int) -> list[str]:
        spare = sorted(without(self.hand, [card]), key=self._use_of)
        return [other for other in spare[:most] if other in NUMBER_OF]

    def _alternatives(self, claim: str) -> tuple[str, ...]:
        """The claims among which the top card's owner chose."""
        if self.view["top_is"] == "copy":
            return (claim,)
        earlier = [event for event in self.view["log"] if "claim" in event][-2:-1]
        beneath = earlier[0]["claim"] if earlier and earlier[0]["type"] != "challenge" else None
        return self.rulebook.legal_claims[beneath]

    def _trophy_at_stake(self, owner: Json) -> int:
        if self.view["phase"] != "last_card":
            return 0
        return WINNING_TROPHY if owner["trophies"] else TROPHY

    def _wins_by_passing(self) -> bool:
        best_rival: int = max(p["points"] for p in self.players.values() if p is not self.me)
        return bool(self.view["until_end"] == 1 and self.me["points"] - 1 > best_rival)

    def _worth(self, card: str, claim: str) -> float:
        """How much better this play is than a pass."""
        stake = self.view["stack"] + 1 + LOSER_DRAWS
        upheld = sum(self.rulebook.is_true(card, claim, trait) for trait in ("number", "spice"))
        if len(self.hand) == 1:
            return float(stake * (upheld - 1) + TROPHY * upheld / 2 + CARD_LAID_INSTEAD_OF_DRAWN)
        # The fewer such cards are unseen, the likelier it is that a rival holds them all.
        doubt = self._chance_of_challenge * (1 + 1 / (1 + self.unseen[claim]))
        worth = CARD_LAID_INSTEAD_OF_DRAWN + min(doubt, 1) * stake * (upheld - 1)
        worth += self.temper.taste_for_lying * (card != claim)
        return float(worth - self._use_of(card) + self.random.uniform(-WHIM, WHIM))

    @cached_property
    def _chance_of_challenge(self) -> float:
        challenged: int = self.me["truths"] + self.me["lies"]
        return (challenged + 0.6) / (challenged + len(self.view["played"]) + 2.5)

    def _use_of(self, card: str) -> float:
        """What keeping a card is worth: a wild suits any last play, and a low card opens."""
        if card not in NUMBER_OF:
            return 1
        same_spice = sum(SPICE_OF.get(other) == SPICE_OF[card] for other in self.hand)
        return 0.3 * (NUMBER_OF[card] in LOW_NUMBERS) + 0.3 * same_spice / len(self.hand)
