"""What reading a file gives: its cards or its faults, and how it was understood."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from decks.default_topics import DEFAULT_TOPICS
from decks.files.headers import Column
from decks.files.limits import MAX_FAULTS
from decks.files.tables import quoted
from decks.titles import Titles
from games.content import Card, Heat


@dataclass(frozen=True)
class Options:
    """Corrections to how a file is understood."""

    encoding: str = ""
    # The header's row number, 0 for none, or None to look for it.
    header_row: int | None = None
    # A field or "ignore", by the column's header or letter.
    columns: Mapping[str, str] = field(default_factory=dict)
    heats: Mapping[str, Heat] = field(default_factory=dict)
    # The site's topics.
    topics: frozenset[str] = frozenset(DEFAULT_TOPICS)
    # "drawer", "partner", "place" or "keep", by the placeholder as the file spells it.
    placeholders: Mapping[str, str] = field(default_factory=dict)
    # A heat for every card of a set, whatever the file says.
    set_heats: Mapping[str, Heat] = field(default_factory=dict)
    # The deck's own language, and the heats of the sets that it has.
    language: str = "en"
    known_sets: Mapping[str, Heat] = field(default_factory=dict)
    # The points that the file leaves out may come from the deck's cards, so they prove no fault.
    merging: bool = False


# More equal faults than this are one message.
FEW = 3


class Entry(NamedTuple):
    set: str
    card: Card


class Fault(NamedTuple):
    reason: str
    row: int | None = None
    column: Column | None = None
    sheet: str = ""

    @property
    def place(self) -> str:
        parts = (self.sheet and quoted(self.sheet), self.row and f"row {self.row}", self.column)
        return ", ".join(str(part) for part in parts if part)

    @property
    def kind(self) -> tuple[str, str, str]:
        return self.sheet, str(self.column), re.sub(r'^".*?"|\d+', "", self.reason)

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" if self.place else self.reason


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # Beyond MAX_FAULTS they are only counted.
    fault_count: int = 0
    over_limit: bool = False
    warnings: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    # The deck's title, description and set names, by language.
    titles: dict[str, Titles] = field(default_factory=dict)
    # Other packs' words, and the heat that each was given, if any.
    heats: dict[str, Heat | None] = field(default_factory=dict)
    # Each placeholder that was found, and what it became.
    placeholders: dict[str, str] = field(default_factory=dict)
    # Each set and its heat, before `Options.set_heats`.
    sets: dict[str, Heat] = field(default_factory=dict)
    # For each entry, how many of refusal and penalty its reward's cell gave too.
    joint_losses: list[int] = field(default_factory=list)
    rows_without_heat: int = 0
    fault_kinds: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    rows_without_card: int = 0
    rows_without_reward: int = 0

    def add_fault(self, fault: Fault) -> None:
        self.fault_count += 1
        if (kind := fault.kind) in self.fault_kinds or len(self.faults) < MAX_FAULTS:
            self.fault_kinds[kind] += 1
            if self.fault_kinds[kind] <= FEW:
                self.faults.append(fault)

    def warn(self, warning: str) -> None:
        if len(self.warnings) < 100 and warning not in self.warnings:
            self.warnings.append(warning)

    @property
    def fault_lines(self) -> list[str]:
        kinds: dict[object, list[Fault]] = {}
        for place, fault in enumerate(self.faults):
            kinds.setdefault(
                fault.kind if self.fault_kinds[fault.kind] > FEW else place, []
            ).append(fault)
        unlisted = self.fault_count - self.fault_kinds.total()
        return [
            *map(self._line, kinds.values()),
            *([f"…and {unlisted:,} more."] if unlisted else []),
        ]

    def _line(self, equal: list[Fault]) -> str:
        first, *others = equal
        if not others:
            return str(first)
        rows = ", ".join(str(fault.row) for fault in others)
        return (
            f"{first} The same goes for {self.fault_kinds[first.kind] - 1:,} more rows ({rows}…)."
            " Mend those cells, or say that the column holds something else or is to be ignored."
        )

    @property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns}
