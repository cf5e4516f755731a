"""Files in the shapes that other people's packs have."""

import io
import json
import zipfile

import pytest
import xlwt
from msgspec.structs import replace

from decks.cards import make_card
from decks.files.report import Entry
from decks.files.writing import FORMATS, write_deck
from tests.decks.files.helpers import cards, faults, read, texts, workbook

LEVELS = [("cold-1", "cold", "Purr"), ("hot-1", "hot", "Roar")]
GROUPS = [("Porch", "cold", "Purr"), ("Spicy attic", "hot", "Roar")]


def ods(rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Ideas">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def ods_row(*cells, attributes=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    return f"<table:table-row {attributes}>{''.join(map(cell.format, cells))}</table:table-row>"


@pytest.mark.parametrize(
    ("name", "content", "wanted"),
    [
        ("a.json", {"easy": {"truths": ["Purr"]}, "hard": {"dares": ["Roar"]}}, LEVELS),
        ("a.json", [{"level": 1, "cards": ["Purr"]}, {"level": 3, "cards": ["Roar"]}], LEVELS),
        ("a.json", {"q1": {"text": "Purr"}, "q2": {"text": "Roar", "nsfw": True}}, LEVELS),
        ("a.json", {"authors": ["Jo"], "Porch": ["Purr"], "Spicy attic": ["Roar"]}, GROUPS),
        (
            "a.json",
            {
                "description": "For cats",
                "categories": [
                    {"name": "Porch", "description": "Calm", "items": [{"body": "Purr"}]},
                    {"name": "Spicy attic", "questions": ["Roar"]},
                ],
            },
            GROUPS,
        ),
        ("", "dares:\n  - dare: Purr\n    severity: 1\n  - dare: Roar\n    severity: 2", LEVELS),
        ("a.csv", "Mild,Spicy\nPurr,Roar", LEVELS),
        ("a.csv", "Cats\n\nLevel 1;Level 3;Points\nPurr;;2\n;Roar;9", LEVELS),
        ("a.md", "| 1 | 2 |\n|---|---|\n| Purr | Roar |", LEVELS),
        (
            "a.csv",
            "Dare (mild),Hot dares\nPurr,Roar",
            [("Dare (mild)", "cold", "Purr"), ("Hot dares", "hot", "Roar")],
        ),
        (
            "a.csv",
            "mild,Purr a bit,3\nhot,Roar a lot,4",
            [("cold-1", "cold", "Purr a bit"), ("hot-1", "hot", "Roar a lot")],
        ),
        (
            "a.json",
            [{"nsfw": False, "dares": ["Purr"]}, {"nsfw": True, "dares": [{"id": 1, "q": "Roar"}]}],
            LEVELS,
        ),
        ("a.yml", "Porch: [Purr]\nSpicy attic:\n- Roar", GROUPS),
        ("a.md", "# Cats\nHi\n## Porch\n1. *Purr*\n## Spicy attic\n- Roar\n## Rules\n- No", GROUPS),
        ("", "# Cats\n\n| Dare | Level |\n|-|-|\n| Purr | mild |\n| Roar | wild |", LEVELS),
        ("", "const dares = [\n{text: 'Purr', level: 1},\n{text: 'Roar', level: 2},\n];", LEVELS),
        ("a.json", [["text", "level"], ["Purr", 1], ["Roar", 2]], LEVELS),
        ("a.json", [{"value": "Purr"}, {"value": "Roar", "level": {"name": "hard"}}], LEVELS),
        ("a.csv", "question,maxrating\nPurr,12\nRoar,18", LEVELS),
        ("a.xlsx", workbook(Porch=[["Purr"]], **{"Spicy attic": [["Roar"]]}), GROUPS),
        ("", ods(ods_row("Dare", "Heat") + ods_row("Purr") + ods_row("Roar", "hot")), LEVELS),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 8 else "",
)
def test_a_pack_gives_its_sets_heats_and_cards(name, content, wanted):
    reading = read(content if isinstance(content, str | bytes) else json.dumps(content), name)
    assert reading.fault_lines == []
    assert [(name, card.heat, card.text) for name, card in reading.entries] == wanted


@pytest.mark.parametrize(
    "content",
    ["\"Purr, twice\",\n'Don\\'t roar',", 'dares = [\n "Purr, twice", // new\n "Don\'t roar"\n];'],
)
def test_lines_of_source_code_lose_their_quotes_and_commas(content):
    assert texts(content, "") == ["Purr, twice", "Don't roar"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.yaml", "a: &x [Purr]\nb: *x", "Line 2 uses an alias"),
        ("a.yaml", "[" * 50, "levels of nesting"),
        ("a.yaml", "- 'Purr", "not valid YAML"),
        ("a.json", '[{"text": "Purr", "translations": {"zz": "Brr"}}]', "not a language code"),
        ("a.ods", ods(ods_row("x", attributes='table:number-rows-repeated="999999999"')), "rows"),
    ],
    ids=range(5),
)
def test_bad_files_are_refused(name, content, words):
    assert words in faults(content, name)[0]


def test_the_decks_language_is_the_text_and_the_others_are_translations():
    (card,) = cards('[{"text": {"de": "Schnurre", "it": "Fai le fusa"}}]', "", language="it")
    assert card.text == "Fai le fusa"
    assert card.translations == {"de": {"text": "Schnurre", "penalty_text": ""}}


@pytest.mark.parametrize("ending", FORMATS)
def test_translations_braces_and_capitals_in_topics_survive_an_export(ending):
    card = make_card(text="Greet {player}", topics=("Feet",), reviewed=True)
    words = {"text": "Saluta {player}", "penalty_text": "Inchinati"}
    both = [card, replace(card, translations={"it": words, "pt-br": words, "id": words})]
    assert cards(write_deck([Entry("a", each) for each in both], ending), f"a.{ending}") == both


def test_placeholders_become_ours_and_can_be_mapped():
    content = "[Player 1], wink at {{other}}\nBow to %s\nName a {colour}"
    assert [(card.text, card.partner) for card in cards(content, "")] == [
        ("{drawer}, wink at {partner}", "either"),
        ("Bow to {partner}", "either"),
        ("Name a {colour}", "none"),
    ]
    assert texts(content, "", placeholders={"%s": "drawer"})[1] == "Bow to {drawer}"


def test_a_pack_without_heat_says_so_and_a_set_can_be_given_one():
    assert any("gives no heat" in warning for warning in read("Purr", "").warnings)
    (entry,) = read("Purr", "", set_heats={"cold-1": "hot"}).entries
    assert (entry.set, entry.card.heat, entry.card.reward) == ("hot-1", "hot", 16)


def test_only_our_own_header_vouches_for_topics():
    assert not cards("text,tags\nPurr,roleplay")[0].reviewed
    assert cards("text,topics\nPurr,roleplay")[0].reviewed


@pytest.mark.parametrize("first", [(1, 2), ("dare", "truth")])
def test_a_first_row_that_is_a_card_is_kept(first):
    data = workbook([first[0], "Purr"], [first[1], "Roar"])
    assert texts(data, "a.xlsx", columns={"B": "text"}) == ["Purr", "Roar"]


def test_hidden_rows_are_named():
    def hide(book):
        book.active.row_dimensions[2].hidden = True

    assert "read too: 2." in read(workbook(["text"], ["Purr"], change=hide), "a.xlsx").warnings[0]


def test_the_studios_own_labels_are_read():
    (card,) = cards("Challenge,Partner,Picked by,Forfeit cost\nPurr,Any partner,Chance,1")
    assert (card.partner, card.pick, card.penalty) == ("either", "random", 1)


def test_a_hundred_equal_faults_are_one_message():
    (line,) = faults("text,points\n" + "".join(f"Purr,x{n}\n" for n in range(100)))
    assert "99 more rows" in line


def test_lists_by_language_are_paired():
    (card,) = cards('{"it": {"hard": ["Ruggisci"]}, "en": {"hard": ["Roar"]}}', "")
    assert (card.text, card.heat, card.translations["it"]["text"]) == ("Roar", "hot", "Ruggisci")
    assert "differ in length" in faults('{"it": [], "en": ["Roar"]}', "")[0]


def test_a_strict_workbook_is_named():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("xl/workbook.xml", '<workbook xmlns="http://purl.oclc.org/ooxml/x"/>')
    assert "Strict Open XML" in faults(out.getvalue(), "a.xlsx")[0]


def test_columns_by_level_are_read_alike_when_the_preview_sends_them_back():
    table = "Mild,Flirty,Spicy,Notes\nPurr,Wink,Roar,Ask Jo"
    chosen = dict.fromkeys(("Mild", "Flirty", "Spicy"), "text") | {"Notes": "ignore"}
    for columns in ({}, chosen):
        placed = [(name, card.text) for name, card in read(table, columns=columns).entries]
        assert placed == [("cold-1", "Purr"), ("Flirty", "Wink"), ("hot-1", "Roar")]
    assert texts(table, columns={"Flirty": "ignore"}) == ["Purr", "Roar"]


def test_a_set_is_found_by_the_name_that_the_studio_shows():
    reading = read("text,set\nRoar,Hot 2", known_sets={"hot-2": "hot"})
    assert [name for name, _ in reading.entries] == ["hot-2"]


def xls(*, is_broken):
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Ideas")
    for row, text in enumerate(("text", "Purr", "Purr")):
        sheet.write(row, 0, text)
        sheet.row(row).hidden = bool(row)
    sheet.write(3, 0, 0.5, xlwt.easyxf(num_format_str="0%"))
    if is_broken:
        sheet.row(4).set_cell_error(0, "#DIV/0!")
    book.save(out)
    return out.getvalue()


def same_as_ods(*, is_broken):
    hidden = 'table:visibility="collapse" table:number-rows-repeated="2"'
    cell = "<table:table-cell {}><text:p>{}</text:p></table:table-cell>"
    row = f"<table:table-row>{cell}</table:table-row>"
    half = row.format('office:value-type="percentage" office:value="0.5"', "50%")
    error = row.format(
        'table:formula="of:=1/0" office:value-type="string" office:string-value=""', "#DIV/0!"
    )
    return ods(ods_row("text") + ods_row("Purr", attributes=hidden) + half + error * is_broken)


@pytest.mark.parametrize(("name", "make"), [("a.xls", xls), ("a.ods", same_as_ods)])
def test_other_workbooks_name_hidden_rows_and_errors_and_keep_percentages(name, make):
    reading = read(make(is_broken=False), name)
    assert [card.text for _, card in reading.entries] == ["Purr", "Purr", "50%"]
    assert '"Ideas" has hidden rows, which were read too: 2, 3.' in reading.warnings
    assert faults(make(is_broken=True), name)[0].startswith(
        'row 5, column "text" (A): it shows the error'
    )
