"""Each engine's moves a second: apply, every seat's view and offers, and encoding for storage."""

import time
from random import Random
from typing import Any

from games import storage
from games.content import Card, CardSet
from games.engine import AnyEngine, Json, Player, Setup

PLAYERS = 4
CARDS = tuple(
    Card(id=str(n), text="x" * 120, heat="cold", reward=8, refusal=4, penalty=2, partner=partner)
    for n, partner in enumerate(("none", "either") * 13)
)


def moves_per_second(engine: AnyEngine, seconds: float, options: Json | None = None) -> float:
    setup = Setup(
        players=tuple(Player(seat) for seat in range(PLAYERS)),
        rules=engine.rules_model.parse(options or {}),
        content=((CardSet("bench", CARDS),),) if engine.uses_decks else (),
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
