"""Engines of version 0.1.0 that have their own use for a name which came later."""

import inspect
import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from msgspec import Struct

from decks.shipped_presets import shipped_rules
from games import catalogue, registry, storage
from games.apps import check_games
from games.compatibility import LATER_NAMES, adapted
from games.engine import Engine
from games.registry import ENGINES
from games.rules import Rules
from games.spicy.engine import SpicyEngine
from tests.games.example.hotseat_pebbles import Pebbles
from tests.games.test_features import Crowded, Released, WithLimits

OFFERED = Path(__file__).parents[1] / "upgrades/fixtures/0.1.0-event/offered.json"
MEMBERS = {
    "list": ["ace", "king"],
    "mapping": {"quick": {"pile": 7}},
    "none": None,
    "method": lambda self, *, mine: mine,
    "property": property(lambda self: 7),
}


@pytest.fixture
def register(monkeypatch):
    def register(engine):
        monkeypatch.setitem(ENGINES, engine.id, engine)
        return ENGINES[engine.id]

    yield register
    registry.OWN_NAMES.clear()


def test_every_name_that_the_engine_has_gained_is_looked_after():
    released = json.loads(OFFERED.read_text())["python"]["games.engine"]
    old = {entry.partition("(")[0].removeprefix("Engine.") for entry in released}
    assert {name for name in dir(Engine) if not name.startswith("_")} - old == set(LATER_NAMES)


@pytest.mark.parametrize("member", MEMBERS.values(), ids=MEMBERS)
def test_the_platform_sees_the_default_and_the_engine_its_own(register, member):
    expected = catalogue.describe(Released())
    for name in LATER_NAMES:
        engine = type("Mine", (Released,), {name: member})()
        seen = register(engine)
        assert catalogue.describe(seen) == catalogue.describe(engine) == expected
        assert shipped_rules("released") == {"classic": {}}
        assert inspect.getattr_static(type(seen), name) is inspect.getattr_static(Engine, name)
        assert inspect.getattr_static(engine, name) is member


def test_an_engine_with_no_such_member_is_used_as_it_is(register):
    for engine in (*ENGINES.values(), Released(), Pebbles(), WithLimits()):
        assert adapted(engine) is engine
    assert register(engine := Released()) is engine


def test_a_game_keeps_its_other_features_and_files_and_the_check_says_what_is_ignored(register):
    class Mine(Pebbles):
        cards, colour = ("ace",), "red"

    seen = register(Mine())
    assert (seen.cards, seen.presets, seen.colour) == (None, Pebbles.presets, "red")
    assert inspect.getfile(type(seen)) == __file__
    [message] = check_games()
    assert message.msg.endswith("of the game pebbles: cards")
    assert not message.is_serious()


def test_a_variant_of_a_shipped_game_falls_back_on_that_game(register):
    class Variant(SpicyEngine):
        id, characters = "variant", ("knight",)

    assert register(Variant()).characters == SpicyEngine.characters


def test_an_engine_added_with_update_is_adapted_too(register):
    register(Released())
    ENGINES.update(released=Crowded())
    assert ENGINES["released"].presets == {}


def test_an_engine_need_not_be_hashable(register):
    @dataclass
    class Mine(Released):
        level: int = 1

    assert catalogue.describe(register(Mine()))["id"] == "released"


def test_a_house_rule_may_be_called_encoded():
    class Mine(Rules):
        encoded: bool = False

    class State(Struct):
        rules: Mine

    state = State(Mine(encoded=True))
    assert storage.load(storage.dump(state), State) == state
