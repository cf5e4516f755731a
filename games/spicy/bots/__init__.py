"""Computer players. They get a seat's view and offers, and what the whole table has seen."""

from functools import partial

from games.engine import Bot
from games.spicy.bots.base import BaseBot
from games.spicy.bots.easy import EasyBot
from games.spicy.bots.expert import ExpertBot
from games.spicy.bots.strong import StrongBot
from games.spicy.bots.tempers import EVEN, TEMPERS

_KINDS: dict[str, type[BaseBot]] = {"easy": EasyBot, "strong": StrongBot, "expert": ExpertBot}
BOTS: dict[str, Bot] = {strength: kind.decide for strength, kind in _KINDS.items()}


def in_character(strength: str, character: str) -> Bot:
    return partial(_KINDS[strength].decide, temper=TEMPERS.get(character, EVEN))
