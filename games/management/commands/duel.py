import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pkgutil import resolve_name
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import AnyEngine, Bot
from games.refusals import Refusal
from games.registry import ENGINES
from games.tournament import NoAnswer, winners


class Command(BaseCommand):
    help = "Plays bots against each other through a game's engine, and prints who won how often."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[id for id, engine in ENGINES.items() if engine.bots])
        parser.add_argument(
            "bots", nargs="+", help="one for each seat: STRENGTH[/CHARACTER] or MODULE:FUNCTION"
        )
        parser.add_argument("--games", type=int, default=200)
        parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
        parser.add_argument("--rules", type=json.loads, default={}, help="house rules, as JSON")

    def handle(
        self, *args: Any, game: str, bots: list[str], games: int, seed: int, **options: Any
    ) -> None:
        if games < 1:
            raise CommandError("--games must be at least 1.")
        engine = ENGINES[game]
        players = [_find(engine, name) for name in bots]
        try:
            rules = engine.rules_model.parse(options["rules"])
            wins = Counter(winners(engine, players, range(seed, seed + games), rules))
        except Refusal as refusal:
            raise CommandError(f"The game refused ({refusal.code}). {refusal}") from None
        except NoAnswer as error:
            raise CommandError(error) from None
        for index, name in (*enumerate(bots), (None, "shared")):
            self.stdout.write(f"{name}: {wins[index]} of {games} ({wins[index] / games:.1%})")


def _find(engine: AnyEngine, name: str) -> Bot:
    strength, _, character = name.partition("/")
    if strength in engine.bots and character in ("", *engine.characters):
        return engine.bot(strength, character)
    if ":" not in name:
        raise CommandError(
            f"There is no bot {name}. The strengths are {', '.join(engine.bots)}, and the "
            f"characters {', '.join(engine.characters)}. Name your own as MODULE:FUNCTION."
        )
    # An installed command does not look in the current folder by itself.
    sys.path.append("")
    try:
        bot: Bot = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise CommandError(f"{name} cannot be loaded: {error}") from None
    if not callable(bot):
        raise CommandError(f"{name} is not a function.")
    return bot
