"""Play many games, at a bounded cost."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from decks.rehearsal import guests
from decks.rehearsal.comparison import Course, lead_changes
from games.content import Card, CardSet
from games.engine import Setup
from games.spicify.engine import SpicifyEngine
from games.spicify.rules import SpicifyRules
from games.spicify.sheet import SpicifyResult

ENGINE = SpicifyEngine()
MAX_GAMES, MIN_GAMES = 400, 10
MAX_TURNS = 200
TURN_BUDGET = 12_000
# Dealing this many cards costs about as much as playing a turn.
CARDS_PER_TURN = 20
NO_PARTNER = ("no_partner", "declined")


@dataclass(frozen=True)
class Plan:
    content: tuple[tuple[CardSet, ...], ...]
    rules: SpicifyRules
    guests: int
    mix: str = "even"
    crowd: str = "game"

    @property
    def cards(self) -> int:
        groups = self.content[:1] if self.guests == 2 else (self.content[0], self.content[-1])
        return sum(self.rules.keeps(c) for group in groups for each in group for c in each.cards)

    @property
    def full_turns(self) -> int:
        return min(self.cards, self.rules.max_turns or self.cards)

    @property
    def turns(self) -> int:
        return min(self.full_turns, MAX_TURNS)

    @property
    def games(self) -> int:
        cost = self.turns + self.cards // CARDS_PER_TURN + 1
        return max(MIN_GAMES, min(MAX_GAMES, TURN_BUDGET // cost))

    def setup(self) -> Setup[SpicifyRules]:
        rules = self.rules
        if self.turns < self.full_turns:
            rules = rules.model_copy(update={"max_turns": self.turns})
        players = guests.invite(self.guests, self.mix)
        return Setup(players=players, rules=rules, content=self.content, starter=0)


@dataclass
class Tally(Course):
    # The team that began comes first.
    scores: list[tuple[int, int]] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)
    # By the card's text: how often it was accepted and needed a partner, and found none.
    sought: Counter[str] = field(default_factory=Counter)
    unpartnered: Counter[str] = field(default_factory=Counter)

    def add(self, result: SpicifyResult, drawn: list[Card], seconds: int, held: list[str]) -> None:
        self.minutes.append(seconds / 60)
        points = {score["seat"]: score["points"] for score in result["scores"]}
        first, second = sorted(result["teams"], key=lambda seats: 0 not in seats)
        self.scores.append((points[first[0]], points[second[0]]))
        self.starter_leads.append(points[first[0]] - points[second[0]])
        self.starter_wins += points[first[0]] > points[second[0]]
        gains = zip(*(line["points"] for line in result["breakdown"]), strict=True)
        self.lead_changes.append(lead_changes(zip(*map(accumulate, gains), strict=True)))
        self.tests += len(drawn)
        self.held.update(held)
        for card, line in zip(drawn, result["breakdown"], strict=True):
            self.outcomes[line["outcome"]] += 1
            if card.partner != "none" and line["outcome"] in ("done", *NO_PARTNER):
                self.sought[card.text] += 1
                self.unpartnered[card.text] += line["outcome"] in NO_PARTNER


def check(plan: Plan) -> None:
    """Raise the refusal that a real room would get at the start."""
    ENGINE.start(plan.setup(), 0, 0)


def simulate(plan: Plan, games: int) -> Tally:
    """The seeds are fixed, so a change in the figures comes from a change in the plan."""
    tally, setup = Tally(), plan.setup()
    for seed in range(games):
        tally.add(*_play(setup, guests.CROWDS[plan.crowd], seed))
    return tally


def _play(
    setup: Setup[SpicifyRules], crowd: guests.Crowd, seed: int
) -> tuple[SpicifyResult, list[Card], int, list[str]]:
    # The engine's clock stands still, so no decision times out.
    state, random = ENGINE.start(setup, seed, 0), Random(f"guests {seed}")
    drawn, seconds, held = [], 0, []
    while (result := ENGINE.result(state)) is None:
        seat, card = ENGINE.awaited(state)[0], ENGINE.table_card(state)
        action = guests.answer(crowd, card, ENGINE.offers(state, seat), random)
        state = ENGINE.apply(state, seat, action, 0)
        seconds += guests.seconds_for(action, card)
        if card is None and (card := ENGINE.table_card(state)):
            drawn.append(card)
            held += ENGINE.rules_in_force(state)
    return result, drawn, seconds, held
