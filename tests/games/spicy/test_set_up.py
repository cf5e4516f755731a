from collections import Counter

import pytest

from games.engine import Player, Setup
from games.refusals import Malformed
from games.spicy.cards import full_deck
from games.spicy.rules import SpicyRules
from games.spicy.variants import VARIANTS
from tests.games.spicy.table import ENGINE, refused, start


def test_the_deck_has_three_copies_of_thirty_cards_and_five_wilds_of_each_kind():
    rules = SpicyRules()
    deck = Counter(full_deck(rules.copies, rules.wilds))
    assert deck.total() == 100
    assert (deck.pop("wild-spice"), deck.pop("wild-number")) == (5, 5)
    assert set(deck.values()) == {3}


@pytest.mark.parametrize(("players", "drawable"), [(2, 31), (3, 45), (4, 39), (5, 55), (6, 49)])
def test_everyone_gets_six_cards_and_worlds_end_goes_by_the_players(players, drawable):
    view = ENGINE.view(start(players), None)
    assert [player["cards"] for player in view["players"]] == [6] * players
    assert view["until_end"] == drawable


@pytest.mark.parametrize(("players", "code"), [(1, "too_few_players"), (7, "too_many_players")])
def test_it_takes_two_to_six_players(players, code):
    with refused(code):
        start(players)


def test_the_named_player_starts_and_otherwise_anyone():
    assert start(starter=2).turn == 2
    assert {start(seed=seed, starter=None).turn for seed in range(30)} == {0, 1, 2}
    with refused("unknown_starter"):
        start(starter=3)


def test_play_follows_the_seat_order_whatever_the_numbers():
    players = tuple(Player(seat) for seat in (4, 0, 7))
    state = ENGINE.start(
        Setup(players=players, rules=SpicyRules(), starter=7, first_moment=9), 1, 0
    )
    assert ENGINE.apply(state, 7, {"type": "pass", "at": 9}, 0).turn == 4


def test_an_organisers_own_deck_is_dealt():
    state = start(2, hand_size=4, copies=1, wilds=0, cards_under_end=10)
    cards = [*state.pile, *state.players[0].hand, *state.players[1].hand]
    assert (len(state.pile), len(set(cards))) == (12, 20)


def test_a_mix_that_cannot_be_dealt_to_this_many_is_refused_at_the_start():
    with refused("cannot_deal"):
        start(6, hand_size=15)


@pytest.mark.parametrize("choice", ["random", ["random"]])
def test_random_picks_one_variant(choice):
    picked = {start(seed=seed, variants=choice).variants for seed in range(60)}
    assert picked == {(name,) for name in VARIANTS}


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"jokers": 1}, "rules.jokers"),
        ({"hand_size": 0}, "rules.hand_size"),
        ({"hand_size": True}, "rules.hand_size"),
        ({"challenge_seconds": -1}, "rules.challenge_seconds"),
        ({"turn_seconds": float("nan")}, "rules.turn_seconds"),
        ({"variants": ["nope"]}, "rules.variants"),
        ({"variants": ["copy_cat", "turn_it_up", "start_it_up"]}, "rules.variants"),
        ({"variants": ["copy_cat", "copy_cat"]}, "rules.variants: Each variant"),
        ({"variants": ["copy_cat", "random"]}, "rules.variants: A random variant"),
        ({"cards_under_end": 88}, "rules.cards_under_end: A deck of 100 cards cannot be dealt"),
        ({"copies": 1}, "rules.cards_under_end: A deck of 40 cards cannot be dealt"),
    ],
)
def test_bad_house_rules_are_refused_with_the_field_and_the_reason(rules, says):
    with pytest.raises(Malformed, match=says):
        SpicyRules.parse(rules)


def test_the_house_rules_are_put_in_plain_words():
    rules = SpicyRules(variants=("copy_cat",), turn_seconds=20, trophy_points=7)
    words = " ".join(map(str, ENGINE.describe_rules(rules)))
    assert all(part in words for part in ("Copy cat: ", "20 s is a pass", "trophy: 7."))
    assert str(ENGINE.scoring_example(rules)[-1]) == "Her score is 27."
