"""The six variants. Each says only how it differs, so that any two combine."""

from functools import cache

from games.refusals import gettext_noop
from games.spicy.cards import LOW_NUMBERS, NUMBER_OF, claims_of
from games.spicy.rulebook import Rulebook


class Variant(Rulebook):
    title: str
    description: str


class WeLoveChili(Variant):
    title = gettext_noop("We love chili")
    description = gettext_noop(
        "You can always call a legal 1, 2 or 3 chili. That turns the stack to chili."
    )

    def claims_after(self, top: str | None) -> list[str]:
        claims = super().claims_after(top)
        low = {NUMBER_OF[claim] for claim in claims}.intersection(LOW_NUMBERS)
        return claims + [claim for claim in claims_of(["chili"], low) if claim not in claims]


class StartItUp(Variant):
    title = gettext_noop("Start it up")
    description = gettext_noop("After an 8 or a 9 you may drop to 1, 2 or 3, keeping the spice.")

    def numbers_after(self, number: int) -> list[int]:
        numbers = super().numbers_after(number)
        return [*LOW_NUMBERS, *numbers] if number in (8, 9) else numbers


class SpiceRaider(Variant):
    title = gettext_noop("Spice raider")
    description = gettext_noop(
        "Claim a 4, and the stack is yours when the next card is played, unless someone challenges."
    )

    def starts_raid(self, claim: str) -> bool:
        return NUMBER_OF[claim] == 4


class ChangeYourLuck(Variant):
    title = gettext_noop("Change your luck")
    description = gettext_noop(
        "Claim a 5, and you may put up to two more cards under it and draw as many."
    )

    def max_extras(self, claim: str) -> int:
        return 2 if NUMBER_OF[claim] == 5 else 0


class TurnItUp(Variant):
    title = gettext_noop("Turn it up")
    description = gettext_noop("If your number is doubted, a 6 passes for a 9, and a 9 for a 6.")

    def counts_as(self, shown: int, claimed: int) -> bool:
        return {shown, claimed} == {6, 9} or super().counts_as(shown, claimed)


class CopyCat(Variant):
    title = gettext_noop("Copy cat")
    description = gettext_noop(
        "Right after a play, anyone else may lay a card with the same claim. "
        "If challenged, a copy must be right in both number and spice."
    )

    def can_be_copied(self, claim: str) -> bool:
        return True


VARIANTS: dict[str, type[Variant]] = {
    "we_love_chili": WeLoveChili,
    "start_it_up": StartItUp,
    "spice_raider": SpiceRaider,
    "change_your_luck": ChangeYourLuck,
    "turn_it_up": TurnItUp,
    "copy_cat": CopyCat,
}


@cache
def rulebook_for(variants: tuple[str, ...], reversed_wilds: bool) -> Rulebook:
    combined: type[Rulebook] = type("Combined", (*(VARIANTS[v] for v in variants), Rulebook), {})
    return combined(reversed_wilds)
