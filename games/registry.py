"""The games that this server plays."""

from games.engine import AnyEngine
from games.refusals import NotFound
from games.spicify.engine import SpicifyEngine
from games.spicy.engine import SpicyEngine

ENGINES: dict[str, AnyEngine] = {engine.id: engine for engine in (SpicyEngine(), SpicifyEngine())}


def engine_for(game: str) -> AnyEngine:
    if game not in ENGINES:
        raise NotFound("unknown_game", "There is no such game.")
    return ENGINES[game]
