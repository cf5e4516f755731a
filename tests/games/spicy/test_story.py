from random import Random

import pytest
from msgspec.structs import replace

from games.engine import Player, Setup
from games.spicy.rules import SpicyRules
from games.spicy.state import Seat
from tests.games.harness import Playthrough
from tests.games.spicy.random_play import SUBJECT, rewritten
from tests.games.spicy.table import ENGINE


@pytest.mark.parametrize("seed", range(25))
def test_the_story_adds_up_to_the_game_and_tells_only_what_was_shown(seed):
    random = Random(seed)
    play = Playthrough(SUBJECT, random.randint(2, 6), SUBJECT.random_rules(random), seed)
    list(play.steps())
    state, shown = play.state, set(random.sample(play.seats, 1))
    for seat in (None, *play.seats):
        story, view = ENGINE.story(state, seat, shown), ENGINE.view(state, seat)
        last = story["steps"][-1]
        assert last["players"] == [
            {key: p[key] for key in last["players"][0]} for p in view["players"]
        ]
        assert (last["hand"], last["stack"]) == (view["hand"], view["stack"])
        twin = replace(state, history=rewritten(state, {seat}, shown, random))
        assert twin != state
        assert ENGINE.story(twin, seat, shown) == story
        plays = [step for step in story["steps"] if "challenged" in step]
        assert all(step["card"] for step in plays if step["seat"] in {seat, *shown})


def scripted(*moves):
    rules = SpicyRules.parse({"challenge_seconds": 0})
    state = ENGINE.start(Setup(players=tuple(map(Player, range(3))), rules=rules, starter=0), 1, 0)
    state = replace(state, players=tuple(Seat(seat, ("chili-9",) * 6) for seat in range(3)))
    for seat, move in moves:
        action = {"type": "play", "card": "chili-9", "claim": move, "at": state.moment}
        if "-" not in move:
            action = {"type": "challenge", "trait": move, "at": state.top.at}
        state = ENGINE.apply(state, seat, action, 0)
    return ENGINE.end(state, "ended_by_host")


def test_awards_and_habits_follow_the_public_events():
    state = scripted(
        *[(0, "chili-1"), (1, "chili-2"), (2, "number")],
        *[(1, "chili-1"), (2, "chili-2"), (0, "chili-3"), (1, "chili-4"), (0, "spice")],
    )
    assert ENGINE.result(state)["awards"] == [
        {"id": "boldest_call", "seats": [2], "count": 2},
        {"id": "biggest_stack", "seats": [1], "count": 4},
        {"id": "most_caught", "seats": [1], "count": 1},
        {"id": "never_doubted", "seats": [0], "count": 2},
    ]
    habits = ENGINE.bot_view(state, 0)["habits"]
    assert (habits[1]["flaws"], habits[1]["doubted_by"]) == ({"number": 2, "spice": 0}, 0)
    assert (habits[2]["doubts"], habits[2]["chances"]) == ({"number": 1}, 5)


def test_a_game_that_was_stored_without_a_history_ends_without_a_story():
    play = Playthrough(SUBJECT, 3, {}, seed=1)
    play.state = replace(play.state, history="")
    list(play.steps())
    assert ENGINE.story(play.state, play.seats[0], set()) == {"steps": []}
    assert ENGINE.result(play.state)["awards"] == []
