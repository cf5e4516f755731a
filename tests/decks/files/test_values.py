import pytest

from tests.decks.files.helpers import cards, faults, read


def one_cell(column, cell):
    return f'text\t{column}\nSing\t"{cell}"'


@pytest.mark.parametrize(
    ("cell", "stakes"),
    [
        ("", (8, 4, 2)),
        ("n/a", (8, 4, 2)),
        ("11", (11, 6, 3)),
        ("0", (0, 0, 0)),
        ("+11/-6", (11, 6, 3)),
        ("+11 / −9", (11, 9, 4)),
        ("+11/–6/–1", (11, 6, 1)),
        ("+11, -9 −1", (11, 9, 1)),
        ("3,0", (3, 2, 1)),
        ("3.00", (3, 2, 1)),
        ("\xa0１２ pts", (12, 6, 3)),
    ],
)
def test_points_are_read_as_people_type_them(cell, stakes):
    (card,) = cards(one_cell("points", cell))
    assert (card.reward, card.refusal, card.penalty) == stakes


def test_a_hot_card_has_its_own_defaults():
    (card,) = cards("text,heat\nSing,hot")
    assert (card.reward, card.refusal, card.penalty) == (16, 16, 8)


@pytest.mark.parametrize(
    ("column", "cells", "value"),
    [
        ("refusal", ["6", "-6", "−6", "(6)", "6,0"], 6),
        ("partner", ["", "No", "solo", "FALSE", "none"], "none"),
        ("partner", ["Yes", "y", "any", "Either sex", "TRUE", "✓"], "either"),
        ("partner", ["Opposite", "opposite-sex"], "opposite"),
        ("pick", ["Random", "at random"], "random"),
        ("pick", ["", "choose", "Drawer’s choice"], "choice"),
        ("clothes", ["", "0", "Fully dressed"], 0),
        ("clothes", ["1,0", "shirt off", "Level 1"], 1),
        ("clothes", ["Underwear", "swimwear", "underwear or swimwear"], 2),
        ("clothes", ["topless"], 3),
        ("clothes", ["Nothing", "naked"], 4),
        ("seconds", ["90", "90s", "1:30", "0:01:30", "1,5 min", "1m 30s", "90 seconds"], 90),
        ("seconds", ["", "0", "no", "-"], None),
        (
            "topics",
            ["Touch, kissing", "touch;kissing;touch", "#touch #kissing"],
            ("touch", "kissing"),
        ),
        ("topics", ["Ice Breaker"], ("ice-breaker",)),
    ],
)
def test_values_are_read_as_people_type_them(column, cells, value):
    assert [getattr(cards(one_cell(column, c))[0], column) for c in cells] == [value] * len(cells)


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        (
            "reward",
            ["lots", "-3", "3.5", "1001", "1,000", "9" * 5000, "1e99", "3/", "inf", "3/2/9"],
        ),
        ("refusal", ["six", "2,5"]),
        ("penalty", ["5"]),
        ("partner", ["same", "2"]),
        ("pick", ["yes"]),
        ("clothes", ["5", "-1", "hat", "none"]),
        ("seconds", ["soon", "3601", "-5", "1:75", "0.5"]),
        ("topics", ["x" * 41, ",".join("abcdefghijklmnopqrstu"), "a\0b"]),
        ("forfeit", ["x" * 501, "a\0b", "a\x1bb"]),
        ("set", ["x" * 61]),
    ],
)
def test_a_fault_says_which_cell_it_is_in(column, cells):
    for cell in cells:
        (fault,) = faults(one_cell(column, cell))
        assert fault.startswith(f'row 2, column "{column}" (B): ')
        assert len(fault) < 200
        assert fault.isprintable()


def test_every_faulty_cell_is_named():
    found = faults("text,reward,clothes\nSing,3,0\n\n,x,9\nDance,y,1")
    assert sorted(fault.split(":")[0] for fault in found) == [
        'row 4, column "clothes" (C)',
        'row 4, column "reward" (B)',
        'row 4, column "text" (A)',
        'row 5, column "reward" (B)',
    ]


def test_two_cells_that_disagree_about_the_refusal_are_a_fault():
    assert "gives 6" in faults("text,points,refusal\nSing,+11/-6,5")[0]


@pytest.mark.parametrize(
    ("content", "reviewed"),
    [
        ("text\nSing", False),
        ("text,tags\nSing,", False),
        ("text,tags\nSing,n/a", False),
        ("text,category\nSing,funny", False),
        ("text,topics,reviewed\nSing,touch,no", False),
        ("text,topics\nSing,touch", True),
        ("text,topics\nSing,none", True),
        ("text,topics,reviewed\nSing,,yes", True),
    ],
)
def test_a_card_without_known_tags_is_unreviewed_and_not_safe(content, reviewed):
    reading = read(content)
    assert reading.entries[0].card.reviewed is reviewed
    assert any("not reviewed" in warning for warning in reading.warnings) is not reviewed
