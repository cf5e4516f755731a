import io
import re
import zipfile

import openpyxl

from decks.files.reading import read_deck
from decks.files.report import Options


def read(content, name="deck.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_deck(data, name, Options(**options))


def cards(content, name="deck.csv", **options):
    reading = read(content, name, **options)
    assert reading.fault_lines == []
    return [card for _, card in reading.entries]


def texts(content, name="deck.csv", **options):
    return [card.text for card in cards(content, name, **options)]


def faults(content, name="deck.csv", **options):
    reading = read(content, name, **options)
    assert reading.entries == []
    return reading.fault_lines


def workbook(*rows, change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, lines in (sheets or {"Ideas": rows}).items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    if change:
        change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_sheet_xml(data, pattern, replacement):
    """The workbook as another program would have written its first sheet."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            content = old.read(name)
            if name.endswith("sheet1.xml"):
                content, found = re.subn(pattern, replacement, content, count=1)
                assert found
            new.writestr(name, content)
    return out.getvalue()


def messy_workbook():
    """A title, blank rows and columns, synonyms, numbers as text, text as a number, a formula."""
    data = workbook(
        [None, "Hen night ideas"],
        [],
        [None, " DARE ", "Points", None, "Level", "Forfeit", "Clothing", "Timer", "Whose idea"],
        [None, "Sing like a lovesick pirate", "+11/−6", None, "Mild", "Wink", None, "1 min", "Jo"],
        [],
        [None, 1999, "3,0", None, "mild", None, "Shirt off", 45.0, "Al"],
        [None, "Flirt with a lampshade", "=7+7", None, "Cheeky", "Sigh", "underwear", None, "Jo"],
    )
    return with_sheet_xml(data, rb"<f>7\+7</f><v ?/?>(</v>)?", b"<f>7+7</f><v>14</v>")
