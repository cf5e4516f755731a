import pytest

from games.refusals import Refusal
from games.storage import dump
from tests.games.spicify.table import (
    CARD_PHASES,
    ENGINE,
    REACH,
    Table,
    card,
    cards,
    couple,
    partner_table,
)


def test_a_leaver_drops_out_of_the_rotation_and_nobody_else_loses_their_place():
    table = Table(cards(6), sexes="??????")
    table.pass_turns(3)
    assert table.leave(0).pass_turns(6) == [3, 4, 5, 2, 1, 4]


@pytest.mark.parametrize("phase", REACH)
def test_when_the_awaited_player_leaves_somebody_can_act_at_once_and_nothing_is_lost(phase):
    table = REACH[phase](partner_table())
    table.leave(table.awaited[-1])
    assert table.offers(table.awaited[0]).keys() - {"veto"}
    assert table.scores == [0, 0]


def test_a_partner_who_leaves_has_declined():
    assert partner_table().ask(1).leave(1).phase == "fallback"


def test_when_the_last_candidate_leaves_the_turn_goes_on_without_them():
    table = Table(cards(partner="opposite"), sexes="ffmmff").accept()
    assert table.leave(3).phase == "fallback"
    assert table.leave(2).outcome == "no_partner"


@pytest.mark.parametrize("phase", REACH)
def test_losing_a_whole_team_ends_the_game_and_keeps_the_scores(phase):
    result = REACH[phase](partner_table()).leave(3).leave(1).result
    assert (result["reason"], len(result["scores"])) == ("too_few_players", 4)


def test_a_latecomer_joins_the_smaller_team_between_turns():
    table = Table(sexes="?????").draw().arrive(5)
    assert (table.teams, list(table.offers(5))) == ([[0, 2, 4], [1, 3]], ["veto"])
    assert table.do(0, "refuse").teams == [[0, 2, 4], [1, 3, 5]]


def test_a_returning_leaver_goes_back_to_their_old_team():
    table = Table(sexes="??????").leave(2).leave(3).leave(5)
    assert table.arrive(2).teams == [[0, 4, 2], [1]]


@pytest.mark.parametrize(("count", "code"), [(2, "already_started"), (16, "room_full")])
def test_a_couple_or_a_full_table_takes_no_latecomer(count, code):
    with pytest.raises(Refusal) as refused:
        Table(sexes="?" * count).arrive(20)
    assert refused.value.code == code


def test_a_leavers_sex_prize_and_limits_are_erased_also_after_the_end():
    options = {"sexes": "f?", "limits": {0: {"avoid_topics": ("touch",)}}}
    left = couple(**options).leave(0)
    forgotten = couple(**options).call("end", "ended_by_host").call("forget", 0)
    stored = dump([left.state, forgotten.state])
    assert not any(trace in stored for trace in (b"female", b"Prize 0", b"touch"))


def test_a_guests_card_is_shuffled_into_both_teams_piles_of_its_heat_between_turns():
    table = Table().draw().call("add_card", card(heat="hot", text="Guest"))
    assert [piles["hot"] for piles in table.piles] == [0, 0]
    assert [piles["hot"] for piles in table.do(0, "veto").piles] == [1, 1]
    assert table.draw("hot").view()["card"]["text"] == "Guest"


def test_a_couple_gets_a_guests_card_once():
    assert couple().call("add_card", card()).view()["turns_left"] == 4


def test_a_card_that_arrives_during_the_last_turn_is_still_played():
    assert couple([card()]).draw().call("add_card", card()).do(0, "refuse").phase == "draw"


def test_house_rules_and_limits_apply_to_a_guests_card():
    table = Table(max_clothes=2, limits={0: {"max_clothes": 1}})
    view = table.call("add_card", card(heat="hot", clothes=4)).draw("hot").view(0)
    assert (view["card"]["clothes"], view["covered"]) == (2, True)


def test_a_card_that_was_added_played_or_withdrawn_is_not_added_again():
    added, played, withdrawn = card(), card(heat="hot"), card()
    table = couple().call("add_card", added).call("add_card", played).draw("hot")
    table.call("add_card", withdrawn).call("withdraw_card", withdrawn.id, 100).do(0, "refuse")
    assert table.view()["turns_left"] == 4
    for known in (added, played, withdrawn):
        assert ENGINE.add_card(table.state, known) is table.state


@pytest.mark.parametrize("phase", CARD_PHASES)
def test_a_withdrawn_card_leaves_the_table_and_both_piles_at_no_cost(phase):
    table = REACH[phase](partner_table())
    table.call("withdraw_card", ENGINE.table_card(table.state).id, 100)
    assert (table.outcome, table.scores) == ("withdrawn", [0, 0])
    assert [piles["cold"] for piles in table.piles] == [2, 2]


def test_withdrawing_the_last_card_ends_the_game():
    only = card()
    assert Table([only]).call("withdraw_card", only.id, 100).result["reason"] == "no_cards"


def test_withdrawing_a_card_that_is_not_there_changes_nothing():
    state = Table().state
    assert ENGINE.withdraw_card(state, "unknown", 100) is state


def test_a_correction_goes_to_the_seats_team_and_onto_the_sheet():
    table = Table().call("correct_score", 3, 5).call("end", "ended_by_host")
    assert table.scores == [0, 5]
    assert [line["outcome"] for line in table.result["breakdown"]] == ["correction"]


def test_each_drawn_card_was_played_refused_or_set_aside():
    deck = cards()
    table = couple(deck).accept().do(0, "done").draw().do(1, "refuse").draw().do(1, "veto")
    ids, outcomes = zip(*ENGINE.card_outcomes(table.state), strict=True)
    assert (set(ids), outcomes) == ({c.id for c in deck}, ("played", "refused", "set_aside"))
