"""Seeded games between bots, through an engine alone."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from games.engine import AnyEngine, Bot, Player, Setup
from games.rules import Rules


class NoAnswer(Exception):
    pass


def play(engine: AnyEngine, bots: Sequence[Bot], seed: int, rules: Rules) -> Any:
    """A whole game, in which seat 0 starts and each bot answers whenever it is awaited."""
    players = tuple(Player(seat) for seat in range(len(bots)))
    state = engine.start(Setup(players=players, rules=rules, starter=0), seed, 0)
    random = Random(f"bots {seed}")
    while awaited := engine.awaited(state):
        seat = random.choice(awaited)
        action = bots[seat](seat, engine.bot_view(state, seat), engine.offers(state, seat), random)
        if not action:
            raise NoAnswer(f"The game waits for the bot in seat {seat}, which gave no action.")
        state = engine.apply(state, seat, action, 0)
    return state


def winners(
    engine: AnyEngine, bots: Sequence[Bot], seeds: range, rules: Rules
) -> Iterator[int | None]:
    """Each game's winner as an index of `bots`, or None for a shared win. The seats rotate."""
    for seed in seeds:
        order = [(place - seed) % len(bots) for place in range(len(bots))]
        result = engine.result(play(engine, [bots[index] for index in order], seed, rules))
        yield order[result["winners"][0]] if result and len(result["winners"]) == 1 else None
