import pytest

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

RACY = {"heat": "hot", "clothes": 2, "topics": ("touch", "kissing"), "partner": "either"}
LIMITS_AGAINST_RACY = [{"max_heat": "cold"}, {"max_clothes": 1}, {"avoid_topics": ("kissing",)}]
DRESSED = {"max_clothes": 0}


def assert_vetoed_after_a_delay(table):
    assert 2 <= table.wait() <= 6
    assert (table.outcome, table.scores) == ("vetoed", [0, 0])


@pytest.mark.parametrize("phase", CARD_PHASES)
def test_anyone_may_veto_a_card_on_the_table_and_who_did_is_not_stored(phase):
    deck = cards(partner="either")
    tables = [REACH[phase](Table(deck)).do(seat, "veto") for seat in range(4)]
    assert (tables[0].scores, tables[0].phase, tables[0].drawer) == ([0, 0], "draw", 1)
    assert len({dump(table.state) for table in tables}) == 1


def test_a_veto_names_the_card_so_only_the_next_card_makes_it_stale():
    table = partner_table().draw()
    veto = {"type": "veto", "at": table.offers(3)["veto"]["at"]}
    assert table.do(0, "accept").do(0, "pick", partner=1).send(3, veto).outcome == "vetoed"
    assert table.draw().refusal(3, "veto", at=veto["at"]).code == "stale"


def test_the_score_sheet_counts_vetoes():
    table = Table(max_turns=2)
    table.pass_turns(2)
    assert table.result["vetoes"] == 2


@pytest.mark.parametrize("limits", LIMITS_AGAINST_RACY, ids=str)
def test_with_nothing_within_limits_the_top_card_is_covered_and_vetoed(limits):
    table = Table(cards(**RACY), limits={0: limits, 3: limits}).draw()
    assert [table.view(seat)["covered"] for seat in range(4)] == [True, False, False, True]
    assert b"Dare" not in dump(table.view(0))
    assert list(table.offers(0)) == ["veto"]
    assert_vetoed_after_a_delay(table)


@pytest.mark.parametrize("seed", range(5))
def test_a_draw_takes_the_first_card_within_the_drawers_limits(seed):
    deck = cards(6, clothes=2) + cards(2)
    unlimited = Table(deck, seed=seed).state
    pile = [unlimited.cards[position] for position in unlimited.piles[0].cold]
    first = next(each for each in pile if each.clothes == 0)
    table = Table(deck, seed=seed, limits={0: DRESSED}).draw()
    assert (table.view(0)["card"]["text"], table.deadline) == (first.text, None)


@pytest.mark.parametrize("limits", [DRESSED, {"avoid_seats": (0,)}], ids=str)
def test_in_a_couple_a_draw_is_within_both_players_limits(limits):
    deck = [*cards(9, clothes=2, partner="either"), card(text="Mild")]
    assert couple(deck, limits={1: limits}).draw().view(0)["card"]["text"] == "Mild"


def test_in_a_couple_with_nothing_for_the_partner_the_drawer_is_offered_only_veto():
    table = couple(cards(clothes=2), limits={1: DRESSED}).draw()
    assert (list(table.offers(0)), table.view(0)["covered"]) == (["veto"], False)
    assert_vetoed_after_a_delay(table)


def test_avoiding_one_topic_also_rules_out_unreviewed_cards():
    table = Table(cards(reviewed=False), limits={0: {"avoid_topics": ("alcohol",)}}).draw()
    assert (table.view(0)["covered"], table.view(1)["covered"]) == (True, False)


@pytest.mark.parametrize(("tag", "avoided"), [("touch", "Touch"), ("Alcohol", "alcohol")])
def test_a_topic_is_avoided_in_any_case_of_letters(tag, avoided):
    table = Table(cards(topics=(tag,)), limits={0: {"avoid_topics": (avoided,)}}).draw()
    assert list(table.offers(0)) == ["veto"]


def test_limits_never_shorten_a_list_of_partners():
    limits = {0: {"avoid_seats": (1, 2)}, 3: DRESSED}
    table = Table(cards(**RACY), limits=limits).accept()
    assert table.choices(0, "pick") == [1, 3]
    assert table.do(0, "pick", partner=3).do(3, "decline").choices(0, "pick") == [2]


@pytest.mark.parametrize("limits", [*LIMITS_AGAINST_RACY, {"avoid_seats": (0,)}], ids=str)
def test_a_request_beyond_the_partners_limits_offers_no_join_and_is_declined_for_them(limits):
    table = Table(cards(**RACY), limits={1: limits}).ask(1)
    assert list(table.offers(1)) == ["decline", "veto"]
    assert table.refusal(1, "join").code == "not_allowed"
    assert 2 <= table.wait() <= 6
    assert (table.phase, table.scores, table.deadline) == ("fallback", [0, 0], None)


def test_the_delay_is_random():
    tables = (Table(cards(**RACY), limits={0: DRESSED}, seed=seed) for seed in range(50))
    delays = [table.draw().wait() for table in tables]
    assert 2 <= min(delays) < 3
    assert 5 < max(delays) <= 6


def test_chance_never_picks_an_avoided_seat():
    deck, limits = cards(partner="either", pick="random"), {0: {"avoid_seats": (1,)}}
    assert {Table(deck, limits=limits, seed=seed).accept().partner for seed in range(20)} == {3}


