"""OpenDocument spreadsheets (ods) and old Excel workbooks (xls)."""

import datetime
import io
import zipfile
from typing import Any

from defusedxml import ElementTree
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from decks.files import limits
from decks.files.formats import workbook
from decks.files.limits import Unreadable, require_at_most
from decks.files.tables import Cell, Table, filled_rows, quoted

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read(data: bytes) -> list[Table]:
    try:
        layouts = _survey(data) if zipfile.is_zipfile(io.BytesIO(data)) else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        require_at_most(limits.MAX_SHEETS, len(book.sheet_names), "sheets")
        return [
            _table(book, about, *layouts.get(about.name, ([], [])))
            for about in book.sheets_metadata
        ]
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    # The library reports some damage as a panic, which is no Exception.
    except BaseException as error:
        raise Unreadable("This is not an ods or xls workbook, or it is damaged.") from error


def _table(book: Any, about: Any, merged: list[workbook.Merge], hidden: list[int]) -> Table:
    if about.visible != SheetVisibleEnum.Visible:
        return Table([], warnings=[f"The hidden sheet {quoted(about.name)} was ignored."])
    sheet = book.get_sheet_by_name(about.name)
    bottom, right = sheet.end or (0, 0)
    require_at_most(limits.MAX_CELLS, (bottom + 1) * (right + 1), "cells")
    rows = filled_rows([*map(_cell, line)] for line in sheet.to_python(skip_empty_area=False))
    ranges = sheet.merged_cell_ranges or ()
    workbook.fill_merged(rows, merged or [(a[1] + 1, a[0] + 1, b[0] + 1) for a, b in ranges])
    return Table(rows, about.name, warnings=workbook.hidden_rows(about.name, rows, hidden))


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return f"{value:.15g}"
    if isinstance(value, datetime.time | datetime.timedelta):
        # No timer runs for more than an hour, so 1:30:00 was typed as 1:30.
        shown = workbook.clock(value, "s")
        return shown if shown.startswith("0:") else shown.removesuffix(":00")
    return workbook.DATE if isinstance(value, datetime.date) else str(value)


def _survey(data: bytes) -> dict[str, tuple[list[workbook.Merge], list[int]]]:
    """Each sheet's merged cells and hidden rows. A cell can claim to repeat a billion times."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        workbook.check_archive(archive)
        content = archive.read("content.xml")
    require_at_most(limits.MAX_CELLS * 2, content.count(b"<"), "XML tags")
    layouts, cells = {}, 0
    for sheet in ElementTree.fromstring(content).iter(f"{TABLE}table"):
        merged, hidden, top, height, width = [], [], 1, 0, 0
        for row in sheet.iter(f"{TABLE}table-row"):
            left, below = 1, top + _count(row, "rows-repeated")
            for cell in row:
                beside = left + _count(cell, "columns-repeated")
                if len(cell) or any(name.endswith("value") for name in cell.attrib):
                    height, width = below - 1, max(width, beside - 1)
                    require_at_most(limits.MAX_ROWS, height, "rows")
                    require_at_most(limits.MAX_COLUMNS, width, "columns")
                if (span := _count(cell, "rows-spanned")) > 1:
                    merged.append((left, top, top + span - 1))
                left = beside
            if row.get(f"{TABLE}visibility", "visible") != "visible":
                hidden.append(top)
            top = below
        cells += height * width
        require_at_most(limits.MAX_CELLS, cells, "cells")
        layouts[sheet.get(f"{TABLE}name", "")] = (merged, hidden)
    return layouts


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{what}", 1)))
