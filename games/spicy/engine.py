"""Spicy behind the engine protocol."""

from collections.abc import Set

from msgspec.structs import replace

from games.engine import Bot, Clock, Engine, Json, Offer, Result, Setup
from games.features import Guide
from games.refusals import Phrase, Refusal, gettext_noop
from games.rules import Preset
from games.spicy import moves, scoring, story, tryout, views, words
from games.spicy.actions import parse
from games.spicy.bots import BOTS, in_character
from games.spicy.bots.tempers import CHARACTERS
from games.spicy.deal import deal
from games.spicy.guide import guide
from games.spicy.referee import judge
from games.spicy.rules import CARDS_UNDER_END, SpicyRules
from games.spicy.state import State

_GENTLE = {"challenge_seconds": 6, "last_card_seconds": 20, "variants": ["start_it_up"]}
_ALL = {"variants": ["spice_raider", "copy_cat"], "announce_last_card": True, "turn_seconds": 30}


class SpicyEngine(Engine[State, SpicyRules]):
    id = "spicy"
    name = "Spicy"
    summary = gettext_noop("Play a card face down, say what it is, and dare them to doubt you.")
    adults_only = False
    min_players = min(CARDS_UNDER_END)
    max_players = max(CARDS_UNDER_END)
    rules_model = SpicyRules
    state_type = State
    situation = tryout.SITUATION
    presets = {
        "gentle": Preset(gettext_noop("Gentle"), _GENTLE),
        "everything-on": Preset(gettext_noop("Everything on"), _ALL),
    }
    bots = BOTS
    characters = CHARACTERS
    reactions = {
        "laugh": gettext_noop("Ha ha!"),
        "gasp": gettext_noop("No way!"),
        "doubt": gettext_noop("Hmm…"),
        "cool": gettext_noop("Well played"),
        "cry": gettext_noop("Ouch!"),
    }

    def start(self, setup: Setup[SpicyRules], seed: int, now: float) -> State:
        return deal(setup, seed, now)

    def apply(self, state: State, seat: int, action: Json, now: float) -> State:
        return judge(state, seat, parse(action), now)

    def public_view(self, state: State) -> Json:
        return views.public_view(state)

    def private_view(self, state: State, seat: int | None) -> Json:
        return views.private_view(state, seat)

    def bot_view(self, state: State, seat: int) -> Json:
        return self.view(state, seat) | {"habits": story.habits(state)}

    def bot(self, strength: str, character: str = "") -> Bot:
        return in_character(strength, character)

    def story(self, state: State, seat: int | None, shown: Set[int]) -> Json:
        return story.story(state, seat, shown)

    def guide(self) -> Guide[State]:
        return guide()

    def offers(self, state: State, seat: int | None) -> list[Offer]:
        return views.offers(state, seat)

    def awaited(self, state: State) -> tuple[int, ...]:
        return (state.turn,) if state.phase == "turn" else state.waiting

    def clock(self, state: State) -> Clock | None:
        if state.ends_at is None:
            return None
        return Clock(state.phase, state.ends_at, float(state.phase_seconds))

    def deadline(self, state: State) -> float | None:
        return state.ends_at

    def expire(self, state: State, now: float) -> State:
        if state.ends_at is None or now < state.ends_at:
            return state
        if state.phase == "turn":
            return moves.pass_turn(state, now, why="timeout")
        return moves.stop_waiting(state, now)

    def postpone(self, state: State, seconds: float) -> State:
        return state if state.ends_at is None else replace(state, ends_at=state.ends_at + seconds)

    def skip(self, state: State, seat: int, now: float) -> State:
        if seat not in self.awaited(state):
            raise Refusal("not_awaited", "The game is not waiting for that player.")
        if state.phase == "turn":
            return moves.pass_turn(state, now, why="skipped")
        return moves.allow(state, seat, now)

    def end(self, state: State, reason: str) -> State:
        return state if state.phase == "over" else scoring.ended(state, reason)

    def correct_score(self, state: State, seat: int, points: int) -> State:
        player = state.player(seat)
        state = state.with_player(replace(player, correction=player.correction + points))
        return state.logged("correction", seat=seat, points=points)

    def scores(self, state: State) -> dict[int, int]:
        return scoring.scores(state)

    def has_scored(self, state: State) -> bool:
        # Cards in hand count against everyone from the deal on.
        return any(p.won or p.trophies or p.correction for p in state.players)

    def result(self, state: State) -> Result | None:
        return scoring.result(state) if state.phase == "over" else None

    def describe_rules(self, rules: SpicyRules) -> list[Phrase]:
        return words.describe_rules(rules)

    def try_out(self, rules: SpicyRules, situation: Json) -> list[str]:
        return list(tryout.try_out(rules, situation))

    def rule_warnings(self, rules: SpicyRules) -> list[tuple[int, str]]:
        return list(tryout.warnings(rules))

    def scoring_example(self, rules: SpicyRules) -> list[Phrase]:
        return words.scoring_example(rules)
