"""Where a table's cards are: below which header, and in which columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from decks.files.headers import (
    IGNORE,
    SEARCHED_ROWS,
    Column,
    Overrides,
    field_label,
    fields_in,
    find_header,
    fold,
    is_kind,
    known_name,
    label_of,
    language_named,
    map_columns,
    translated,
    unknown_language,
)
from decks.files.heat import heat_in_name, is_level
from decks.files.levels import holds_cards, level_header, levels_among
from decks.files.report import Fault, Reading
from decks.files.tables import Cell, Origin, Row, Table, letter_of, quoted

NO_HEADER = Row(0, [])
RULE = re.compile(":?[-=]{3,}:?")
FIGURE = re.compile(r"[-+\d.,\s]+")
COST = re.compile(r"[-−–]? ?\d+(?:[.,]0+)?")
FLAG = re.compile("yes|no|true|false", re.IGNORECASE)
TOTALS = ("total", "totals", "sum", "grandtotal")
NO_TEXT = (
    "No column holds the cards' text. Head it text, challenge, dare, question, prompt or content,"
    " or say which column it is."
)


@dataclass
class Sheet:
    name: str
    rows: list[Row]
    # The columns that are read. Of JSON keys that name one field, the first filled one counts.
    columns: list[Column]
    # How many cells a row may fill, where more would mean a slip.
    width: int | None
    # In a workbook of several sheets, each is a set, unless a column says otherwise.
    set_name: str
    title: str
    origins: dict[int, Origin]

    def origin(self, row: Row, level: str = "") -> Origin:
        names, group = self.origins.get(row.number) or Origin((self.title,), self.set_name)
        if not level:
            return Origin(names, group)
        return Origin((*names, level), group or ("" if is_level(level) else level))

    @property
    def is_exported(self) -> bool:
        """Written by Hotseat, so that its words are to be taken exactly as they are."""
        return {column.label for column in self.columns} >= {"penalty_text", "reviewed", "pick"}

    def column(self, field: str) -> Column | None:
        return next((column for column in self.columns if column.field == field), None)


def lay_out(
    tables: list[Table], header_row: int | None, overrides: Overrides, reading: Reading
) -> list[Sheet]:
    found = [(table, _header(table, header_row, overrides)) for table in tables if table.rows]
    headed = [(table, header) for table, header in found if header]
    if not headed:
        headed = [(table, _likely_header(table, reading)) for table, _ in found]
    elif unheaded := [
        quoted(table.name) if table.name else f"at row {table.rows[0].number}"
        for table, header in found
        if not header
    ]:
        reading.warn(f"Ignored for want of a header row: sheet {', '.join(unheaded)}.")
    return [_sheet(table, header, len(headed) > 1, overrides, reading) for table, header in headed]


def _header(table: Table, number: int | None, overrides: Overrides) -> Row | None:
    if table.header or number is None:
        return table.header or find_header(table.rows, overrides) or level_header(table.rows)
    return next((row for row in table.rows if row.number == number), Row(number, []))


def _notice_levels(columns: list[Column], rows: list[Row], overrides: Overrides) -> None:
    """A column of cards for each level. One that stands between two levels is a level too."""
    free = [
        c
        for c in columns
        if c.field == "text" or (c.field == IGNORE and not _is_corrected(c, overrides))
    ]
    worded = [c for c in free if holds_cards(rows, c.index)]
    levels = levels_among(column.label for column in free)
    places = [column.index for column in worded if column.label in levels]
    others = (c for c in worded if c.field == "text" and c.label not in levels)
    if len(places) < 2 or any(not _is_corrected(column, overrides) for column in others):
        return
    for column in worded:
        if column.field == "text" or min(places) <= column.index <= max(places):
            column.field, column.level = "text", levels.get(column.label, column.label)


def _likely_header(table: Table, reading: Reading) -> Row:
    """With no known name in it, a lone column has no header, and a grid's is its first full row."""
    widest = max(table.rows[:SEARCHED_ROWS], key=lambda row: row.filled)
    if widest.filled == 1 and not fields_in(widest, {}):
        return NO_HEADER
    below = [row for row in table.rows[:SEARCHED_ROWS] if row.number > widest.number]
    for index, cell in enumerate(widest.cells):
        is_repeated = any(
            row.cell(index) == cell or (is_kind(cell) and is_kind(row.cell(index))) for row in below
        )
        if cell and (is_repeated or FIGURE.fullmatch(str(cell)) or len(str(cell).split()) > 3):
            reading.warn(f"The file seems to have no header, so row {widest.number} is a card.")
            return NO_HEADER
    reading.warn(
        f"Row {widest.number} was taken for the header. If it is a card, give 0 as the header row."
    )
    return widest


def _guess_text(columns: list[Column], rows: list[Row], reading: Reading) -> None:
    spaces = [sum(str(row.cell(c.index)).count(" ") for row in rows[:100]) for c in columns]
    if any(spaces):
        wordiest = columns[spaces.index(max(spaces))]
        wordiest.field = "text"
        reading.warn(f"The {wordiest} has the most words, so it was read as the challenge.")


def _notice_languages(columns: list[Column], rows: list[Row], overrides: Overrides) -> None:
    """“de” over sentences is German, but “Question id” over numbers is not Indonesian."""
    for column in (c for c in columns if not _is_corrected(c, overrides)):
        cells = [str(cell) for row in rows[:100] if (cell := row.cell(column.index))]
        if column.field == IGNORE and (code := language_named(column.label)):
            if any(" " in cell for cell in cells):
                column.field = f"text_{code}"
        elif column.field.endswith(("_id", "_no")) and all(
            re.fullmatch(r"\S*\d\S*", c[:80]) for c in cells
        ):
            column.field = IGNORE


