from typing import Any

from django.apps import AppConfig
from django.core import checks

from games.catalogue import PAGES, missing_pages
from games.registry import ENGINES, OWN_NAMES, PROBLEMS


def check_games(**options: Any) -> list[checks.CheckMessage]:
    """Only warnings, so that the other games can still be played."""
    unfinished = [
        f"The game {game} has no pages, since these are missing or faulty: {', '.join(missing)}"
        for game in ENGINES
        if 0 < len(missing := missing_pages(game)) < len(PAGES)
    ]
    hint = "Repair or uninstall its package. See docs/adding-a-game.md."
    ignored = (
        checks.Info(
            f"Hotseat ignores these members of the game {game}: {', '.join(names)}",
            "If they are meant for Hotseat, compare them with games.engine.Engine.",
            id="games.I001",
        )
        for game, names in OWN_NAMES.items()
        if game in ENGINES
    )
    return [
        *(checks.Warning(each, hint, id="games.W001") for each in PROBLEMS + unfinished),
        *ignored,
    ]


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        checks.register(check_games)
