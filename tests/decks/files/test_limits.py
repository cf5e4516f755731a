import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.cards import MAX_CARDS, as_runs
from decks.files import limits
from decks.files.report import Fault, Reading
from decks.services.planning import check_sets
from tests.decks.files.helpers import cards, faults, read, with_sheet_xml, workbook


def far_cell(reference):
    return workbook(["text"], ["Sing"], change=lambda book: book.active.__setitem__(reference, "x"))


BEYOND = {
    "20 MB": lambda: ("a.csv", b"x" * (limits.MAX_BYTES + 1)),
    "64 MB when unpacked": lambda: (
        "a.xlsx",
        with_sheet_xml(workbook(["text"]), b"$", lambda _: b" " * limits.MAX_UNPACKED_BYTES),
    ),
    "50,000 cards": lambda: ("a.txt", "Sing\n" * (MAX_CARDS + 1)),
    "2,000 sets": lambda: ("a.csv", "text,set\n" + "".join(f"a,{n}\n" for n in range(2001))),
    "100,000 rows": lambda: ("a.xlsx", far_cell("A1048576")),
    "200 columns": lambda: ("a.xlsx", far_cell("XFD1")),
    "50 sheets": lambda: ("a.xlsx", workbook(**{f"s{n}": [] for n in range(51)})),
    "2,000,000 cells": lambda: ("a.csv", "text,set\n" + "," * limits.MAX_CELLS),
    "16 levels of nesting": lambda: ("a.json", "[" * 1_000_000),
    "250,000 lists and objects": lambda: ("a.json", "[" + "{}," * 300_000 + "{}]"),
}


@pytest.mark.parametrize("limit", BEYOND)
def test_a_file_beyond_a_limit_is_refused_and_the_limit_is_named(limit):
    name, content = BEYOND[limit]()
    reading = read(content, name)
    assert reading.over_limit
    assert f" {limit}, which is the limit" in reading.fault_lines[0]


def test_a_workbook_of_too_many_cards_is_refused_before_it_is_parsed():
    unparsable_rows = b"<row><c><v></c></row>" * (MAX_CARDS + 100)
    data = with_sheet_xml(workbook(["text"]), b"</sheetData>", unparsable_rows)
    assert "more than 50,000 cards" in faults(data, "a.xlsx")[0]


def test_twenty_thousand_cards_and_ten_megabytes_are_within_the_limits():
    content = "text,forfeit\n" + "".join(f"{n:0300},Say {n:0226}\n" for n in range(20_000))
    assert len(content) > 10 * limits.MEGABYTE
    assert len(cards(content)) == 20_000


def test_brackets_inside_a_text_are_not_nesting():
    assert cards('["\\"' + "[" * 40 + '"]', "a.json")[0].text.count("[") == 40


def test_the_list_of_faults_is_bounded_and_counts_the_rest():
    reading = Reading()
    for number in range(limits.MAX_FAULTS + 5):
        reading.add_fault(Fault("it is wrong.", sheet=str(number)))
    assert reading.fault_lines[limits.MAX_FAULTS :] == ["…and 5 more."]


PIECES = [*",;\t\n\r\"'[]{}:/-\0 é1", "text", "heat", "hot", "points", "set", "tags", "timer", "\n"]


@settings(max_examples=400)
@given(
    st.binary(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["a.csv", "a.json", "a.txt", "a.xlsx", ""]),
    st.sampled_from(["", "text,heat,points,set,tags,timer\n"]),
)
def test_any_content_gives_either_faults_or_cards_that_can_be_stored(content, name, header):
    reading = read(header + content if isinstance(content, str) else content, name)
    assert bool(reading.entries) != bool(reading.faults)
    check_sets(as_runs(reading.entries))
