"""The figures by which two sets of house rules are compared, in either game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from statistics import fmean, quantiles, stdev
from typing import NamedTuple

from decks.rehearsal.charts import Bar, bars, percent


@dataclass
class Course:
    """One entry for each game, in each list."""

    minutes: list[float] = field(default_factory=list)
    lead_changes: list[int] = field(default_factory=list)
    # The points of whoever began, less the mean of the others'.
    starter_leads: list[float] = field(default_factory=list)
    starter_wins: int = 0
    # How often the invented rules were tested, and how often each held.
    tests: int = 0
    held: Counter[str] = field(default_factory=Counter)


class Summary(NamedTuple):
    name: str
    games: int
    # Eight games in ten last between the first and the last.
    minutes: tuple[int, int, int]
    lead_changes: float
    starter_lead: float
    # Half the width of the 95% confidence interval.
    margin: float
    starter_wins: int
    rules: list[Bar]
    never_held: list[str]


def lead_changes(standings: Iterable[Sequence[int]]) -> int:
    """A tie for the lead leaves it where it was."""
    leaders = [row.index(max(row)) for row in standings if row.count(max(row)) == 1]
    return sum(before != after for before, after in pairwise(leaders))


def summarise(name: str, course: Course, rule_names: Sequence[str]) -> Summary:
    games, deciles = len(course.minutes), quantiles(course.minutes, n=10, method="inclusive")
    return Summary(
        name=name,
        games=games,
        minutes=(round(deciles[0]), round(deciles[4]), round(deciles[8])),
        lead_changes=fmean(course.lead_changes),
        starter_lead=fmean(course.starter_leads),
        margin=1.96 * stdev(course.starter_leads) / sqrt(games),
        starter_wins=percent(course.starter_wins, games),
        rules=bars(((rule, course.held[rule]) for rule in rule_names), course.tests),
        never_held=[rule for rule in rule_names if not course.held[rule]],
    )
