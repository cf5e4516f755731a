import codecs

import pytest

from tests.decks.files.helpers import cards, faults, read, texts

ROWS = [
    ["text", "reward", "forfeit"],
    ['"Sing ""Für Élise"", loudly; then bow"', "11", "Pay 5 €"],
    ['"Two\nlines"', "4", "It’s over"],
]


def saved(delimiter=",", encoding="utf-8", ending="\n", before=""):
    text = before + "".join(delimiter.join(row) + "\n" for row in ROWS)
    return text.replace("\n", ending).encode(encoding)


@pytest.mark.parametrize("name", ["deck.csv", "DECK.TSV", "deck.txt", ""])
@pytest.mark.parametrize(
    "data",
    [
        saved(),
        saved(encoding="utf-8-sig"),
        saved(";", "cp1252", "\r\n"),
        saved("\t", "utf-16", "\r\n"),
        saved("\t", "utf-16-le"),
        saved("\t", "utf-16-be"),
        codecs.BOM_UTF16_BE + saved(",", "utf-16-be"),
        saved(encoding="utf-32"),
        saved(";", before="sep=;\n"),
        saved(";", "utf-8-sig", "\r\n", before="sep=;\n"),
        saved(ending="\r"),
        saved(", "),
        saved(before="Dares, and more dares\n\n,,\n"),
        saved(";", before="Questions;;\n"),
        saved() + b",,\n\n\x1a",
    ],
)
def test_one_deck_saved_in_any_way_gives_the_same_cards(data, name):
    assert [(c.text, c.reward, c.penalty_text) for c in cards(data, name)] == [
        ('Sing "Für Élise", loudly; then bow', 11, "Pay 5 €"),
        ("Two\nlines", 4, "It’s over"),
    ]


def test_a_guessed_encoding_is_announced_and_can_be_corrected():
    data = "text\nZaśpiewaj żółtą piosenkę".encode("cp1250")
    assert "Windows-1252" in read(data).warnings[0]
    assert texts(data, encoding="cp1250") == ["Zaśpiewaj żółtą piosenkę"]


def test_windows_text_that_happens_to_hold_a_utf8_pair_is_read():
    assert texts("text\nSag „Spaß“".encode("cp1252")) == ["Sag „Spaß“"]


def test_utf8_with_a_broken_line_is_never_misread_silently():
    data = "text\ncafé\n".encode() + b"caf\xe9\n"
    assert read(data).warnings[0].startswith("Read as ")
    assert faults(data, encoding="utf-8")[0].startswith("Line 3 is not valid utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0b", "punycode"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "not a known text encoding" in faults("text\nSing", encoding=encoding)[0]


@pytest.mark.parametrize("header", ["text\n", "Our dares\n\nDare\n", "Questions\ntext\n", ""])
def test_a_single_column_keeps_its_commas(header):
    assert texts(f'{header}Sing, loudly\nDance\n"Bow, twice"\n') == [
        "Sing, loudly",
        "Dance",
        "Bow, twice",
    ]


def test_an_unquoted_comma_is_a_fault_and_not_a_shortened_card():
    (fault,) = faults("reward,text\n3,Sing, loudly\n")
    assert fault.startswith("row 2, column C: it lies beyond the header")


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    assert faults('text,reward\nSing,3\n"Dance,4\nBow,5\n')[0].startswith("Row 3 ")


def test_spaces_after_a_quoted_cell_are_padding():
    assert texts('text , reward\n"Sing, loudly"  , 3\n') == ["Sing, loudly"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Sing, loudly", "Dance, slowly"],
        ['"Hello," she said', "-5 degrees: shiver"],
        ["Question, then answer yourself", "Sing"],
        ["Sing", "Hum", "Dare", "Dance"],
        ["[Whisper] your name", "{animal} bows"],
        ["Sing\u2028twice"],
    ],
)
def test_plain_lines_are_one_card_each(lines):
    assert texts("\n\n".join(lines), "deck.txt") == lines


def test_a_pasted_list_loses_its_numbers():
    assert texts("1. Sing\n2) Dance\n- Bow", "") == ["Sing", "Dance", "Bow"]


def test_a_pasted_list_loses_its_headings():
    assert texts("Truths:\n1. Who?\n\nDares:\n1. Finish this:", "") == ["Who?", "Finish this:"]


def test_a_header_that_is_repeated_further_down_is_no_card():
    assert texts("text,reward\nSing,3\ntext,reward\nDance,4") == ["Sing", "Dance"]


def test_a_table_copied_from_a_chat_is_read():
    assert texts("```\n| Dare | Points |\n|---|:---:|\n| Sing | 3 |\n```\n", "") == ["Sing"]


def test_totals_and_empty_rewards_do_not_pass_in_silence():
    reading = read("id,text,reward\n1,Sing,3\n2,Dance,n/a\n3,,\n,Total,3")
    assert [(card.text, card.reward) for _, card in reading.entries] == [("Sing", 3), ("Dance", 8)]
    for words in ("Row 5 was ignored", "Rows left out", "empty reward"):
        assert any(words in warning for warning in reading.warnings)


def test_a_header_word_far_down_a_list_is_a_card():
    assert texts("Sing\nHum\nBow\nDare\nDance") == ["Sing", "Hum", "Bow", "Dare", "Dance"]


def test_a_wordy_header_below_a_title_is_found():
    assert texts("Ideas\ntext,Who had this idea\nSing\nDance,Jo") == ["Sing", "Dance"]
