import pytest
from msgspec.structs import replace

from tests.games.spicy.table import ANA, BO, CY, DRAWN, ENGINE, Table, refused


def last_card(card="chili-1", **options):
    table = Table(card, **options)
    table.play(ANA, card, "chili-1", announce=True)
    return table


def test_nobody_plays_or_passes_while_a_last_card_is_awaited():
    table = last_card()
    assert (table.view["phase"], set(table.offers(BO))) == ("last_card", {"challenge", "allow"})
    with refused("held"):
        table.act(BO, "pass")


def test_the_game_announces_a_last_card_itself():
    table = Table("chili-1")
    table.play(ANA, "chili-1")
    assert table.view["log"][-1] == {"n": 2, "type": "last_card", "seat": ANA}


def test_where_players_must_announce_it_forgetting_counts_as_a_pass():
    table = Table("chili-1", announce_last_card=True)
    assert "announce" in table.offers(ANA)["play"]["optional"]
    table.play(ANA, "chili-1")
    assert (table.hand(ANA), table.view["turn"]) == (["chili-1", DRAWN], BO)
    assert last_card(announce_last_card=True).view["phase"] == "last_card"


@pytest.mark.parametrize("unchallenged", [lambda t: t.allow(BO, CY), lambda t: t.wait(10)])
def test_unchallenged_it_takes_a_trophy_and_six_cards_and_the_stack_stays(unchallenged):
    table = last_card(variants=["copy_cat"])
    unchallenged(table)
    assert (table.each("trophies"), table.each("cards")) == ([1, 0, 0], [6, 3, 3])
    assert (table.view["stack"], table.view["turn"]) == (1, BO)
    assert set(table.offers(BO)) == {"play", "pass"}
    assert table.claims.startswith("chili-2")
    with refused("stale"):
        table.challenge(BO, "spice")


def test_with_last_card_seconds_at_0_it_waits_for_everyone():
    table = last_card(last_card_seconds=0)
    table.wait(9999)
    assert table.view["phase"] == "last_card"


def test_challenged_and_right_it_takes_the_stack_and_a_trophy():
    table = last_card()
    table.challenge(CY, "spice")
    assert (table.each("won"), table.each("trophies")) == ([1, 0, 0], [1, 0, 0])
    assert (table.each("cards"), table.view["turn"]) == ([6, 3, 5], CY)


def test_the_challenger_draws_two_even_when_that_trophy_ends_the_game():
    table = last_card(trophies=(1, 0, 0))
    table.challenge(CY, "spice")
    assert (table.result["reason"], table.each("cards")) == ("two_trophies", [0, 3, 5])


def test_the_owner_draws_nothing_if_the_challengers_draw_reaches_worlds_end():
    table = last_card(pile=2)
    table.challenge(CY, "spice")
    assert (table.result["reason"], table.each("cards")) == ("worlds_end", [0, 3, 5])
    assert table.each("trophies") == [1, 0, 0]


def test_challenged_and_wrong_is_an_ordinary_lost_challenge():
    table = last_card("pepper-1")
    table.challenge(CY, "spice")
    assert (table.each("won"), table.each("trophies")) == ([0, 0, 1], [0, 0, 0])
    assert (table.each("cards"), table.view["turn"]) == ([2, 3, 3], ANA)


def test_a_second_trophy_wins_outright_whatever_the_points():
    table = last_card(trophies=(1, 0, 0))
    table.state = ENGINE.correct_score(table.state, BO, 99)
    table.allow(BO, CY)
    assert (table.result["reason"], table.result["winners"]) == ("two_trophies", [ANA])


def test_the_third_trophy_ends_the_game():
    table = last_card(trophies=(0, 1, 1))
    table.allow(BO, CY)
    assert (table.result["reason"], table.hand(ANA)) == ("last_trophy", [])


def test_a_draw_in_progress_stops_at_worlds_end():
    table = last_card(pile=4)
    table.allow(BO, CY)
    assert (table.result["reason"], len(table.hand(ANA))) == ("worlds_end", 4)


@pytest.mark.parametrize(
    ("trophies", "reason"), [((1, 1, 0), "two_trophies"), ((0, 1, 1), "last_trophy")]
)
def test_of_several_endings_the_first_in_the_list_is_the_reason(trophies, reason):
    table = last_card(trophies=trophies, pile=1)
    table.challenge(CY, "spice")
    assert table.result["reason"] == reason


def test_a_score_adds_trophies_and_cards_won_and_takes_off_the_hand():
    table = Table(pile=1, trophies=(1, 0, 0))
    table.state = table.state.with_player(replace(table.state.player(ANA), won=24))
    table.act(ANA, "pass")
    assert table.result["scores"][ANA] == {"seat": ANA, "points": 30}
    assert table.result["course"][ANA]["points"][-1] == 30


def test_ties_share_the_win_and_a_stack_on_the_table_goes_to_nobody():
    table = Table(pile=1, top="chili-4", stack=9)
    table.act(ANA, "pass")
    assert [score["points"] for score in table.result["scores"]] == [-4, -3, -3]
    assert table.result["winners"] == [BO, CY]


def test_after_the_end_the_view_stays_and_nothing_is_offered():
    table = Table(pile=1, top="chili-4")
    table.act(ANA, "pass")
    assert (table.view["phase"], len(table.hand(BO)), table.offers(BO)) == ("over", 3, {})
    with refused("stale"):
        table.challenge(BO, "spice")
