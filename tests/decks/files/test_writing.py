import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.cards import make_card, placed
from decks.files.report import Entry
from decks.files.values import normal_text
from decks.files.writing import FORMATS, write_deck
from decks.starter import starter_sets
from tests.decks.files.helpers import read

RISKY = ["=1+1", "+11/-6", "-5 degrees", "@everyone", '=HYPERLINK("x")', "'=1", "''+1", "＝1"]
AWKWARD = ["'Tis true", "a\nb\n\nc", 'a,"b";c\td', "007", "#REF!", "TRUE", "-", "_x000D_", "text"]
MARKUP = ["<b>Sing</b> &amp; bow", "</t></is><f>1+1</f>", "]]><!-- &#60;", '"}]}<script>']


def entries_of(texts):
    return [Entry(text[:60], make_card(text=text, penalty_text=text)) for text in texts]


def again(entries, ending):
    return read(write_deck(entries, ending), f"deck.{ending}").entries


@pytest.mark.parametrize("ending", FORMATS)
def test_an_export_imports_back_unchanged(ending):
    entries = [
        *(Entry(*pair) for pair in placed(starter_sets())),
        *entries_of([*RISKY, *AWKWARD, *MARKUP, "🌶️ Žluťoučký 猫", "_x0041_x0042_", '"a" , "b" ;']),
        Entry("cold-1", make_card(text="Safe", reviewed=True)),
        Entry("cold-1", make_card(text="Unknown", reviewed=False)),
        Entry("cold-1", make_card(text="Partly known", topics=("touch",), reviewed=False)),
        Entry("cold-1", make_card(text="Own tag", topics=("ice-cream",), reviewed=True)),
        Entry("hot in name", make_card(text="Free", reward=0, pick="random", seconds=3600)),
        Entry("cold-1", make_card(text="Safe", reviewed=True)),
    ]
    assert again(entries, ending) == entries


@pytest.mark.parametrize("ending", FORMATS)
@settings(max_examples=25)
@given(st.lists(st.text("=+-@'\",;\t\n _xé1", min_size=1, max_size=8), min_size=1))
def test_any_text_imports_back_unchanged(ending, texts):
    entries = entries_of(normal_text(text).strip() or "x" for text in texts)
    assert again(entries, ending) == entries


def test_a_csv_export_is_inert_in_a_spreadsheet():
    rows = csv.reader(io.StringIO(write_deck(entries_of(RISKY), "csv").decode("utf-8-sig")))
    assert [row[2] for row in rows][1:] == [f"'{text}" for text in RISKY]


def test_a_workbook_export_holds_text_and_no_formula():
    sheet = openpyxl.load_workbook(
        io.BytesIO(write_deck(entries_of(RISKY + MARKUP), "xlsx"))
    ).active
    assert [cell.value for cell in sheet["C"]][1:] == RISKY + MARKUP
    assert {cell.data_type for column in "ACD" for cell in sheet[column]} == {"s"}
