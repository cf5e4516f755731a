"""Tables with a column of cards for each level: Mild, Medium and Spicy, side by side."""

import re
from collections.abc import Iterable, Sequence

from decks.files.headers import SEARCHED_ROWS, is_kind, label_of
from decks.files.heat import heats_of_names, is_level
from decks.files.tables import Row

# A figure, a tick or a yes.
MARK = re.compile(r"[-+\d.,\s]+|yes|no|true|false|.", re.IGNORECASE)


def level_header(rows: Sequence[Row]) -> Row | None:
    """The first row of a grid, if it names several levels with cards below them."""
    grid = [row for row in rows[:SEARCHED_ROWS] if row.filled > 1]
    if not grid:
        return None
    header, below = grid[0], rows[rows.index(grid[0]) + 1 : SEARCHED_ROWS]
    labels = [*map(label_of, header.cells)]
    levels = levels_among(labels)
    filled = [i for i, label in enumerate(labels) if label in levels and holds_cards(below, i)]
    return header if len(filled) > 1 else None


def levels_among(labels: Iterable[str]) -> dict[str, str]:
    """The labels that name a level, each with a name that gives its heat."""
    names = {
        label: f"Level {label}" if label.isdigit() else label
        for label in labels
        if is_level(label) or _is_level_and_kind(label)
    }
    heats = heats_of_names(names.values())
    return {label: name for label, name in names.items() if heats[name]}


def _is_level_and_kind(label: str) -> bool:
    """“Mild dares” and “Level 2 (spicy)” are headers, and “Act wild” is a card."""
    words = re.findall(r"[^\W_]+", label.lower())
    return len(words) > 1 and all(is_level(w) or is_kind(w) or w == "level" for w in words)


def holds_cards(rows: Iterable[Row], index: int) -> bool:
    labels = (label_of(row.cell(index)) for row in rows)
    return any(label and not (MARK.fullmatch(label) or is_level(label)) for label in labels)
