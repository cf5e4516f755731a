"""CSV, TSV and plain lines."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from decks.files.formats import Record, as_table
from decks.files.headers import SEARCHED_ROWS, Overrides, fields_in, find_header, is_kind
from decks.files.heat import is_level
from decks.files.levels import level_header
from decks.files.limits import MAX_CELLS, Unreadable, require_at_most
from decks.files.tables import Origin, Row, Table, filled_rows

DELIMITERS = "\t;,|"
SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*\n', re.IGNORECASE)
# An apostrophe keeps a spreadsheet from running a cell. Text that already looks guarded gets one
# more, so that reading can always take exactly one away.
NEEDS_GUARD = re.compile(r"'*\s*[=+\-@＝＋－＠]")
LIST_MARKER = re.compile(r"(?:[-*•–]|\d{1,5}[.)])\s+(?=\S)")
SAMPLE_LENGTH = 200_000
NO_DELIMITER = "\uffff"


def read(text: str, overrides: Overrides, *, prefer_lines: bool) -> Table:
    if declared := SEPARATOR_LINE.match(text):
        return _table(text[declared.end() :], declared[1], first=2)
    samples = {delimiter: _sample(text, delimiter) for delimiter in DELIMITERS}
    headers = {
        delimiter: _header_size(rows, overrides, wary=prefer_lines and delimiter != "\t")
        for delimiter, rows in samples.items()
    }
    best = max(headers, key=headers.__getitem__)
    if headers[best][1] > 1:
        return _table(text, best)
    for delimiter in DELIMITERS:
        if level_header(samples[delimiter]):
            return _table(text, delimiter)
    if not headers[best][0]:
        for delimiter in "\t" if prefer_lines else DELIMITERS:
            if _is_grid(samples[delimiter]):
                return _table(text, delimiter)
    if not prefer_lines:
        with suppress(Unreadable):
            return _table(text, NO_DELIMITER)
    return _lines(text, overrides)


def write(records: Iterable[Record], delimiter: str = ",") -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter)
    columns, lines = as_table(records)
    writer.writerow(columns)
    writer.writerows(map(_guarded, line) for line in lines)
    # Without the BOM, Excel reads the file as Windows-1252.
    return out.getvalue().encode("utf-8-sig")


def _guarded(cell: str | int | None) -> str | int | None:
    return f"'{cell}" if isinstance(cell, str) and NEEDS_GUARD.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and NEEDS_GUARD.match(cell) else cell


def _records(text: str, delimiter: str, first: int) -> Iterator[list[str]]:
    number = first
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for record in reader:
            yield [_unguarded(cell) for cell in record]
            number += 1
    except csv.Error:
        raise Unreadable(
            f"Row {number} has a cell that is far too long, or a quotation mark that is not closed"
            ' at the end of its cell. Inside a quoted cell, write the mark twice ("").'
        ) from None


def _table(text: str, delimiter: str, first: int = 1) -> Table:
    require_at_most(MAX_CELLS, text.count(delimiter), "cells")
    unpadded = _without_padding(text, delimiter)
    return Table(filled_rows(_records(unpadded, delimiter, first), first), delimited=True)


def _without_padding(text: str, delimiter: str) -> str:
    """People align their columns with spaces, which `csv` refuses after a closing quote."""
    edge = re.escape(delimiter)
    if not re.search(rf'" ++(?![^{edge}\n])', text):
        return text
    return re.sub(rf'(?<![^{edge}\n]) *+("(?:[^"]++|"")*+") *', r"\1", text)


def _sample(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text[:SAMPLE_LENGTH]), delimiter=delimiter, skipinitialspace=True
    )
    rows: list[Row] = []
    with suppress(csv.Error):
        filled = (Row(0, cells) for cells in reader if any(map(str.strip, cells)))
        rows.extend(islice(filled, SEARCHED_ROWS))
    return rows


def _header_size(rows: list[Row], overrides: Overrides, *, wary: bool) -> tuple[int, int]:
    """How many fields the header names under this delimiter, and how many cells it has."""
    header = find_header(rows, overrides)
    if header is None:
        return 0, 0
    fields = len(fields_in(header, overrides))
    # Among plain lines, "Question, then answer it" is a card, not a header with one known column.
    is_card = wary and fields == 1 and not _is_grid(rows[rows.index(header) :])
    return (0, 0) if is_card else (fields, len(header.cells))


def _is_grid(rows: list[Row]) -> bool:
    widths = {len(row.cells) for row in rows}
    return len(rows) > 1 and len(widths) == 1 and widths != {1}


def _lines(text: str, overrides: Overrides) -> Table:
    rows = filled_rows([line] for line in io.StringIO(text))
    if rows and fields_in(rows[0], overrides) == {"text"}:
        del rows[0]
    table, origin = Table([], header=Row(0, ["text"])), Origin()
    for row in rows:
        if _is_heading(row):
            name = str(row.cells[0]).rstrip(":")
            origin = Origin((name,), "" if fields_in(row, {}) else name)
        else:
            table.rows.append(row)
            table.origins[row.number] = origin
    rows = table.rows
    if len(rows) > 1 and all(LIST_MARKER.match(str(row.cells[0])) for row in rows):
        table.rows = [Row(n, [LIST_MARKER.sub("", str(cells[0]), count=1)]) for n, cells in rows]
        table.warnings.append("The bullets or numbers before the lines were left out.")
    return table


def _is_heading(row: Row) -> bool:
    """Such as “Dares:” or “Spicy truths:”, halfway down a list."""
    line = str(row.cells[0])
    return line.endswith(":") and all(
        is_kind(w) or is_level(w) or w == "Level" for w in line.split()
    )
