"""A casual player: spots an impossible claim, and otherwise goes by its mood."""

from games.spicy.bots.base import BaseBot

BLUFFS = 0.6
COPIES = 0.5
CHALLENGES = 0.3
CHALLENGES_A_LAST_CARD = 0.7
# Each point of temper multiplies a rate by this.
SWAY = 1.5


class EasyBot(BaseBot):
    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None:
        is_last = self.view["phase"] == "last_card"
        chance = CHALLENGES_A_LAST_CARD if is_last else CHALLENGES / (len(self.players) - 1)
        chance *= SWAY ** self.temper.urge_to_challenge(self, claim)
        doubts = not self.unseen[claim] or self.hunch.random() < chance
        return self.hunch.choice(traits) if doubts else None

    def wants_to_copy(self) -> bool:
        return self.hunch.random() < COPIES

    def choose_play(self, claims: list[str]) -> tuple[str, str] | None:
        if true := [claim for claim in claims if claim in self.hand]:
            card = self.random.choice(true)
            return card, card
        if self.random.random() < BLUFFS * SWAY**self.temper.taste_for_lying:
            return self.random.choice(self.hand), self.random.choice(claims)
        return None
