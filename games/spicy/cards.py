"""Cards and claims, both written like `chili-4`."""

from collections.abc import Iterable

SPICES = ("chili", "wasabi", "pepper")
NUMBERS = range(1, 11)
LOW_NUMBERS = (1, 2, 3)
WILD_SPICE = "wild-spice"
WILD_NUMBER = "wild-number"


def claims_of(spices: Iterable[str], numbers: Iterable[int]) -> list[str]:
    ordered = sorted(numbers)
    return [f"{spice}-{number}" for spice in spices for number in ordered]


CLAIMS = tuple(claims_of(SPICES, NUMBERS))
CARDS = (*CLAIMS, WILD_SPICE, WILD_NUMBER)
SPICE_OF = {claim: claim.split("-")[0] for claim in CLAIMS}
NUMBER_OF = {claim: int(claim.split("-")[1]) for claim in CLAIMS}


def full_deck(copies: int, wilds: int) -> list[str]:
    return [*CLAIMS * copies, *(WILD_SPICE, WILD_NUMBER) * wilds]


def without(cards: Iterable[str], taken: Iterable[str]) -> tuple[str, ...]:
    """Raises `ValueError` if a card is taken more often than it is there."""
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)
