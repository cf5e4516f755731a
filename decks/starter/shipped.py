"""The decks that come with Hotseat. Each has a deck file in this folder, named after its slug."""

from importlib.resources import files
from typing import NamedTuple

from decks.cards import as_runs
from decks.files.reading import read_deck
from decks.titles import Titles
from games.content import CardSet


class ShippedDeck(NamedTuple):
    slug: str
    title: str
    description: str

    def read(self) -> tuple[list[CardSet], dict[str, Titles]]:
        """Its sets, and its title and description in other languages."""
        name = f"{self.slug}.json"
        reading = read_deck((files("decks.starter") / name).read_bytes(), name)
        return as_runs(reading.entries), reading.titles


STARTER = ShippedDeck(
    "starter",
    "Starter",
    "52 playful dares for consenting adults, in teams or as a couple. The cold sets run from"
    " silly to flirtatious. The hot sets go as far as kisses and underwear.",
)
OTHERS = (
    ShippedDeck(
        "ice-breaker",
        "Ice-breaker",
        "For people who have just met. No touching, and clothes stay on.",
    ),
    ShippedDeck(
        "date-night",
        "Date night",
        "For a couple: from shared memories to kisses and underwear.",
    ),
    ShippedDeck(
        "far-apart",
        "Far apart",
        "For a video call: first silly, then flirtatious. Clothes stay on.",
    ),
)
