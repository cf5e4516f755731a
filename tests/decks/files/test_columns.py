import pytest

from tests.decks.files.helpers import cards, faults, read, texts


@pytest.mark.parametrize(
    ("field", "headers", "cell", "value"),
    [
        ("reward", ["reward", "Points", " SCORE ", "Reward (pts)"], "5", 5),
        ("penalty_text", ["penalty_text", "Penalty Text", "penaltyText", "Forfeit"], "Bow", "Bow"),
        ("heat", ["Heat", "level", "Rating", "intensity"], "HOT", "hot"),
        ("topics", ["topics", "Tags", "category"], "Touch", ("touch",)),
        ("seconds", ["seconds", "Timer", "duration", "Timer (s)"], "30", 30),
        ("seconds", ["minutes", "Duration (min)", "timer_minutes", "Time in minutes"], "2", 120),
    ],
)
def test_headers_have_synonyms_in_any_case_and_spacing(field, headers, cell, value):
    for header in headers:
        assert getattr(cards(f"text,{header}\nSing,{cell}")[0], field) == value


def test_a_forfeit_column_of_numbers_is_the_forfeits_cost():
    def forfeits(content):
        return [(card.penalty_text, card.penalty) for card in cards(content)]

    assert forfeits("Dare,Forfeit\nSing,−3\nHum,1") == [("", 3), ("", 1)]
    assert forfeits("Dare,Forfeit\nSing,3\nHum,Bow") == [("3", 2), ("Bow", 2)]
    assert forfeits("text,penalty_text\nSing,3") == [("3", 2)]


@pytest.mark.parametrize("header", ["Challenge", "DARES", "question", "Prompt:", "content"])
def test_the_text_has_synonyms(header):
    assert texts(f"points,{header}\n3,Sing") == ["Sing"]


def test_unknown_columns_are_ignored_with_a_warning():
    reading = read("id,type,question\n1,dare,Sing\n2,truth,Confess")
    assert [card.text for _, card in reading.entries] == ["Sing", "Confess"]
    assert reading.warnings[:2] == [
        'The column "id" (A) was ignored.',
        'The column "type" (B) was ignored.',
    ]


def test_our_own_header_wins_over_a_synonym():
    reading = read("prompt,text\nIgnore me,Sing")
    assert reading.entries[0].card.text == "Sing"
    assert 'The column "prompt" (A) was ignored' in reading.warnings[0]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Truths,Dares,Points\nWho?,Sing,3\nWhy?,,4", "deck.csv"),
        ('[{"truth": "Who?", "dare": "Sing", "points": 3}, {"truth": "Why?", "points": 4}]', ""),
    ],
)
def test_a_truth_beside_a_dare_is_a_card_of_its_own(content, name):
    found = [(card.text, card.reward) for card in cards(content, name)]
    assert found == [("Who?", 3), ("Sing", 3), ("Why?", 4)]


@pytest.mark.parametrize("header", ["Card,Description", "Question #,Question", "Dare #,Task"])
def test_a_column_that_numbers_the_cards_is_not_their_text(header):
    assert texts(f"{header}\n1,Sing\n2,1999") == ["Sing", "1999"]


def test_two_columns_of_one_name_need_a_decision():
    content = "text,text\nSing,Dance"
    assert faults(content) == ['column "text" (B): the column "text" (A) has the same name.']
    assert texts(content, columns={"A": "ignore"}) == ["Dance"]


@pytest.mark.parametrize("content", ["heat,reward\ncold,3", "Sfida;Punti\nCanta;3", "reward\n3"])
def test_a_table_without_a_text_column_is_refused(content):
    assert faults(content)[0].startswith("No column holds the cards' text")


@pytest.mark.parametrize(
    "columns", [{"sfida": "text", "Punti": "reward"}, {"a": "text", "B": "reward"}]
)
def test_columns_are_corrected_by_name_or_letter(columns):
    (card,) = cards("Sfida;Punti\nCanta;3", columns=columns)
    assert (card.text, card.reward) == ("Canta", 3)


def test_a_correction_beats_a_known_header():
    assert texts("text,notes\nSing,Dance", columns={"notes": "text"}) == ["Dance"]


def test_a_table_may_have_no_header():
    found = cards("Sing\t3\nDance\t4", "", header_row=0, columns={"A": "text", "B": "reward"})
    assert [(card.text, card.reward) for card in found] == [("Sing", 3), ("Dance", 4)]


def test_a_lone_column_may_have_a_header_that_we_do_not_know():
    assert texts("Sfida\nCanta", header_row=1) == ["Canta"]


def test_a_card_that_looks_like_a_header_does_not_hide_the_rows_above_it():
    content = "Tipo,Sfida\ntruth,Confessa\ndare,Canta"
    assert faults(content)[0].startswith("No column holds")
    assert texts(content, columns={"Sfida": "text"}) == ["Confessa", "Canta"]


@pytest.mark.parametrize(
    ("words", "heats"),
    [
        ("Mild Spicy PG-13 R", "cold hot cold hot"),
        ("1 2", "cold hot"),
        ("0 1", "cold hot"),
        ("1-tame 2=cheeky 3(wild)", "cold hot hot"),
        ("1 2 3 4 5.0", "cold cold hot hot hot"),
        ("🌶️ 🌶️🌶️🌶️", "cold hot"),
        ("volcanic", "hot"),
    ],
)
def test_other_packs_heat_words_have_defaults_with_a_warning(words, heats):
    reading = read("text;level\n" + "".join(f"Do {word};{word}\n" for word in words.split()))
    assert [card.heat for _, card in reading.entries] == heats.split()
    assert sum("The heat" in warning for warning in reading.warnings) == len(words.split())


def test_heat_words_can_be_mapped():
    reading = read("text,level\nSing,Spicy", heats={"SPICY": "cold"})
    assert reading.entries[0].card.heat == "cold"
    assert not any("heat" in warning for warning in reading.warnings)


def test_an_unknown_word_under_our_own_heat_header_is_a_fault():
    assert faults("text,heat\nSing,hto")[0].startswith('row 2, column "heat" (B): "hto"')


def test_sets_and_heats_follow_from_each_other_and_cards_keep_their_order():
    reading = read("text,set,heat\nA,,hot\nB,,\nC,Hot stuff,\nD,Late,hot\nE,Late,\nF,,hot")
    assert [(name, card.heat) for name, card in reading.entries] == [
        *[("hot-1", "hot"), ("cold-1", "cold"), ("Hot stuff", "hot")],
        *[("Late", "hot"), ("Late", "hot"), ("hot-1", "hot")],
    ]


def test_a_set_holds_one_heat():
    assert faults("text,set,heat\nA,mine,cold\nB,mine,hot") == [
        'row 3, column "heat" (C): the set "mine" is cold, and a set holds cards of one heat.'
    ]
