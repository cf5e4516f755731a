"""A game whose cards use no sex symbol or clothing level says so."""

import pytest

from tests.games.spicify.table import ENGINE, Table, card, cards


@pytest.mark.parametrize(
    ("partner", "options", "is_asked"),
    [
        ("opposite", {}, True),
        ("either", {}, False),
        ("either", {"modifiers": True}, True),
        ("none", {"modifiers": True}, False),
        ("opposite", {"modifiers": True, "ignore_sex": True}, False),
        ("opposite", {"leave_out_topics": ["touch"]}, False),
    ],
)
def test_a_sex_is_asked_for_only_if_a_card_could_use_it(partner, options, is_asked):
    deck = [card(), card(partner=partner, topics=("touch",))]
    profile = ENGINE.profile_for(deck, ENGINE.rules_model.parse(options))
    assert profile == (("sex", "prize") if is_asked else ("prize",))


def test_one_card_with_a_clothing_level_counts_for_the_game():
    undressing = card(clothes=1, topics=("undressing",))
    assert Table(cards(), other_deck=[*cards(2), undressing]).view()["uses_clothes"]
    assert not Table([*cards(), undressing], leave_out_topics=["undressing"]).view()["uses_clothes"]


def test_a_guests_card_can_bring_the_first_clothing_level():
    table = Table()
    table.state = ENGINE.add_card(table.state, card())
    assert not table.view()["uses_clothes"]
    table.state = ENGINE.add_card(table.state, card(clothes=1))
    assert table.view()["uses_clothes"]
