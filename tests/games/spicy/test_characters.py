from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from bench.bots import OPPONENTS, play, win_rate
from games.spicy.bots import BOTS
from games.spicy.rules import SpicyRules
from tests.games.spicy.table import ANA, BO, ENGINE, Table
from tests.servers import ROOT


@pytest.mark.parametrize(
    "opponent",
    ["the strong bot", "a player who always challenges", "a player who never challenges"],
)
def test_the_expert_wins_head_to_head(opponent):
    assert win_rate(BOTS["expert"], OPPONENTS[opponent], games=60) >= 0.6


def test_the_expert_wins_its_share_among_three_strong_bots():
    assert win_rate(BOTS["expert"], BOTS["strong"], games=40, opponents=3) >= 0.33


def test_the_expert_lies_in_the_trait_that_its_rival_does_not_doubt():
    state = Table("chili-9 wasabi-2 pepper-9").state
    view, offers = ENGINE.bot_view(state, ANA), ENGINE.offers(state, ANA)
    offers[0]["choices"]["claim"] = ["chili-2"]
    for doubted, card in (("number", "wasabi-2"), ("spice", "chili-9")):
        for habit in view["habits"].values():
            habit |= {"chances": 10, "doubts": Counter({doubted: 8})}
        assert BOTS["expert"](ANA, view, offers, Random(0))["card"] == card


@pytest.mark.parametrize("strength", BOTS)
def test_temperaments_show_in_play(strength):
    bots = [ENGINE.bot(strength, name) for name in ("cautious", "reckless", "sly", "counter")]
    doubts, lies = Counter(), Counter()
    for seed in range(8):
        for step in ENGINE.story(play(bots, seed, SpicyRules()), None, {0, 1, 2})["steps"]:
            doubts[step["seat"]] += step["type"] == "challenge"
            lies[step["seat"]] += step["type"] == "play" and step["card"] != step["claim"]
    assert doubts[1] > 2 * doubts[0]
    assert lies[2] > lies[0]


@pytest.mark.parametrize("strength", BOTS)
def test_the_vengeful_bot_goes_for_whoever_challenged_it_last(strength):
    challenges = Counter()
    for number in range(1, 11):
        table = Table(bo=f"wasabi-{number} pepper-9", challenge_seconds=3)
        table.play(ANA, "pepper-8", "chili-1")
        view, offers = ENGINE.bot_view(table.state, BO), ENGINE.offers(table.state, BO)
        for enemy in (ANA, None):
            view["habits"][BO]["doubted_by"] = enemy
            action = ENGINE.bot(strength, "vengeful")(BO, view, offers, Random(0))
            challenges[enemy] += action["type"] == "challenge"
    assert challenges[ANA] > challenges[None]


def test_every_character_and_reaction_has_its_picture():
    for folder in ("characters", "reactions"):
        drawn = {path.stem for path in (ROOT / "games/static/games/spicy" / folder).iterdir()}
        assert drawn == set(getattr(ENGINE, folder))


def test_a_duel_counts_every_game():
    out = StringIO()
    call_command("duel", "spicy", "strong/counter", "bench.bots:random_play", games=4, stdout=out)
    assert out.getvalue().splitlines() == [
        "strong/counter: 4 of 4 (100.0%)",
        "bench.bots:random_play: 0 of 4 (0.0%)",
        "shared: 0 of 4 (0.0%)",
    ]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("easy", "2 to 6 players"),
        ("easy genius", "no bot genius"),
        ("easy easy/grumpy", "no bot easy/grumpy"),
        ("easy nowhere:bot", "cannot be loaded"),
        ("easy math:pi", "not a function"),
        ("easy easy --games 0", "at least 1"),
        ('easy easy --rules {"wilds":-1}', "wilds"),
    ],
)
def test_a_duel_says_what_is_wrong(words, complaint):
    with pytest.raises(CommandError, match=complaint):
        call_command("duel", "spicy", *words.split())
