from games.custom_rules import example as rule
from games.spicy.vocabulary import GALLERY
from tests.games.spicy.table import ANA, CY, ENGINE, Table

BOUNTY, FALSE_ALARM = GALLERY[:2]


def test_points_count_are_named_in_the_reveal_and_have_a_line_in_the_result():
    asked = [("stack", "equal", 4), ("number", "equal", 3), ("spice", "equal", "chili")]
    exact = rule("Exact", ("loser", "add", -5), *asked, ("until_end", "equal", 40))
    table = Table(
        top="chili-3", card="wasabi-9", stack=4, custom_rules=[BOUNTY, FALSE_ALARM, exact]
    )
    table.challenge(ANA, "number")
    assert table.view["log"][-1]["rules"] == [
        {"label": "Bounty on liars", "seat": ANA, "points": 3},
        {"label": "Exact", "seat": CY, "points": -5},
    ]
    assert table.each("points") == [4 - 3 + 3, -3, -5 - 5]
    breakdown = ENGINE.result(ENGINE.end(table.state, "ended_by_host"))["breakdown"]
    assert [line["rules"] for line in breakdown] == [3, 0, -5]
    assert [line["rule_terms"] for line in breakdown] == [
        [{"label": "Bounty on liars", "points": 3}],
        [],
        [{"label": "Exact", "points": -5}],
    ]


def test_a_second_trophy_wins_whatever_the_rules_give():
    gift = rule("Gift", ("loser", "add", 100))
    table = Table(ana="chili-1", trophies=(1, 0, 0), custom_rules=[gift])
    table.play(ANA, "chili-1")
    table.challenge(CY, "number")
    assert table.result["winners"] == [ANA]
    assert table.each("points")[CY] == 95
