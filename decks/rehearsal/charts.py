"""The geometry of the report's charts. The templates draw it as SVG."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

WIDTH, HEIGHT = 320, 110
MOST_BINS = 12


class Column(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    percent: int
    label: str

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


class Histogram(NamedTuple):
    columns: list[Column]
    ticks: list[tuple[int, int]]


class Bar(NamedTuple):
    label: str
    percent: int


def percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0


def histogram(values: Sequence[float]) -> Histogram:
    step = _round_step((max(values) - min(values)) / MOST_BINS)
    counts = Counter(int(value // step) for value in values)
    first, bins, peak = min(counts), max(counts) - min(counts) + 1, max(counts.values())
    width = WIDTH // bins
    columns = []
    for place, found in sorted(counts.items()):
        height = max(1, round(HEIGHT * found / peak))
        share = percent(found, len(values))
        label = f"{place * step} to {(place + 1) * step}: {share}%"
        x = (place - first) * width + 1
        columns.append(Column(x, HEIGHT - height, width - 2, height, share, label))
    ticks = [(edge * width, (first + edge) * step) for edge in range(0, bins + 1, 1 + bins // 8)]
    return Histogram(columns, ticks)


def _round_step(at_least: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))


def bars(parts: Iterable[tuple[str, int]], whole: int) -> list[Bar]:
    return [Bar(label, percent(part, whole)) for label, part in parts]
