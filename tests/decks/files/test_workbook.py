import datetime

import pytest

from tests.decks.files.helpers import (
    cards,
    faults,
    messy_workbook,
    read,
    texts,
    with_sheet_xml,
    workbook,
)

NAME = "deck.xlsx"


def test_a_messy_workbook_is_read_as_a_person_would_read_it():
    found = cards(messy_workbook(), NAME)
    assert [(c.text, c.heat, c.reward, c.refusal, c.clothes, c.seconds) for c in found] == [
        ("Sing like a lovesick pirate", "cold", 11, 6, 0, 60),
        ("1999", "cold", 3, 2, 1, 45),
        ("Flirt with a lampshade", "hot", 14, 14, 2, None),
    ]


@pytest.mark.parametrize(
    ("value", "reason"),
    [("=1+1", "no saved result"), ("#REF!", "the error"), (datetime.date(2026, 6, 11), "a date")],
)
def test_a_cell_without_a_usable_value_is_a_fault_only_where_it_is_read(value, reason):
    (fault,) = faults(workbook(["text", "points"], [], ["Sing", value]), NAME)
    assert fault.startswith('row 3, column "points" (B)')
    assert reason in fault
    assert texts(workbook(["text", "notes"], ["Sing", value]), NAME) == ["Sing"]


def test_a_formula_that_gave_an_empty_text_is_an_empty_cell():
    data = workbook(["text", "points"], ["Sing", '=""'])
    assert cards(with_sheet_xml(data, b'r="B2"', b'r="B2" t="str"'), NAME)[0].reward == 8


@pytest.mark.parametrize(
    ("value", "shown_as"), [(datetime.time(1, 30), "h:mm"), (datetime.time(0, 1, 30), "mm:ss")]
)
def test_a_timer_is_read_as_the_cell_shows_it(value, shown_as):
    def change(book):
        book.active["B2"].number_format = shown_as

    assert cards(workbook(["text", "timer"], ["Sing", value], change=change), NAME)[0].seconds == 90


def test_a_merged_cell_counts_for_each_of_its_rows():
    rows = [["heat", "text"], ["hot", "Sing"], [None, "Dance"], [None, "Bow"]]
    data = workbook(*rows, change=lambda book: book.active.merge_cells("A2:A3"))
    assert [card.heat for card in cards(data, NAME)] == ["hot", "hot", "cold"]


def test_each_sheet_is_a_set_and_notes_and_hidden_sheets_are_left_out():
    data = workbook(
        Notes=[["Buy crisps"]],
        Warmup=[["Dare"], ["Sing"]],
        Hot=[["Points", "Dare"], [20, "Dance"]],
        Old=[["Dare"], ["Bow"]],
        change=lambda book: setattr(book["Old"], "sheet_state", "hidden"),
    )
    reading = read(data, NAME)
    assert [(name, c.text, c.heat) for name, c in reading.entries] == [
        ("Warmup", "Sing", "cold"),
        ("Hot", "Dance", "hot"),
    ]
    assert '"Old"' in reading.warnings[0]
    assert '"Notes"' in reading.warnings[1]


def test_a_fault_names_its_sheet_when_there_are_several():
    data = workbook(One=[["text"], ["Sing"]], Two=[["text", "points"], ["Dance", "x"]])
    assert faults(data, NAME)[0].startswith('"Two", row 2, column "points" (B)')


@pytest.mark.parametrize("size", [b"A1", b"A1:XFD1048576"])
def test_a_wrongly_declared_size_is_not_believed(size):
    data = with_sheet_xml(workbook(["text"], ["Sing"], ["Dance"]), b"A1:A3", size)
    assert texts(data, NAME) == ["Sing", "Dance"]


def test_a_damaged_workbook_is_refused():
    sound = workbook(["text"], ["Sing"])
    entity = b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'
    for data in (
        b"text\nSing",
        sound[:-300],
        with_sheet_xml(sound, b"</sheetData>", b""),
        with_sheet_xml(sound, b"<worksheet", entity),
    ):
        assert faults(data, NAME) == ["This is not an xlsx workbook, or it is damaged."]


def test_a_damaged_old_workbook_is_refused():
    assert "it is damaged" in faults(b"\xd0\xcf\x11\xe0\xa1\xb1", "deck.csv")[0]
