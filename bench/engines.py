"""Each engine's moves a second, with no server: apply, every seat's view and offers, and storage."""

import time
from random import Random
from typing import Any

from decks.starter import starter_sets
from games import storage
from games.engine import AnyEngine, Player, Setup

PLAYERS = 4


def moves_per_second(engine: AnyEngine, seconds: float) -> float:
    setup = Setup(
        players=tuple(Player(seat) for seat in range(PLAYERS)),
        rules=engine.rules_model(),
        content=((starter_sets()[0],),) if engine.uses_decks else (),
    )
    rng, moves, start = Random(0), 0, time.process_time()
    while time.process_time() - start < seconds:
        moves += _play(engine, setup, rng)
    return moves / (time.process_time() - start)


def _play(engine: AnyEngine, setup: Setup[Any], rng: Random) -> int:
    state, moves = engine.start(setup, rng.getrandbits(64), 0), 0
    while awaited := engine.awaited(state):
        engine.public_view(state)
        seen = [(engine.private_view(state, s), engine.offers(state, s)) for s in range(PLAYERS)]
        offer = rng.choice(seen[awaited[0]][1])
        choices = {name: rng.choice(values) for name, values in offer["choices"].items()}
        action = {"type": offer["type"], "at": offer["at"], **choices}
        state, moves = engine.apply(state, awaited[0], action, 0), moves + 1
        storage.dump(state)
    return moves