def _notice_flags(columns: list[Column], rows: list[Row], overrides: Overrides) -> None:
    """“NSFW”, over yes and no, is the heat. So is an unheaded column of mild and spicy."""
    for column in (c for c in columns if c.field == IGNORE and not _is_corrected(c, overrides)):
        is_hot = column.example and heat_in_name(column.label) == "hot"
        cells = [row.cell(column.index) for row in rows]
        if (is_hot and _all_match(FLAG, cells)) or (not column.label and _are_heats(cells)):
            column.field = "heat"


def _are_heats(cells: Sequence[Cell]) -> bool:
    return all(is_level(word) and heat_in_name(word) for word in {*map(label_of, cells)} - {""})


def _sheet(
    table: Table, header: Row, several: bool, overrides: Overrides, reading: Reading
) -> Sheet:
    name = table.name if several else ""
    if any(row.number < header.number for row in table.rows[:1]):
        reading.warn(f"Row {header.number} is the header. What stands above it was ignored.")
    rows = table.rows if table.header else _body(table.rows, header, reading)
    columns = map_columns(table, header, rows, overrides)
    if [column.field for column in columns] == [IGNORE] and table.header is None:
        columns[0].field = "text"
    _notice_languages(columns, rows, overrides)
    if table.header is None:
        _notice_levels(columns, rows, overrides)
    _notice_flags(columns, rows, overrides)
    if not header.cells and not overrides and not any(c.field == "text" for c in columns):
        _guess_text(columns, rows, reading)
    _notice_forfeit_points(columns, rows, overrides, reading)
    _notice_numbering(columns, rows, overrides)
    width = len(header.cells) if table.delimited and header.cells else None
    for column in (c for c in columns if not _is_corrected(c, overrides)):
        if code := unknown_language(column.label):
            reason = f"{quoted(code)} is not a language code. Rename the column, or ignore it."
            reading.add_fault(Fault(reason, header.number or None, column, name))
    used = _settle(columns, name, reading)
    return Sheet(
        name,
        rows,
        used,
        width,
        set_name="" if table.header else name.strip(),
        title=table.name,
        origins=table.origins,
    )


def _notice_forfeit_points(
    columns: list[Column], rows: list[Row], overrides: Overrides, reading: Reading
) -> None:
    """People head both a forfeit's words and its cost “Forfeit”."""
    for column in columns:
        if known_name(column.label) != "forfeit" or _is_corrected(column, overrides):
            continue
        cells = [row.cell(column.index) for row in rows]
        if column.example and _all_match(COST, cells):
            column.field = "penalty"
            reading.warn(f"The {column} holds only numbers, so it was read as the forfeit cost.")


def _notice_numbering(columns: list[Column], rows: list[Row], overrides: Overrides) -> None:
    """Beside a column of words, “Card” or “Question #” only counts the cards."""
    texts = [column for column in columns if column.field == "text" and column.example]
    counting = [c for c in texts if _all_match(FIGURE, [row.cell(c.index) for row in rows])]
    for column in counting:
        if len(counting) < len(texts) and not _is_corrected(column, overrides):
            column.field = IGNORE


def _is_corrected(column: Column, overrides: Overrides) -> bool:
    return bool({fold(column.key), fold(letter_of(column.index))} & overrides.keys())


def _body(rows: list[Row], header: Row, reading: Reading) -> list[Row]:
    """The rows below the header, without its repeats, ruled lines and a closing row of totals."""
    body = [row for row in rows if row.number > header.number]
    if header.filled < 2:
        return body
    body = [row for row in body if row.cells != header.cells and not _all_match(RULE, row.cells)]
    if body and _is_total(body[-1]):
        reading.warn(f"Row {body.pop().number} was ignored as a row of totals.")
    return body


def _all_match(pattern: re.Pattern[str], cells: Sequence[Cell]) -> bool:
    return all(isinstance(cell, str) and pattern.fullmatch(cell) for cell in cells if cell)


def _is_total(row: Row) -> bool:
    first, *rest = (cell for cell in row.cells if cell)
    return bool(rest) and fold(str(first)) in TOTALS and _all_match(FIGURE, rest)


def is_truth_and_dare(one: Column, other: Column) -> bool:
    """Two lists side by side, where any other two columns of text describe one card."""
    return {known_name(c.label) for c in (one, other) if c.field == "text"} == {"truth", "dare"}


def are_separate_cards(one: Column, other: Column) -> bool:
    return bool(one.level and other.level) or is_truth_and_dare(one, other)


def _settle(columns: list[Column], sheet: str, reading: Reading) -> list[Column]:
    """Give each field to its best column, and say what became of the rest."""
    used: list[Column] = []
    for column in columns:
        rival = next((other for other in used if other.field == column.field), None)
        if column.field == IGNORE:
            reading.warn(f"The {column} was ignored.")
        elif rival and column.lettered and column.label and fold(rival.label) == fold(column.label):
            reading.add_fault(Fault(f"the {rival} has the same name.", None, column, sheet))
        elif rival and column.lettered and not are_separate_cards(rival, column):
            reading.warn(
                f"The {column} was ignored: the {rival} holds the {field_label(rival.field)}."
            )
            column.field = IGNORE
        else:
            used.append(column)
    known = {column.key for column in reading.columns}
    reading.columns += sorted((c for c in columns if c.key not in known), key=lambda c: c.index)
    if not any((translated(column.field) or (column.field,))[0] == "text" for column in used):
        reading.add_fault(Fault(NO_TEXT, sheet=sheet))
        return []
    return used
