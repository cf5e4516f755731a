"""The bots' characters. A temper leans on a bot's own judgement, whatever its strength."""

from typing import TYPE_CHECKING

from games.features import Character
from games.refusals import gettext_noop

if TYPE_CHECKING:
    from games.spicy.bots.base import BaseBot


class Temper:
    """Both figures are points that the bot adds to what it thinks a move is worth."""

    taste_for_lying = 0.0

    def urge_to_challenge(self, bot: "BaseBot", claim: str) -> float:
        return 0


class Cautious(Temper):
    character = Character("Miso", gettext_noop("Cautious"))
    taste_for_lying = -2

    def urge_to_challenge(self, bot: "BaseBot", claim: str) -> float:
        return -1.5


class Reckless(Temper):
    character = Character("Paprika", gettext_noop("Reckless"))
    taste_for_lying = 1.5

    def urge_to_challenge(self, bot: "BaseBot", claim: str) -> float:
        return 1.5


class Counter(Temper):
    character = Character("Saffron", gettext_noop("Counts cards"))

    def urge_to_challenge(self, bot: "BaseBot", claim: str) -> float:
        return 1.5 if bot.unseen[claim] <= 1 else -1.5


class Vengeful(Temper):
    character = Character("Ginger", gettext_noop("Vengeful"))

    def urge_to_challenge(self, bot: "BaseBot", claim: str) -> float:
        return 3 if bot.habit(bot.me, "doubted_by") == bot.view["top"]["seat"] else -0.5


class Sly(Temper):
    character = Character("Nutmeg", gettext_noop("Sly"))
    taste_for_lying = 2.5

    def urge_to_challenge(self, bot: "BaseBot", claim: str) -> float:
        return -1


EVEN = Temper()
TEMPERS = {kind.__name__.lower(): kind() for kind in (Cautious, Reckless, Counter, Vengeful, Sly)}
CHARACTERS = {name: temper.character for name, temper in TEMPERS.items()}
