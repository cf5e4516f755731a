"""No house rule, bonus or absence gets round a limit, or gives one away."""

import pytest

from decks.shipped_presets import shipped_rules
from decks.starter import starter_sets
from games.refusals import Malformed, Refusal
from tests.games.spicify.table import ENGINE, Table, card, cards, couple, partner_table

PRESETS = shipped_rules("spicify")
STARTER = {each.name: each.cards for each in starter_sets()}
DRESSED = {"max_clothes": 0}
NO_BLINDFOLD = {"avoid_topics": ("Blindfold",)}


def away(table, *seats):
    return table.call("set_absent", frozenset(seats), table.now)


def dealt(table):
    return {each.text for each in table.state.cards}


@pytest.mark.parametrize("is_a_guests", [False, True])
def test_limits_judge_the_card_as_written_whatever_max_clothes_makes_of_it(is_a_guests):
    racy = card(heat="hot", clothes=2, partner="either")
    table = Table([card()] if is_a_guests else [racy], limits={1: DRESSED}, max_clothes=0)
    table.call("add_card", racy).draw("hot").do(0, "accept").do(0, "pick", partner=1)
    assert (list(table.offers(1)), table.view(1)["covered"]) == (["decline", "veto"], True)
    assert [table.view(0)["card"][key] for key in ("clothes", "written_clothes")] == [0, 2]


def test_left_out_topics_take_unreviewed_cards_and_guests_cards_with_them():
    def mixed():
        return [card(topics=("touch",)), card(topics=("touch", "FOOD")), card(reviewed=False)]

    deck, guests = mixed(), mixed()
    table = Table(deck, leave_out_topics=["Food"])
    for each in guests:
        table.call("add_card", each)
    assert dealt(table) == {deck[0].text, guests[0].text}
    assert len(dealt(Table(deck))) == 3
    words = [str(phrase) for phrase in ENGINE.describe_rules(table.state.rules)]
    assert "Cards with the topic “Food” are left out." in words


def test_fairness_is_checked_on_the_cards_that_are_left():
    extra = [*cards(), card(topics=("food",))]
    assert Table(cards(), other_deck=extra, leave_out_topics=["food"]).piles[1]["cold"] == 3


def test_leaving_out_every_card_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="leave out every card"):
        couple(cards(reviewed=False), leave_out_topics=["food"])


@pytest.mark.parametrize("topics", [[""], ["a\nb"], ["x" * 51], ["x"] * 21, "food", [1]], ids=str)
def test_a_faulty_list_of_topics_is_refused(topics):
    bonus = {"label": "A", "points": 1, "involves": topics}
    for rules in ({"leave_out_topics": topics}, {"bonuses": [bonus]}):
        with pytest.raises(Malformed):
            ENGINE.rules_model.parse(rules)


@pytest.mark.parametrize("name", STARTER)
def test_gentle_deals_just_the_starter_cards_on_which_clothes_stay_on(name):
    dressed = {each.text for each in STARTER[name] if each.clothes == 0}
    assert dealt(Table(STARTER[name], **PRESETS["gentle"])) == dressed


def test_gentle_starts_with_different_sets_or_says_why_not():
    table = Table(STARTER["cold-1"], other_deck=STARTER["cold-2"], **PRESETS["gentle"])
    assert table.piles == [{"cold": 12, "hot": 0}] * 2
    with pytest.raises(Refusal, match=r"leave some cards out.* 114 points.* 113 ") as refused:
        Table(STARTER["hot-1"], other_deck=STARTER["hot-2"], **PRESETS["gentle"])
    assert refused.value.code == "uneven_sets"


