"""The log says how many cards were really drawn."""

import pytest

from tests.games.spicy.table import ANA, BO, CY, Table


def drawn(table):
    return {event["type"]: event["drawn"] for event in table.view["log"] if "drawn" in event}


@pytest.mark.parametrize(
    ("pile", "by_loser", "by_owner"), [(1, 1, 0), (2, 2, 0), (5, 2, 3), (8, 2, 6), (40, 2, 6)]
)
def test_after_a_failed_challenge_to_a_last_card(pile, by_loser, by_owner):
    table = Table("chili-1", pile=pile)
    table.play(ANA, "chili-1")
    table.challenge(CY, "spice")
    assert drawn(table) == {"challenge": by_loser, "trophy": by_owner}
    assert table.each("cards") == [by_owner, 3, 3 + by_loser]


def test_a_trophy_that_ends_the_game_draws_nothing():
    table = Table("chili-1", trophies=(1, 0, 0))
    table.play(ANA, "chili-1")
    table.allow(BO, CY)
    assert drawn(table) == {"trophy": 0}


@pytest.mark.parametrize("pile", [1, 2])
def test_after_a_swap_of_two(pile):
    table = Table(top="chili-4", pile=pile, variants=["change_your_luck"])
    table.play(ANA, "pepper-8", "chili-5", extras=["pepper-9", "pepper-10"])
    assert (drawn(table), len(table.hand(ANA))) == ({"play": pile}, pile)
