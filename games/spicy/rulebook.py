"""Which claims are legal and which are true. Variants override these rulings."""

from games.spicy.cards import (
    CLAIMS,
    LOW_NUMBERS,
    NUMBER_OF,
    NUMBERS,
    SPICE_OF,
    SPICES,
    WILD_NUMBER,
    WILD_SPICE,
    claims_of,
)


class Rulebook:
    def __init__(self, reversed_wilds: bool) -> None:
        self.wild_for = {
            "spice": WILD_NUMBER if reversed_wilds else WILD_SPICE,
            "number": WILD_SPICE if reversed_wilds else WILD_NUMBER,
        }
        # By the claim on top, which is None on an empty stack.
        self.legal_claims = {top: tuple(self.claims_after(top)) for top in (None, *CLAIMS)}

    def claims_after(self, top: str | None) -> list[str]:
        if top is None:
            return claims_of(SPICES, LOW_NUMBERS)
        return claims_of([SPICE_OF[top]], self.numbers_after(NUMBER_OF[top]))

    def numbers_after(self, number: int) -> list[int]:
        return [higher for higher in NUMBERS if higher > number] or list(LOW_NUMBERS)

    def is_true(self, card: str, claim: str, trait: str) -> bool:
        if trait == "both":
            return self.is_true(card, claim, "number") and self.is_true(card, claim, "spice")
        if card in (WILD_SPICE, WILD_NUMBER):
            return card == self.wild_for[trait]
        if trait == "spice":
            return SPICE_OF[card] == SPICE_OF[claim]
        return self.counts_as(NUMBER_OF[card], NUMBER_OF[claim])

    def counts_as(self, shown: int, claimed: int) -> bool:
        return shown == claimed

    def max_extras(self, claim: str) -> int:
        return 0

    def starts_raid(self, claim: str) -> bool:
        return False

    def can_be_copied(self, claim: str) -> bool:
        return False
