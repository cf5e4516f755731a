import io
from collections import Counter

import pytest
from pypdf import PdfReader
from reportlab.lib.units import mm

from decks.cards import make_card
from decks.printing import faces, fonts, typesetting
from decks.printing.services import font_warning, print_deck
from decks.printing.sheets import Job, make_pdf
from decks.starter import starter_sets
from games.content import CardSet

ACCENTS = "Zażółć gęślą jaźń, příliš žluťoučký kůň, őű, șț, ğış, Việt, Привет, Γειά"


def one_card(text, **fields):
    return [CardSet("cold-1", (make_card(text=text, **fields),))]


def pages_of(sets, **options):
    return PdfReader(io.BytesIO(make_pdf(Job("Party", sets, **options)))).pages


def pieces_of(page):
    """Each piece of text, with its card's column and row and its place on that card."""
    found = []
    left = (page.mediabox.width - 3 * faces.WIDTH) / 2
    bottom = (page.mediabox.height - 3 * faces.HEIGHT) / 2

    def visit(text, matrix, text_matrix, font, size):
        if text.strip():
            column = round((matrix[4] - left) / faces.WIDTH, 2)
            row = round((matrix[5] - bottom) / faces.HEIGHT, 2)
            found.append((text.strip(), (column, row), text_matrix[4:], size))

    page.extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_every_back_lies_behind_its_own_front(paper, size):
    sets = [
        CardSet(f"set{n}", (make_card(text=f"front{n}", heat=heat),))
        for n, heat in enumerate(["cold", "hot"])
    ]
    fronts, backs, *_ = pages_of(sets, paper=paper)
    assert (round(fronts.mediabox.width / mm), round(fronts.mediabox.height / mm)) == size
    behind = {}
    for text, (column, row), *_ in pieces_of(backs):
        behind.setdefault((2 - column, row), set()).add(text)
    names = {"set0", "set1", "Team A", "Team B"}
    assert [
        (text, behind[place] & names) for text, place, *_ in pieces_of(fronts) if "front" in text
    ] == [
        ("front0", {"set0", "Team A"}),
        ("front1", {"set1", "Team A"}),
        ("front0", {"set0", "Team B"}),
        ("front1", {"set1", "Team B"}),
    ]


def test_teams_get_a_copy_each_and_the_six_modifiers():
    pages = pages_of(one_card("Sing"), backs=False)
    printed = Counter(text for page in pages for text, *_ in pieces_of(page))
    assert printed["Sing"] == 2
    for name in ("Any partner", "Opposite sex", "Same sex", "Your choice", "At random"):
        assert printed[name] == 1
    assert printed["Other team’s choice"] == 1


def test_a_couple_gets_one_copy_at_nine_cards_a_sheet():
    assert len(pages_of(starter_sets(), for_teams=False)) == 2 * 6


def test_a_front_shows_the_points_and_symbols_and_the_page_its_cut_marks():
    fields = {"partner": "opposite", "pick": "random", "clothes": 2, "seconds": 90}
    page = pages_of(one_card("Sing", penalty_text="Bow", reward=11, **fields), for_teams=False)[0]
    for words in ("+11", "Refuse: −6", "Forfeit: −3", "Opposite", "random", "Underwear", "1:30"):
        assert words in page.extract_text()
    assert page.get_contents().get_data().split(b"\nq\n")[0].count(b" m ") == 2 * 16


@pytest.mark.parametrize("text", ["W" * 500, "Whisper, " * 55, "W\n" * 250, "Hi"])
def test_the_longest_texts_fit_between_the_points_and_the_symbols(text):
    page = pages_of(one_card(text, penalty_text=text.replace("W", "M")), for_teams=False)[0]
    lines = [piece for piece in pieces_of(page) if piece[0][0] in "WMH"]
    assert sum(len("".join(line.split())) for line, *_ in lines) == 2 * len("".join(text.split()))
    for _, _, (x, y), size in lines:
        assert x >= (faces.WIDTH - faces.TEXT_WIDTH) / 2 - 0.01
        assert faces.TEXT_BOTTOM <= y <= faces.TEXT_TOP - size / 2
        assert size > 3


@pytest.mark.parametrize("text", [ACCENTS, "<b>Sing</b> &amp; (bow) \\ %s"])
def test_accents_and_markup_print_as_written_without_any_system_font(text, monkeypatch):
    monkeypatch.setattr(fonts, "_system", list)
    assert font_warning("Party", one_card(text)) == ""
    assert text in " ".join(pages_of(one_card(text))[0].extract_text().split())


def test_right_to_left_lines_are_joined_and_put_in_the_order_they_are_seen():
    assert typesetting._in_order("שם (12)!", True) == "!(12) םש"
    assert typesetting.fit("باب", fonts.REGULAR, 10, 99, 99).lines == ["\ufe91\ufe8e\ufe8f"]


def test_what_cannot_be_printed_is_named_and_marked(monkeypatch):
    monkeypatch.setattr(fonts, "_system", list)
    monkeypatch.setattr(fonts, "_font_for", fonts._font_for.__wrapped__)
    sets = one_card("Say שם \U000f0000")
    assert "ם ש \U000f0000 (cards affected: 1)" in font_warning("Party", sets)
    assert "Say ?? ?" in pages_of(sets)[0].extract_text()


@pytest.mark.parametrize(
    "markup", ["<b>a</b>&amp;", "<font size=90>", "<a href=x>y</a>", ") Tj \\("]
)
def test_markup_is_printed_as_text(markup):
    sets = [CardSet(markup, (make_card(text=markup, penalty_text=markup),))]
    front, back, *_ = PdfReader(io.BytesIO(make_pdf(Job(markup, sets)))).pages
    assert front.extract_text().count(markup) >= 2
    assert markup in back.extract_text()
    assert "/Annots" not in front


def test_a_set_is_printed_under_the_name_that_players_know(owner, deck):
    pdf = print_deck(user=owner, deck=deck, set_names=["cold-1"], language="it").pdf
    words = "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    assert "Fredda 1" in words
    assert "cold-1" not in words
