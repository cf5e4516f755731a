from collections import Counter

import pytest

from tests.games.spicify.table import ENGINE, Table, card, cards, couple, partner_table


def test_the_drawer_picks_a_heat_among_the_piles_that_have_cards():
    table = Table(cards(2) + cards(1, heat="hot"))
    assert table.choices(0, "draw") == ["cold", "hot"]
    assert table.draw("hot").view()["card"]["heat"] == "hot"
    table.do(0, "veto").pass_turns(1)
    assert table.choices(2, "draw") == ["cold"]
    assert table.refusal(2, "draw", heat="hot").code == "not_offered"


def test_the_card_in_the_view_has_the_public_fields_and_no_others():
    fields = "text penalty_text heat reward refusal penalty partner pick clothes topics seconds"
    assert list(Table().draw().view(1)["card"]) == fields.split()


def test_refusing_loses_the_refusal_and_ends_the_turn():
    table = Table().draw().do(0, "refuse")
    assert (table.scores, table.phase, table.drawer) == ([-6, 0], "draw", 1)


@pytest.mark.parametrize("partner", ["none", "either"])
def test_the_forfeit_is_performed_alone_and_then_loses_the_penalty(partner):
    table = Table(cards(partner=partner)).draw().do(0, "penalty")
    assert (table.phase, table.scores, table.awaited) == ("perform", [0, 0], (0,))
    assert table.do(0, "done").scores == [-3, 0]


def test_a_solo_card_scores_for_the_drawers_team_once_it_is_done():
    table = Table().accept()
    assert (table.phase, table.scores) == ("perform", [0, 0])
    assert table.do(0, "done").scores == [11, 0]


@pytest.mark.parametrize("finisher", [0, 1])
def test_with_an_opponent_both_teams_score_and_either_may_say_done(finisher):
    assert partner_table().ask(1).do(1, "join").do(finisher, "done").scores == [11, 11]


def test_a_bystander_cannot_say_done():
    assert partner_table().ask(1).do(1, "join").refusal(2, "done").code == "not_allowed"


def test_the_partner_comes_from_the_other_team_and_fits_the_sex_symbol():
    assert Table(cards(partner="either"), sexes="fffm").accept().choices(0, "pick") == [1, 3]
    assert Table(cards(partner="opposite"), sexes="fffmfm").accept().choices(0, "pick") == [3, 5]


def test_a_lone_candidate_must_still_be_picked():
    assert Table(cards(partner="opposite"), sexes="fffm").accept().choices(0, "pick") == [3]


@pytest.mark.parametrize(("sexes", "fitting"), [("?ffm", [1, 3]), ("f?ff", [1])])
def test_an_unspecified_sex_fits_every_symbol_as_drawer_or_as_partner(sexes, fitting):
    assert Table(cards(partner="opposite"), sexes=sexes).accept().choices(0, "pick") == fitting


def test_a_random_pick_is_uniform_among_those_who_fit():
    deck = cards(partner="opposite", pick="random")
    picked = Counter(Table(deck, sexes="fmfffm", seed=s).accept().partner for s in range(400))
    assert picked.keys() == {1, 5}
    assert min(picked.values()) > 160


def test_if_no_opponent_fits_the_drawer_turns_to_teammates_who_do():
    table = Table(cards(partner="opposite"), sexes="ffmfff").accept()
    assert (table.phase, table.choices(0, "pick")) == ("fallback", [2])


def test_declining_costs_nothing_and_leads_to_the_teammates():
    table = partner_table().ask(1).do(1, "decline")
    assert (table.phase, table.scores, table.partner) == ("fallback", [0, 0], None)


def test_with_a_teammate_only_the_drawers_team_scores():
    table = partner_table().ask(1).do(1, "decline").do(0, "pick", partner=2)
    assert table.do(2, "join").do(2, "done").scores == [11, 0]


def test_teammates_are_asked_once_each_until_nobody_is_left():
    table = partner_table(sexes="??????").ask(1).do(1, "decline")
    assert table.do(0, "pick", partner=4).do(4, "decline").choices(0, "pick") == [2]
    table.do(0, "pick", partner=2).do(2, "decline")
    assert (table.outcome, table.scores, table.drawer) == ("no_partner", [0, 0], 1)


def test_giving_up_ends_the_turn_and_changes_no_score():
    table = partner_table().ask(1).do(1, "decline").do(0, "give_up")
    assert (table.outcome, table.scores, table.drawer) == ("no_partner", [0, 0], 1)


def test_the_cards_timer_runs_while_it_is_performed_and_decides_nothing():
    table = Table(cards(seconds=45)).draw()
    assert table.clock is None
    table.do(0, "accept")
    assert (table.clock.kind, table.clock.ends_at, table.deadline) == ("card", 145, None)


def test_the_game_ends_when_no_cards_are_left_and_the_higher_score_wins():
    result = Table([card()]).accept().do(0, "done").draw().do(1, "refuse").result
    assert (result["reason"], result["winners"]) == ("no_cards", [0, 2])
    assert [entry["points"] for entry in result["scores"]] == [11, -6, 11, -6]


def test_a_tie_is_shared():
    table = Table([card()]).draw().do(0, "refuse").draw().do(1, "refuse")
    assert table.result["winners"] == [0, 1, 2, 3]


def test_a_game_that_the_host_ends_keeps_its_scores():
    table = Table().accept().do(0, "done").accept().call("end", "ended_by_host")
    assert (table.result["reason"], table.scores) == ("ended_by_host", [11, 0])
    assert table.view()["card"] is None


def test_a_couple_draws_in_turn_from_one_shared_copy():
    table = couple(cards(3))
    assert table.pass_turns(2) == [0, 1]
    assert table.piles == [{"cold": 1, "hot": 0}] * 2


def test_in_a_couple_the_partner_is_the_other_player_with_no_pick_and_no_modifiers():
    table = couple(cards(partner="opposite"), sexes="ff", modifiers=True).accept()
    assert (table.phase, table.partner, table.view()["modifiers"]) == ("ask", 1, None)
    assert table.do(1, "join").do(0, "done").scores == [11, 11]


def test_in_a_couple_a_partner_who_declines_loses_the_penalty():
    table = couple(cards(partner="either")).accept().do(1, "decline")
    assert (table.scores, table.drawer) == ([0, -3], 1)


def test_the_winners_prize_is_shown_at_the_end_and_both_on_a_tie():
    assert couple([card()]).draw().do(0, "refuse").result["prizes"] == [
        {"seat": 1, "prize": "Prize 1"}
    ]
    assert len(couple([card()]).draw().do(0, "veto").result["prizes"]) == 2
    assert Table().call("end", "ended_by_host").result["prizes"] == []


def test_an_answer_to_a_moment_that_has_passed_is_stale():
    table = Table().draw()
    answered = table.offers(0)["refuse"]["at"]
    assert table.do(0, "accept").refusal(0, "refuse", at=answered).code == "stale"


@pytest.mark.parametrize(
    "fields", [{}, {"heat": "warm"}, {"heat": "cold", "at": True}, {"heat": "cold", "x": 1}]
)
def test_a_missing_faulty_or_unknown_field_is_malformed(fields):
    assert Table().refusal(0, "draw", **fields).status == 422


def test_a_watcher_has_no_actions():
    assert ENGINE.offers(Table().draw().state, None) == []
