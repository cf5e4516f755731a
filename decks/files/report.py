"""What reading a file gives: its cards or its faults, and how it was understood."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from decks.default_topics import DEFAULT_TOPICS
from decks.files.headers import Column
from decks.files.limits import MAX_FAULTS
from decks.files.tables import quoted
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
    # Other packs' words, and the heat that each was given, if any.
    heats: dict[str, Heat | None] = field(default_factory=dict)
    rows_without_card: int = 0
    rows_without_reward: int = 0

    def add_fault(self, fault: Fault) -> None:
        self.fault_count += 1
        if len(self.faults) < MAX_FAULTS:
            self.faults.append(fault)

    def warn(self, warning: str) -> None:
        if len(self.warnings) < 100 and warning not in self.warnings:
            self.warnings.append(warning)

    @property
    def fault_lines(self) -> list[str]:
        unlisted = self.fault_count - len(self.faults)
        return [*map(str, self.faults), *([f"…and {unlisted:,} more."] if unlisted else [])]

    @property
    def fields(self) -> set[str]:
        return {column.field for column in self.columns}
