"""The geometry of a set's chart: a bar for each card's reward, over pips for its clothing level."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.content import MAX_CLOTHES, STANDARD_REWARDS, Card

MOST_BARS = 20
_LEFT, _WIDTH, _BASE, _HEIGHT = 4, 312, 96, 80
_FIRST_PIP, _PIP_STEP = _BASE + 8, 7


class Bar(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    reward: int
    clothes: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2

    @property
    def pips(self) -> list[tuple[int, bool]]:
        return [(_FIRST_PIP + _PIP_STEP * n, n < self.clothes) for n in range(MAX_CLOTHES)]


class Chart(NamedTuple):
    bars: list[Bar]
    cards: int
    total_reward: int

    @property
    def is_grouped(self) -> bool:
        return self.cards > len(self.bars)


def chart_of(cards: Sequence[Card]) -> Chart:
    """In a large set a bar stands for a group: its mean reward, and its highest clothing level."""
    ranked = sorted((card.reward, card.clothes) for card in cards)
    count = min(len(ranked), MOST_BARS)
    cuts = [len(ranked) * n // max(count, 1) for n in range(count + 1)]
    top = max([STANDARD_REWARDS["hot"][-1], *(reward for reward, _ in ranked[-1:])])
    step = _WIDTH // max(count, len(STANDARD_REWARDS["hot"]))
    bars = [_bar(ranked[a:b], n, step, top) for n, (a, b) in enumerate(pairwise(cuts))]
    return Chart(bars, len(ranked), sum(reward for reward, _ in ranked))


def _bar(group: list[tuple[int, int]], index: int, step: int, top: int) -> Bar:
    reward = round(sum(reward for reward, _ in group) / len(group))
    height = max(1, _HEIGHT * reward // top)
    clothes = max(clothes for _, clothes in group)
    return Bar(_LEFT + index * step, _BASE - height, step - 4, height, reward, clothes)
