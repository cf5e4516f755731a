"""Spicy's bots' win rates and speed: `python -m bench.bots [GAMES [STRENGTH…]]`."""

import sys
import time
from collections.abc import Sequence
from random import Random

from games import tournament
from games.engine import Bot, Json, Offer, Player, Setup
from games.spicy.bots import BOTS
from games.spicy.bots.base import BaseBot
from games.spicy.bots.strong import StrongBot
from games.spicy.cards import NUMBER_OF
from games.spicy.engine import SpicyEngine
from games.spicy.rules import SpicyRules
from games.spicy.state import State

ENGINE = SpicyEngine()


def random_play(seat: int, view: Json, offers: list[Offer], random: Random) -> Json | None:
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


class AlwaysChallenges(StrongBot):
    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None:
        return self.hunch.choice(traits)


class NeverChallenges(StrongBot):
    def trait_to_challenge(self, claim: str, traits: list[str]) -> str | None:
        return None


OPPONENTS: dict[str, Bot] = {
    "random legal play": random_play,
    "an honest player": Honest.decide,
    "an honest player who lays wilds": HonestWithWilds.decide,
    "a player who always challenges": AlwaysChallenges.decide,
    "a player who never challenges": NeverChallenges.decide,
    "the easy bot": BOTS["easy"],
    "the strong bot": BOTS["strong"],
}


def play(bots: Sequence[Bot], seed: int, rules: SpicyRules) -> State:
    state: State = tournament.play(ENGINE, bots, seed, rules)
    return state


def win_rate(bot: Bot, opponent: Bot, games: int, opponents: int = 1) -> float:
    bots = [bot, *[opponent] * opponents]
    return [*tournament.winners(ENGINE, bots, range(games), SpicyRules())].count(0) / games


def thinking_times(strength: str, games: int) -> list[float]:
    """CPU milliseconds for each decision at a table of four, with the making of its view."""
    times = []
    for seed in range(games):
        state = ENGINE.start(
            Setup(players=tuple(map(Player, range(4))), rules=SpicyRules()), seed, 0
        )
        random = Random(seed)
        while awaited := ENGINE.awaited(state):
            seat, began = random.choice(awaited), time.process_time()
            view, offers = ENGINE.bot_view(state, seat), ENGINE.offers(state, seat)
            action = BOTS[strength](seat, view, offers, random)
            times.append((time.process_time() - began) * 1000)
            state = ENGINE.apply(state, seat, action or {}, 0)
    return sorted(times)


def main(games: int = 2000, *strengths: str) -> None:
    for strength in strengths or BOTS:
        bot = BOTS[strength]
        for name, opponent in OPPONENTS.items():
            if opponent != bot:
                print(f"{strength} against {name}: {win_rate(bot, opponent, games):.1%}")
        print(f"{strength} among three strong bots: {win_rate(bot, BOTS['strong'], games, 3):.1%}")
        times = thinking_times(strength, 50)
        print(f"{strength} thinks for {times[len(times) // 2]:.2f} ms, at most {times[-1]:.2f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), *sys.argv[2:])
