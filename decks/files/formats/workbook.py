"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import range_boundaries

from decks.cards import MAX_CARDS
from decks.files import limits
from decks.files.formats import Record, as_table
from decks.files.headers import SEARCHED_ROWS
from decks.files.limits import Unreadable, require_at_most
from decks.files.tables import BadCell, Cell, Row, Table, filled_rows, letter_of, quoted

# The format writes what XML cannot hold as _x000D_, and openpyxl leaves that to its callers.
ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
HIDDEN = re.compile(rb'<(?:\w+:)?row(?=[^<>]* hidden="(?:1|true)")[^<>]*? r="(\d{1,7})"')
# The column, top row and bottom row of merged cells, counted from 1.
Merge = tuple[int, int, int]
COLUMN_WIDTHS = {"text": 70, "penalty_text": 45, "topics": 30}

FORMULA = BadCell("its formula has no saved result. Open the file in a spreadsheet, and save it.")
DATE = BadCell("the spreadsheet made a date of it. Format the cell as text, and type it again.")


def read(data: bytes) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            _check_limits(archive)
            return _Reader(data, archive).tables()
    except Unreadable:
        raise
    # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
    except Exception as cause:
        raise Unreadable("This is not an xlsx workbook, or it is damaged.") from cause


def check_archive(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    require_at_most(limits.MAX_PARTS, len(members), "parts")
    unpacked = sum(member.file_size for member in members)
    limits.require_size(limits.MAX_UNPACKED_BYTES, unpacked, " when unpacked")


def _check_limits(archive: zipfile.ZipFile) -> None:
    """Counting tags takes a moment, where parsing them could take minutes."""
    check_archive(archive)
    for member in archive.infolist():
        content = archive.read(member)
        if member.filename == "xl/workbook.xml" and b"purl.oclc.org/ooxml" in content:
            raise Unreadable("This is a Strict Open XML workbook. Save it as an ordinary xlsx.")
        if b"sheetData" in content and member.filename.endswith(".xml"):
            require_at_most(limits.MAX_ROWS, content.count(b"<row "), "rows")
            require_at_most(limits.MAX_CELLS, content.count(b"<c "), "cells")
            require_at_most(MAX_CARDS, content.count(b"</c></row>") - SEARCHED_ROWS, "cards")
        elif not member.filename.startswith("xl/media/"):
            require_at_most(limits.MAX_TAGS, content.count(b"<"), "XML tags outside its sheets")


class _Reader:
    def __init__(self, data: bytes, archive: zipfile.ZipFile) -> None:
        self.data = data
        self.archive = archive
        self.cells_read = 0

    def tables(self) -> list[Table]:
        sheets = self._open(results=False).worksheets
        require_at_most(limits.MAX_SHEETS, len(sheets), "sheets")
        return [self._table(sheet) for sheet in sheets]

    @cached_property
    def _with_saved_results(self) -> Any:
        """openpyxl gives formulas or their results, and a missing result looks like no cell."""
        return self._open(results=True)

    def _open(self, *, results: bool) -> Any:
        source = io.BytesIO(self.data)
        return openpyxl.load_workbook(source, read_only=True, data_only=results, keep_links=False)

    def _table(self, sheet: Any) -> Table:
        if sheet.sheet_state != "visible":
            return Table([], warnings=[f"The hidden sheet {quoted(sheet.title)} was ignored."])
        rows = filled_rows([_cell(cell) for cell in line] for line in self._lines(sheet))
        if any(FORMULA in row.cells for row in rows):
            rows = _with_results(rows, self._lines(self._with_saved_results[sheet.title]))
        xml = self.archive.read(sheet._worksheet_path)
        edges = (range_boundaries(match[1].decode()) for match in MERGED.finditer(xml))
        fill_merged(rows, ((left or 0, top or 0, bottom or 0) for left, top, _, bottom in edges))
        hidden = map(int, HIDDEN.findall(xml))
        return Table(rows, sheet.title, warnings=hidden_rows(sheet.title, rows, hidden))

    def _lines(self, sheet: Any) -> Iterator[Any]:
        # Many programs declare a size that is too small, or far too large.
        sheet.reset_dimensions()
        for line in sheet.iter_rows():
            self.cells_read += len(line)
            require_at_most(limits.MAX_CELLS, self.cells_read, "cells")
            yield line


def _with_results(rows: list[Row], saved_lines: Iterable[Any]) -> list[Row]:
    written = dict(rows)
    return filled_rows(
        [
            _result(saved) if cell is FORMULA else cell
            for cell, saved in zip(written.get(number, ()), line, strict=False)
        ]
        for number, line in enumerate(saved_lines, 1)
    )


def _result(cell: Any) -> Cell:
    return FORMULA if cell.value is None and cell.data_type != "str" else _cell(cell)


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return FORMULA
    if cell.data_type == "e":
        return error(str(value))
    if isinstance(value, str):
        return ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return percentage(value) if "%" in cell.number_format else f"{value:.15g}"
    return DATE if isinstance(value, datetime.date) else clock(value, cell.number_format)


def error(shown: str) -> BadCell:
    return BadCell(f"it shows the error {quoted(shown)}.")


def percentage(value: float) -> str:
    return f"{value * 100:.12g}%"


def clock(value: datetime.time | datetime.timedelta, number_format: str) -> str:
    """As the cell shows it: whoever types 1:30 means 90 seconds, though Excel stores hours."""
    if isinstance(value, datetime.time):
        value = datetime.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    minutes, seconds = divmod(round(value.total_seconds()), 60)
    shown = f"{minutes // 60}:{minutes % 60:02}"
    return f"{shown}:{seconds:02}" if "s" in number_format.lower() else shown


def hidden_rows(sheet: str, rows: list[Row], hidden: Iterable[int]) -> list[str]:
    found = sorted({row.number for row in rows}.intersection(hidden))
    listed = ", ".join(map(str, found[:10])) + ("…" if len(found) > 10 else ".")
    return [f"{quoted(sheet)} has hidden rows, which were read too: {listed}"] if found else []


def fill_merged(rows: list[Row], merged: Iterable[Merge]) -> None:
    """A cell that is merged down over several rows is read in each of them."""
    places = {row.number: place for place, row in enumerate(rows)}
    filled = 0
    for left, top, bottom in merged:
        if top not in places or not (value := rows[places[top]].cell(left - 1)):
            continue
        filled += max(0, bottom - top)
        require_at_most(limits.MAX_ROWS, filled, "merged cells")
        for number in filter(places.__contains__, range(top + 1, bottom + 1)):
            row = rows[places[number]]
            cells = [*map(row.cell, range(left - 1)), value, *row.cells[left:]]
            rows[places[number]] = Row(number, cells)


def write(records: Iterable[Record]) -> bytes:
    columns, lines = as_table(records)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Cards")
    sheet.freeze_panes = "A2"
    for index, column in enumerate(columns):
        sheet.column_dimensions[letter_of(index)].width = COLUMN_WIDTHS.get(
            column, 45 if "text" in column else 10
        )
    header = [WriteOnlyCell(sheet, column) for column in columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    wrapped = Alignment(wrap_text=True, vertical="top")
    for line in lines:
        sheet.append([_written(sheet, value, wrapped) for value in line])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _written(sheet: Any, value: str | int | None, wrapped: Alignment) -> object:
    if not isinstance(value, str) or not value:
        return value if value != "" else None
    cell = WriteOnlyCell(sheet, LOOKS_ESCAPED.sub("_x005F_", value))
    # openpyxl would make a formula of "=1+1", and an error of "#REF!".
    cell.data_type = "s"
    if value[0] in "=+-@'":
        cell.quotePrefix = True
    if len(value) > 30:
        cell.alignment = wrapped
    return cell
