"""The games that this server plays."""

from games.engine import AnyEngine
from games.refusals import NotFound

ENGINES: dict[str, AnyEngine] = {}


def engine_for(game: str) -> AnyEngine:
    if game not in ENGINES:
        raise NotFound("unknown_game", "There is no such game.")
    return ENGINES[game]
