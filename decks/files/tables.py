"""The shape that every format is read into, before any cell is given a meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from decks.files.limits import MAX_COLUMNS, MAX_ROWS, require_at_most
from decks.titles import Titles


class BadCell(NamedTuple):
    """A cell with no usable value. It is a fault only if its column is imported."""

    reason: str


Cell = str | list[str] | BadCell


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]

    def cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell)


class Origin(NamedTuple):
    """The headings or keys above a card, outermost first."""

    names: tuple[str, ...] = ()
    # The set that they suggest, if any.
    group: str = ""


@dataclass
class Table:
    rows: list[Row]
    name: str = ""
    # Known beforehand in JSON and plain lines; looked for among the rows otherwise.
    header: Row | None = None
    # In delimited text, a row that is longer than the header has been split in the wrong place.
    delimited: bool = False
    warnings: list[str] = field(default_factory=list)
    # By row number.
    origins: dict[int, Origin] = field(default_factory=dict)
    # The deck's title, description and set names, by language.
    titles: dict[str, Titles] = field(default_factory=dict)


def filled_rows(lines: Iterable[Sequence[Cell]], first: int = 1) -> list[Row]:
    """Number the rows as a spreadsheet does, trim their cells, and leave out the empty ones."""
    rows = []
    for number, line in enumerate(lines, first):
        require_at_most(MAX_ROWS, number, "rows")
        cells = [trim(cell) if isinstance(cell, str) else cell for cell in line]
        while len(cells) > MAX_COLUMNS and not cells[-1]:
            cells.pop()
        require_at_most(MAX_COLUMNS, len(cells), "columns")
        if any(cells):
            rows.append(Row(number, cells))
    return rows


def trim(text: str) -> str:
    return text.strip().strip("\ufeff\u200b").strip()


def letter_of(index: int) -> str:
    before, last = divmod(index, 26)
    return (letter_of(before - 1) if before else "") + ascii_uppercase[last]


def quoted(value: str) -> str:
    """A value from the file, short and printable enough for a message."""
    shown = "".join(char if char.isprintable() else " " for char in value[:40])
    return f'"{shown}{"…" if len(value) > 40 else ""}"'
