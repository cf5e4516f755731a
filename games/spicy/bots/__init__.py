"""Computer players. They get a seat's view and offers, and nothing else."""

from games.engine import Bot
from games.spicy.bots.easy import EasyBot
from games.spicy.bots.strong import StrongBot

BOTS: dict[str, Bot] = {"easy": EasyBot.decide, "strong": StrongBot.decide}
