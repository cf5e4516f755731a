"""What a rehearsal tells the organiser."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median, quantiles, stdev
from typing import NamedTuple

from decks.rehearsal import guests
from decks.rehearsal.charts import Bar, Histogram, bars, histogram, percent
from decks.rehearsal.simulation import Plan, Tally
from games.content import Heat

OUTCOMES = {
    "done": "Performed",
    "forfeit": "Forfeit",
    "refused": "Refused",
    "no_partner": "No partner",
    "declined": "Partner declined",
    "vetoed": "Vetoed",
}


class Spread(NamedTuple):
    """Eight values in ten lie between `low` and `high`."""

    low: int
    typical: int
    high: int
    chart: Histogram


class Advantage(NamedTuple):
    points: float
    # Half the width of the 95% confidence interval.
    margin: float
    wins: list[Bar]

    @property
    def is_clear(self) -> bool:
        return abs(self.points) > self.margin


@dataclass(frozen=True)
class Report:
    plan: Plan
    games: int
    minutes: Spread
    scores: Spread
    gap: int
    advantage: Advantage
    outcomes: list[Bar]
    no_partner: int
    loneliest: list[Bar]
    assumptions: list[str]


def report_on(plan: Plan, tally: Tally) -> Report:
    outcomes = [(label, tally.outcomes[key]) for key, label in OUTCOMES.items()]
    rates = [Bar(text, percent(n, tally.sought[text])) for text, n in tally.unpartnered.items()]
    return Report(
        plan=plan,
        games=len(tally.minutes),
        minutes=_spread(tally.minutes),
        scores=_spread([score for pair in tally.scores for score in pair]),
        gap=round(median(abs(first - second) for first, second in tally.scores)),
        advantage=_advantage([first - second for first, second in tally.scores]),
        outcomes=bars((pair for pair in outcomes if pair[1]), tally.outcomes.total()),
        no_partner=percent(tally.unpartnered.total(), tally.sought.total()),
        loneliest=sorted((bar for bar in rates if bar.percent), key=lambda bar: -bar.percent)[:5],
        assumptions=_assumptions(guests.CROWDS[plan.crowd]),
    )


def _spread(values: Sequence[float]) -> Spread:
    deciles = quantiles(values, n=10, method="inclusive")
    return Spread(round(deciles[0]), round(deciles[4]), round(deciles[8]), histogram(values))


def _advantage(leads: list[int]) -> Advantage:
    wins = (
        ("First team wins", sum(lead > 0 for lead in leads)),
        ("Tie", leads.count(0)),
        ("Second team wins", sum(lead < 0 for lead in leads)),
    )
    return Advantage(fmean(leads), 1.96 * stdev(leads) / sqrt(len(leads)), bars(wins, len(leads)))


def _assumptions(crowd: guests.Crowd) -> list[str]:

    return [
        f"Somebody vetoes {_by_heat(crowd.vetoes)}.",
        f"Of the rest, the drawer accepts {_by_heat(crowd.accepts)}.",
        f"A drawer who does not accept does the forfeit {guests.TAKES_FORFEIT:.0%} of the time,"
        " if the card has one, and otherwise refuses.",
        f"A partner who is asked joins in on {_by_heat(crowd.joins)}.",
        f"A drawer with no partner yet asks a teammate {guests.ASKS_TEAMMATE:.0%} of the time.",
        f"Where the house rules offer them, each bonus is taken {guests.TAKES_BONUS:.0%} of the"
        f" time, and one garment more or less is worn {guests.CHANGES_CLOTHES:.0%} of the time.",
        "Heats and partners are chosen at random. Nobody has private limits, or runs out of time.",
        f"Drawing and reading a card takes {guests.SECONDS_TO_DRAW} seconds, and each answer"
        f" {guests.SECONDS_TO_ANSWER}. A challenge or forfeit takes the card’s timer (or"
        f" {guests.SECONDS_WITHOUT_TIMER} seconds), and {guests.SECONDS_AROUND_PERFORMANCE}"
        " more for getting ready and laughing.",
    ]


def _by_heat(rates: dict[Heat, float]) -> str:
    return f"{rates['cold']:.0%} of cold cards and {rates['hot']:.0%} of hot ones"
