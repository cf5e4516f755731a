from random import Random

import pytest
from msgspec.structs import replace

from bench.bots import OPPONENTS, play, win_rate
from games.spicy.bots import BOTS
from games.spicy.rules import SpicyRules
from tests.games.spicy.random_play import SUBJECT
from tests.games.spicy.table import ANA, BO, ENGINE, Table

each_bot = pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)


def ask(bot, table, seat, seed=0):
    view, offers = ENGINE.view(table.state, seat), ENGINE.offers(table.state, seat)
    return bot(seat, view, offers, Random(seed))


@pytest.mark.parametrize(
    ("opponent", "target"),
    [
        ("random legal play", 0.85),
        ("an honest player", 0.65),
        ("an honest player who lays wilds", 0.65),
        ("the easy bot", 0.6),
    ],
)
def test_the_strong_bot_wins_head_to_head(opponent, target):
    assert win_rate(BOTS["strong"], OPPONENTS[opponent], games=120) >= target


def test_bots_finish_games_under_any_rules_with_legal_moves_only():
    for seed, variants in enumerate(SUBJECT.rule_sets * 2):
        random = Random(seed)
        rules = SpicyRules.parse(SUBJECT.random_rules(random) | variants)
        bots = random.choices([*BOTS.values()], k=random.randint(2, 6))
        assert ENGINE.result(play(bots, seed, rules))


@each_bot
def test_a_bot_counts_its_hand_its_own_plays_and_the_cards_shown(bot):
    table = Table(bo="chili-1 pepper-9", challenge_seconds=3)
    bo = replace(table.state.player(BO), played=("chili-1",))
    table.state = replace(table.state.with_player(bo), shown=("chili-1",))
    table.play(ANA, "pepper-8", "chili-1")
    assert ask(bot, table, BO)["type"] == "challenge"


@each_bot
def test_a_bot_sometimes_bluffs(bot):
    moves = [ask(bot, Table(), ANA, seed) for seed in range(10)]
    assert any(move["type"] == "play" and move["card"] != move["claim"] for move in moves)


@each_bot
def test_a_bot_that_has_allowed_a_play_does_not_change_its_mind(bot):
    allowed = 0
    for number in range(4, 11):
        table = Table(bo=f"wasabi-{number} pepper-9", challenge_seconds=3)
        table.play(ANA, "pepper-8", "chili-1")
        if ask(bot, table, BO)["type"] == "allow":
            allowed += 1
            table.allow(BO)
            assert [ask(bot, table, BO, seed) for seed in range(10)] == [None] * 10
    assert allowed


@each_bot
def test_a_bot_announces_its_last_card(bot):
    assert ask(bot, Table("chili-1", announce_last_card=True), ANA)["announce"]


def test_the_strong_bot_never_lets_a_winning_last_card_go_unchallenged():
    table = Table("chili-1", trophies=(1, 0, 0))
    table.play(ANA, "chili-1")
    assert ask(BOTS["strong"], table, BO)["type"] == "challenge"
