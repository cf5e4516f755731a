"""OpenDocument spreadsheets (ods) and old Excel workbooks (xls)."""

import datetime
import io
import re
import zipfile
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import xlrd
from defusedxml import ElementTree
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from decks.files import limits
from decks.files.formats import workbook
from decks.files.limits import Unreadable, require_at_most
from decks.files.tables import Cell, Table, filled_rows, quoted

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
ERROR = re.compile(r"#(?:[A-Z/0]+[!?]|N/A)|Err:\d+")


@dataclass
class Survey:
    """What calamine does not tell of a sheet. Rows and columns count from 1."""

    merged: list[workbook.Merge] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    # By row and column: errors, which it reads as empty, and percentages.
    shown: dict[tuple[int, int], Cell] = field(default_factory=dict)


def read(data: bytes) -> list[Table]:
    try:
        surveys = _survey_ods(data) if zipfile.is_zipfile(io.BytesIO(data)) else _survey_xls(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        require_at_most(limits.MAX_SHEETS, len(book.sheet_names), "sheets")
        return [
            _table(book, about, surveys.get(about.name, Survey())) for about in book.sheets_metadata
        ]
    except (Unreadable, KeyboardInterrupt, SystemExit):
        raise
    # The library reports some damage as a panic, which is no Exception.
    except BaseException as error:
        raise Unreadable("This is not an ods or xls workbook, or it is damaged.") from error


def _table(book: Any, about: Any, survey: Survey) -> Table:
    if about.visible != SheetVisibleEnum.Visible:
        return Table([], warnings=[f"The hidden sheet {quoted(about.name)} was ignored."])
    sheet = book.get_sheet_by_name(about.name)
    bottom, right = sheet.end or (0, 0)
    require_at_most(limits.MAX_CELLS, (bottom + 1) * (right + 1), "cells")
    lines = [[*map(_cell, line)] for line in sheet.to_python(skip_empty_area=False)]
    for (row, column), cell in survey.shown.items():
        lines += [[] for _ in range(row - len(lines))]
        line = lines[row - 1]
        line += [""] * (column - len(line))
        line[column - 1] = cell
    rows = filled_rows(lines)
    ranges = sheet.merged_cell_ranges or ()
    workbook.fill_merged(rows, survey.merged or [(a[1] + 1, a[0] + 1, b[0] + 1) for a, b in ranges])
    return Table(rows, about.name, warnings=workbook.hidden_rows(about.name, rows, survey.hidden))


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


def _survey_xls(data: bytes) -> dict[str, Survey]:
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    require_at_most(limits.MAX_SHEETS, book.nsheets, "sheets")
    percent = {key for key, each in book.format_map.items() if "%" in (each.format_str or "")}
    surveys, cells = {}, 0
    for sheet in map(book.sheet_by_index, range(book.nsheets)):
        hidden = [index + 1 for index, about in sheet.rowinfo_map.items() if about.hidden]
        survey = surveys[sheet.name] = Survey(hidden=hidden)
        cells += sum(map(sheet.row_len, range(sheet.nrows)))
        require_at_most(limits.MAX_CELLS, cells, "cells")
        for row, line in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(line, 1):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    survey.shown[row, column] = workbook.error(
                        xlrd.error_text_from_code[cell.value]
                    )
                elif (
                    cell.ctype == xlrd.XL_CELL_NUMBER
                    and book.xf_list[cell.xf_index].format_key in percent
                ):
                    survey.shown[row, column] = workbook.percentage(cell.value)
    return surveys


def _survey_ods(data: bytes) -> dict[str, Survey]:
    """It also checks the limits, since a cell can claim to repeat a billion times."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        workbook.check_archive(archive)
        content = archive.read("content.xml")
    require_at_most(limits.MAX_CELLS * 2, content.count(b"<"), "XML tags")
    surveys, cells = {}, 0
    for sheet in ElementTree.fromstring(content).iter(f"{TABLE}table"):
        survey, top, height, width = Survey(), 1, 0, 0
        for row in sheet.iter(f"{TABLE}table-row"):
            left, below = 1, top + _count(row, "rows-repeated")
            for cell in row:
                beside = left + _count(cell, "columns-repeated")
                if len(cell) or any(name.endswith(("value", "formula")) for name in cell.attrib):
                    height, width = below - 1, max(width, beside - 1)
                    require_at_most(limits.MAX_ROWS, height, "rows")
                    require_at_most(limits.MAX_COLUMNS, width, "columns")
                    require_at_most(limits.MAX_CELLS, cells + height * width, "cells")
                    if shown := _shown(cell):
                        places = product(range(top, below), range(left, beside))
                        survey.shown |= dict.fromkeys(places, shown)
                if (span := _count(cell, "rows-spanned")) > 1:
                    survey.merged.append((left, top, top + span - 1))
                left = beside
            if row.get(f"{TABLE}visibility", "visible") != "visible":
                survey.hidden += range(top, min(below, height + 1))
            top = below
        cells += height * width
        surveys[sheet.get(f"{TABLE}name", "")] = survey
    return surveys


def _shown(cell: Any) -> Cell:
    kind, has_formula = cell.get(f"{OFFICE}value-type"), cell.get(f"{TABLE}formula")
    text = "".join(cell.itertext()).strip()
    if has_formula and ERROR.fullmatch(text):
        return workbook.error(text)
    if has_formula and not kind and not len(cell):
        return workbook.FORMULA
    return text if kind in ("percentage", "float") and text.endswith("%") else ""


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get(f"{TABLE}number-{what}", 1)))
