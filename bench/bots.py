"""How often Spicy's bots win head to head: `python -m bench.bots [GAMES]`."""

import sys
from collections.abc import Sequence
from random import Random

from games.engine import Bot, Json, Player, Setup
from games.spicy.bots import BOTS
from games.spicy.bots.base import BaseBot
from games.spicy.cards import NUMBER_OF
from games.spicy.engine import SpicyEngine
from games.spicy.rules import SpicyRules
from games.spicy.state import State

ENGINE = SpicyEngine()


def random_play(seat: int, view: Json, offers: list[Json], random: Random) -> Json | None:
    """Whenever it is awaited: any kind of move on offer, then any of its choices."""
    offer = random.choice(offers)
    chosen = {name: random.choice(values) for name, values in offer["choices"].items()}
    return {"type": offer["type"], "at": offer["at"], **chosen}


class Honest(BaseBot):
    """Lays its lowest true card or passes, and challenges only what it knows to be impossible."""

    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None:
        # A lie is less often right in its number, one of ten, than in its spice.
        return None if self.unseen[claim] else traits[0]

    def wants_to_copy(self) -> bool:
        return True

    def choose_play(self, claims: list[str]) -> tuple[str, str] | None:
        return next(((claim, claim) for claim in claims if claim in self.hand), None)


class HonestWithWilds(Honest):
    """Does not count a wild as a bluff, so it can empty any hand."""

    def choose_play(self, claims: list[str]) -> tuple[str, str] | None:
        wilds = ((card, claims[0]) for card in self.hand if card not in NUMBER_OF)
        return super().choose_play(claims) or next(wilds, None)


OPPONENTS: dict[str, Bot] = {
    "random legal play": random_play,
    "an honest player": Honest.decide,
    "an honest player who lays wilds": HonestWithWilds.decide,
    "the easy bot": BOTS["easy"],
}


def play(bots: Sequence[Bot], seed: int, rules: SpicyRules) -> State:
    """A whole game, in which seat 0 starts and each bot answers whenever it is awaited."""
    players = tuple(Player(seat) for seat in range(len(bots)))
    state = ENGINE.start(Setup(players=players, rules=rules, starter=0), seed, 0)
    random = Random(f"bots {seed}")
    while awaited := ENGINE.awaited(state):
        seat = random.choice(awaited)
        action = bots[seat](seat, ENGINE.view(state, seat), ENGINE.offers(state, seat), random)
        assert action, "An awaited bot must answer."
        state = ENGINE.apply(state, seat, action, 0)
    return state


def win_rate(bot: Bot, opponent: Bot, games: int) -> float:
    """The two swap seats after each game. A shared win does not count."""
    wins, rules = 0, SpicyRules()
    for seed in range(games):
        seat = seed % 2
        result = ENGINE.result(play([opponent, bot] if seat else [bot, opponent], seed, rules))
        wins += result is not None and result["winners"] == [seat]
    return wins / games


def main(games: int = 2000) -> None:
    for strength, bot in BOTS.items():
        for name, opponent in OPPONENTS.items():
            if opponent != bot:
                print(f"{strength} against {name}: {win_rate(bot, opponent, games):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