def test_a_drawer_is_offered_no_bonus_that_involves_an_avoided_topic_or_is_unreviewed():
    involves = {"Blind": ["blindfold"], "Fed": ["food"], "Plain": [], "Unreviewed": None}
    bonuses = [{"label": k, "points": 1, "involves": v} for k, v in involves.items()]
    table = Table(bonuses=bonuses, limits={0: NO_BLINDFOLD}).draw()
    assert table.offers(0)["accept"]["optional"] == {"bonuses": ["Fed", "Plain"]}
    assert table.refusal(0, "accept", bonuses=["Blind"]).code == "not_offered"
    assert [bonus["label"] for bonus in table.view(1)["bonuses"]] == list(involves)


def test_a_request_that_carries_an_avoided_bonus_is_declined():
    table = partner_table(limits={1: NO_BLINDFOLD}, **PRESETS["everything-on"] | {"modifiers": 0})
    assert list(table.ask(1, garments=0, bonuses=["Blindfolded"]).offers(1)) == ["decline", "veto"]
    assert 2 <= table.wait() <= 6
    assert (table.view()["log"][-1]["type"], table.view()["unanswered"]) == ("declined", [])


def test_an_avoided_bonus_costs_a_couple_nothing():
    table = couple(cards(partner="either"), limits={1: NO_BLINDFOLD}, **PRESETS["everything-on"])
    assert list(table.accept(garments=0, bonuses=["Blindfolded"]).offers(1)) == ["veto"]
    table.wait()
    assert (table.outcome, table.scores) == ("vetoed", [0, 0])


@pytest.mark.parametrize(
    ("written", "limit", "room", "most"),
    [(0, 1, 4, 1), (0, 4, 2, 2), (1, 3, 2, 1), (0, 3, 4, 3), (3, 4, 1, 0), (3, 4, 4, 5)],
)
def test_one_garment_off_is_offered_for_each_level_up_to_the_lower_limit(
    written, limit, room, most
):
    rules = {"clothing_adjustment": True, "max_clothes": room}
    table = Table(cards(clothes=written), limits={0: {"max_clothes": limit}}, **rules).draw()
    assert max(table.choices(0, "accept")) == most


def test_an_absent_partner_is_waited_for_and_timed_out_like_one_without_limits():
    deck = cards(clothes=2, partner="either")
    free, limited = (
        away(Table(deck, limits={1: limits}, decision_seconds=30), 1).ask(1)
        for limits in ({}, DRESSED)
    )
    assert list(limited.offers(1)) == ["decline", "veto"]
    assert (free.wait(), limited.wait()) == (30, 30)
    assert free.seen_by(0) == limited.seen_by(0)


def test_the_delay_stops_when_its_player_goes_and_starts_anew_when_they_are_back():
    table = Table(cards(clothes=2, partner="either"), limits={1: DRESSED}).ask(1)
    assert away(table, 1).deadline is None
    table.now += 100
    assert 2 <= away(table).wait() <= 6


def test_no_quick_answer_becomes_a_veto_that_only_an_absent_player_could_have_made():
    table = away(couple(cards(clothes=2, partner="either")).draw().limit(1, **DRESSED), 1)
    assert (table.do(0, "accept").phase, table.deadline) == ("ask", None)
    away(table).wait()
    assert (table.outcome, table.scores) == ("vetoed", [0, 0])


def test_an_absent_drawer_is_still_kept_from_an_avoided_partner_if_anyone_could_have_vetoed():
    table = away(partner_table(limits={0: {"avoid_seats": (1,)}}).ask(1), 0, 2)
    assert (table.deadline, table.do(1, "join").outcome) == (None, "vetoed")


@pytest.mark.parametrize(
    "silence", [Table.wait, lambda t: t.call("skip", 1, t.now), lambda t: t.leave(1)]
)
def test_a_partner_who_gave_no_answer_is_not_said_to_have_declined(silence):
    table = partner_table(decision_seconds=30).ask(1)
    silence(table)
    view = table.view()
    assert view["log"][-1].items() >= {"type": "no_answer", "seat": 1}.items()
    assert (view["phase"], view["unanswered"]) == ("fallback", [1])