def test_any_other_pick_of_an_avoided_player_ends_as_a_veto():
    assert_vetoed_after_a_delay(partner_table(limits={0: {"avoid_seats": (1,)}}).ask(1))


def test_that_veto_comes_before_perform_however_quickly_the_partner_joins():
    table = partner_table(limits={0: {"avoid_seats": (1,)}}).ask(1).do(1, "join")
    assert (table.outcome, table.phase) == ("vetoed", "draw")


@pytest.mark.parametrize("phase", CARD_PHASES)
def test_the_drawers_new_limit_applies_at_once_to_the_card_on_the_table(phase):
    table = REACH[phase](Table(cards(**RACY))).limit(0, **DRESSED)
    assert (table.view(0)["covered"], list(table.offers(0))) == (True, ["veto"])
    assert_vetoed_after_a_delay(table)


def test_the_partners_new_limit_during_perform_is_a_veto_even_if_the_drawer_says_done():
    table = REACH["perform"](Table(cards(**RACY))).limit(1, **DRESSED)
    assert list(table.offers(1)) == ["veto"]
    assert (table.do(0, "done").outcome, table.scores) == ("vetoed", [0, 0])


def test_a_bystanders_limit_only_covers_their_own_screen():
    table = Table(cards(**RACY)).ask(1).limit(2, **DRESSED)
    assert (table.view(2)["covered"], table.deadline) == (True, None)


def test_lifting_a_limit_in_time_frees_the_card():
    table = Table(cards(**RACY), limits={0: DRESSED}).draw().limit(0)
    assert (table.deadline, "accept" in table.offers(0)) == (None, True)


def test_in_a_couple_a_crossed_limit_is_a_veto_and_never_a_costly_decline():
    table = couple(cards(**RACY)).accept().limit(1, **DRESSED)
    assert list(table.offers(1)) == ["veto"]
    assert_vetoed_after_a_delay(table)


@pytest.mark.parametrize("answer", ["accept", "refuse", "penalty"])
def test_in_a_couple_no_quick_answer_outruns_the_other_players_limit(answer):
    table = couple(cards(clothes=2)).draw().limit(1, **DRESSED).do(0, answer)
    assert (table.outcome, table.scores) == ("vetoed", [0, 0])


def test_nobody_is_offered_more_garments_off_at_their_own_limit_or_the_rooms():
    deck, rules = cards(**RACY), {"clothing_adjustment": True}
    table = Table(deck, limits={1: {"max_clothes": 2}}, **rules).ask(1, garments=5)
    assert max(table.choices(1, "join")) == 0
    assert max(Table(deck, max_clothes=2, **rules).draw().choices(0, "accept")) == 0


def test_lowering_a_limit_below_the_garments_that_one_stated_is_a_veto():
    table = Table(cards(clothes=1), clothing_adjustment=True).accept(garments=2)
    assert_vetoed_after_a_delay(table.limit(0, max_clothes=1))


def test_a_pause_holds_the_secret_delay_too():
    table = Table(cards(**RACY), limits={0: DRESSED}).draw()
    due = table.deadline
    assert table.call("postpone", 64).deadline == due + 64


@pytest.mark.parametrize("phase", ["decide", "pick", "fallback"])
def test_a_timeout_sets_the_card_aside_and_costs_nothing(phase):
    table = REACH[phase](partner_table(decision_seconds=30))
    assert (table.clock.kind, table.wait()) == ("decision", 30)
    assert (table.outcome, table.scores, table.drawer) == ("set_aside", [0, 0], 1)


def test_a_partners_silence_is_a_decline():
    table = partner_table(decision_seconds=30).ask(1)
    table.wait()
    assert (table.phase, table.scores) == ("fallback", [0, 0])


def test_in_a_couple_a_partners_silence_costs_nothing():
    table = couple(cards(partner="either"), decision_seconds=30).accept()
    table.wait()
    assert (table.outcome, table.scores) == ("set_aside", [0, 0])


def test_silent_drawers_are_passed_over_until_a_full_round_stalls_the_room():
    table = Table(decision_seconds=30)
    for drawer in range(4):
        assert (table.drawer, ENGINE.is_stalled(table.state)) == (drawer, False)
        table.wait()
    assert ENGINE.is_stalled(table.state)
    assert not ENGINE.is_stalled(table.call("postpone", 5).state)


def test_one_draw_breaks_the_lap_of_skips():
    table = couple(decision_seconds=30)
    table.wait()
    table.pass_turns(2)
    table.wait()
    assert not ENGINE.is_stalled(table.state)


def test_skipping_a_performer_scores_nothing():
    table = Table().accept().call("skip", 0, 100)
    assert (table.outcome, table.scores) == ("set_aside", [0, 0])


def test_performers_may_put_their_phones_down():
    table = partner_table(decision_seconds=30).ask(1)
    assert ENGINE.must_be_connected(table.state) == (1,)
    assert (ENGINE.must_be_connected(table.do(1, "join").state), table.deadline) == ((), None)


def test_nobody_answers_for_another_player_and_no_bot_plays():
    assert partner_table().ask(1).refusal(0, "join").code == "not_allowed"
    assert not ENGINE.bots
