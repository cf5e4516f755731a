"""What each engine says that it has, and engines written for version 0.1.0."""

import re
from pathlib import Path

import pytest
from msgspec import Struct
from msgspec.structs import replace

from decks import starter
from games import storage
from games.compatibility import LATER_NAMES
from games.content import Card, Limits
from games.engine import Engine, Player, Setup
from games.refusals import Refusal
from games.registry import ENGINES
from games.rules import Rules
from games.spicify.engine import SpicifyEngine
from hotseat.rooms.runtime import store
from tests.events.party import Caller, answer
from tests.games.example.hotseat_pebbles import Pebbles, PebblesRules
from tests.rooms.client import pick

DOCS = Path(__file__).parents[2] / "docs"


class Round(Struct, frozen=True):
    seats: tuple[int, ...]
    teams: tuple[tuple[int, ...], ...]
    cards: tuple[str, ...]
    cautious: tuple[int, ...] = ()
    why: str = ""


class Released(Engine[Round, Rules]):
    """Uses nothing that version 0.1.0 lacked. The first seat turns one card, and that is all."""

    id = name = summary = "released"
    adults_only, min_players, max_players = True, 2, 2
    rules_model, state_type = Rules, Round
    uses_decks = True

    def start(self, setup, seed, now):
        cards = tuple(card.id for group in setup.content for each in group for card in each.cards)
        return Round(tuple(player.seat for player in setup.players), setup.teams, cards)

    def apply(self, state, seat, action, now):
        return self.end(state, "turned")

    def public_view(self, state):
        return {"cards": len(state.cards), "teams": state.teams}

    def private_view(self, state, seat):
        return {"cautious": seat in state.cautious}

    def offers(self, state, seat):
        return [{"type": "turn", "at": 0}] if seat in self.awaited(state) else []

    def awaited(self, state):
        return () if state.why else state.seats[:1]

    def end(self, state, reason):
        return replace(state, why=reason)

    def scores(self, state):
        return dict.fromkeys(state.seats, 0)

    def result(self, state):
        scores = [{"seat": seat, "points": 0} for seat in state.seats]
        return {"reason": state.why, "winners": [], "scores": scores} if state.why else None

    def propose_teams(self, players):
        return tuple((player.seat,) for player in reversed(players))

    def set_limits(self, state, seat, limits, now):
        return replace(state, cautious=(*state.cautious, seat))

    def add_card(self, state, card):
        return replace(state, cards=(*state.cards, card.id))

    clock = deadline = lambda self, state: None
    expire = postpone = skip = leave = correct_score = lambda self, state, *more: state
    describe_rules = scoring_example = lambda self, rules: []


class WithLimits(Pebbles):
    profile = ("prize",)

    def set_limits(self, state, seat, limits, now):
        return state


@pytest.mark.parametrize(
    ("engine", "features", "profile"),
    [
        (ENGINES["spicy"], [], ()),
        (ENGINES["spicify"], ["cards", "limits", "teams"], ("sex", "prize")),
        (Released(), ["cards", "limits", "teams"], ("sex", "prize")),
        (Pebbles(), [], ()),
        (WithLimits(), ["limits"], ("prize",)),
    ],
)
def test_the_catalogue_says_what_a_game_has(db, client, monkeypatch, engine, features, profile):
    monkeypatch.setitem(ENGINES, engine.id, engine)
    game = answer(client.get(f"/api/v1/games/{engine.id}"))
    assert [name for name in ("cards", "limits", "teams") if game[name]] == features
    assert (game["uses_decks"], game["profile"]) == ("cards" in features, list(profile))


def test_a_feature_reaches_a_subclasss_own_methods():
    class Closed(SpicifyEngine):
        def add_card(self, state, card):
            return "closed"

    assert Closed().cards.add_card(None, None) == "closed"


def test_a_game_without_a_feature_still_answers_its_methods():
    engine, card = Pebbles(), Card(text="", heat="cold", reward=2, refusal=1, penalty=0)
    state = engine.start(Setup(players=(Player(0), Player(1)), rules=PebblesRules()), 0, 0)
    assert engine.add_card(state, card) is Engine.set_limits(engine, state, 0, Limits(), 0) is state
    assert (engine.uses_decks, engine.propose_teams([])) == (False, None)
    with pytest.raises(Refusal):
        engine.correct_score(state, 0, 1)
    assert engine.result(engine.leave(state, 0, 0))["reason"] == "too_few_players"


def test_a_stored_log_keeps_each_events_details():
    engine = ENGINES["spicy"]
    state = engine.start(Setup(players=(Player(0), Player(1)), rules=engine.rules_model()), 0, 0)
    loaded = storage.load(storage.dump(engine.correct_score(state, 1, 3)), engine.state_type)
    assert loaded.log == ({"n": 1, "type": "correction", "seat": 1, "points": 3},)


class Crowded(Released):
    """Has a use of its own for every later name."""

    def __init__(self):
        vars(self).update(dict.fromkeys(LATER_NAMES, "mine"))

    def public_view(self, state):
        assert {getattr(self, name) for name in LATER_NAMES} == {"mine"}
        return super().public_view(state)


@pytest.mark.parametrize("kind", [Released, Crowded])
def test_a_released_engine_has_cards_limits_and_teams_in_a_room(
    transactional_db, monkeypatch, kind
):
    monkeypatch.setitem(ENGINES, "released", kind())
    starter.load()
    try:
        ticket = Caller().call("POST", "/rooms", game="released", name="Ana", adult=True)
        ana, room = Caller(answer(ticket, 201)["token"]), f"/rooms/{ticket.json()['code']}"
        answer(Caller().call("POST", f"{room}/seats", name="Bo", adult=True), 201)
        view = answer(ana.call("POST", f"{room}/start"))["view"]
        assert (view["teams"], view["cautious"]) == ([[1], [0]], False)
        assert view["cards"] >= 13
        answer(ana.call("PUT", f"{room}/limits", max_heat="cold"))
        snapshot = answer(ana.call("GET", room))
        assert snapshot["view"]["cautious"]
        last = ana.call("POST", f"{room}/actions", id="1", action=pick(snapshot["actions"][0]))
        assert answer(last)["result"]["reason"] == "turned"
    finally:
        store.close_connections()


def test_the_walk_through_lists_the_methods_that_a_game_must_have():
    section = (DOCS / "adding-a-game.md").read_text().partition("## Write the engine")[2]
    listed = re.findall(r"^\| `(\w+)\(", section.partition("\n## ")[0], re.MULTILINE)
    assert set(listed) == Engine.__abstractmethods__
