"""How the simulated guests behave. These are assumptions, not measurements."""

from dataclasses import dataclass
from random import Random

from games.content import Card, Heat, Sex
from games.engine import Json, Offer, Player


@dataclass(frozen=True)
class Crowd:
    accepts: dict[Heat, float]
    joins: dict[Heat, float]
    vetoes: dict[Heat, float]


CROWDS = {
    "shy": Crowd({"cold": 0.7, "hot": 0.4}, {"cold": 0.6, "hot": 0.3}, {"cold": 0.04, "hot": 0.12}),
    "game": Crowd(
        {"cold": 0.85, "hot": 0.65}, {"cold": 0.8, "hot": 0.55}, {"cold": 0.02, "hot": 0.05}
    ),
    "bold": Crowd(
        {"cold": 0.95, "hot": 0.85}, {"cold": 0.95, "hot": 0.8}, {"cold": 0.01, "hot": 0.02}
    ),
}
# Of drawers who do not accept, of those whom an opponent let down, and of bonuses on offer.
TAKES_FORFEIT = 0.6
ASKS_TEAMMATE = 0.7
TAKES_BONUS = 0.3
CHANGES_CLOTHES = 0.3

SECONDS_TO_DRAW = 45
SECONDS_TO_ANSWER = 10
SECONDS_WITHOUT_TIMER = 60
SECONDS_AROUND_PERFORMANCE = 60

# The guests' sexes, repeated round the table.
MIXES: dict[str, tuple[Sex, ...]] = {
    "even": ("female", "male"),
    "mostly": ("female", "female", "female", "male"),
    "same": ("female",),
    "unstated": ("unspecified",),
}


def invite(guests: int, mix: str) -> tuple[Player, ...]:
    return tuple(Player(seat, MIXES[mix][seat % len(MIXES[mix])]) for seat in range(guests))


def answer(crowd: Crowd, card: Card | None, offers: list[Offer], random: Random) -> Json:
    by_type = {offer["type"]: offer for offer in offers}
    offer = by_type[_decide(crowd, card, set(by_type), random)]
    action = {"type": offer["type"], "at": offer["at"]}
    for name, choices in offer["choices"].items():
        action[name] = _garments(choices, random) if name == "garments" else random.choice(choices)
    for name, labels in offer.get("optional", {}).items():
        action[name] = [label for label in labels if random.random() < TAKES_BONUS]
    return action


def _decide(crowd: Crowd, card: Card | None, types: set[str], random: Random) -> str:
    if card is None:
        return "draw"
    if "accept" in types:
        if random.random() < crowd.vetoes[card.heat]:
            return "veto"
        if random.random() < crowd.accepts[card.heat]:
            return "accept"
        return "penalty" if card.penalty_text and random.random() < TAKES_FORFEIT else "refuse"
    if "join" in types:
        return "join" if random.random() < crowd.joins[card.heat] else "decline"
    if "give_up" in types:
        return "pick" if random.random() < ASKS_TEAMMATE else "give_up"
    return "pick" if "pick" in types else "done"


def _garments(choices: list[int], random: Random) -> int:
    by_one = [count for count in choices if abs(count) == 1]
    return random.choice(by_one) if by_one and random.random() < CHANGES_CLOTHES else 0


def seconds_for(action: Json, card: Card | None) -> int:
    if card is None:
        return SECONDS_TO_DRAW
    if action["type"] == "done":
        return SECONDS_AROUND_PERFORMANCE + (card.seconds or SECONDS_WITHOUT_TIMER)
    return SECONDS_TO_ANSWER
