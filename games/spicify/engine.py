"""Spicify behind the engine protocol."""

from collections.abc import Iterable, Sequence, Set

from msgspec.structs import replace

from games.content import Card, Limits, Outcome
from games.engine import Clock, Engine, Json, Offer, Player, Setup, Teams
from games.refusals import Phrase, Refusal, gettext_noop
from games.spicify import (
    actions,
    flow,
    interruptions,
    piles,
    scoring,
    sheet,
    teams,
    tryout,
    views,
    words,
)
from games.spicify.limits import watch
from games.spicify.offers import offers
from games.spicify.presets import PRESETS
from games.spicify.rules import SpicifyRules
from games.spicify.setup import start
from games.spicify.state import Line, Member, State, logged, with_member


class SpicifyEngine(Engine[State, SpicifyRules]):
    id = "spicify"
    name = "Spicify"
    summary = gettext_noop("Challenge cards for consenting adults, in two teams or as a couple.")
    adults_only = True
    min_players = 2
    max_players = teams.MAX_PLAYERS
    rules_model = SpicifyRules
    state_type = State
    situation = tryout.SITUATION
    presets = PRESETS
    uses_decks = True
    can_share_phone = True
    actions_while_paused = frozenset({"veto"})

    def propose_teams(self, players: Sequence[Player]) -> Teams:
        return teams.propose(players)

    def profile_for(self, cards: Iterable[Card], rules: SpicifyRules) -> tuple[str, ...]:
        return self.profile if any(map(rules.uses_sex, cards)) else ("prize",)

    def start(self, setup: Setup[SpicifyRules], seed: int, now: float) -> State:
        return start(setup, seed, now)

    def apply(self, state: State, seat: int, action: Json, now: float) -> State:
        return actions.apply(state, seat, action, now)

    def public_view(self, state: State) -> Json:
        return views.public_view(state)

    def private_view(self, state: State, seat: int | None) -> Json:
        return views.private_view(state, seat)

    def discreet_view(self, state: State) -> Json:
        return views.public_view(state) | views.card_view(state, is_covered=True)

    def offers(self, state: State, seat: int | None) -> list[Offer]:
        return offers(state, seat)

    def awaited(self, state: State) -> tuple[int, ...]:
        return teams.awaited(state)

    def must_be_connected(self, state: State) -> tuple[int, ...]:
        # Phones are put down, and fall asleep, while a card is performed.
        return () if state.phase == "perform" else teams.awaited(state)

    def clock(self, state: State) -> Clock | None:
        return state.clock

    def deadline(self, state: State) -> float | None:
        return interruptions.deadline(state)

    def expire(self, state: State, now: float) -> State:
        return interruptions.expire(state, now)

    def postpone(self, state: State, seconds: float) -> State:
        return interruptions.postpone(state, seconds)

    def is_stalled(self, state: State) -> bool:
        return interruptions.is_stalled(state)

    def skip(self, state: State, seat: int, now: float) -> State:
        if seat not in teams.awaited(state):
            raise Refusal("not_awaited", "The game is not waiting for that player.")
        return interruptions.go_on_without_answer(state, now)

    def leave(self, state: State, seat: int, now: float) -> State:
        return interruptions.leave(state, seat, now) if state.is_present(seat) else state

    def forget(self, state: State, seat: int) -> State:
        member = state.find(seat)
        if member is None:
            return state
        return with_member(state, Member(seat, member.team, has_left=member.has_left))

    def join(self, state: State, player: Player, now: float) -> State:
        if state.is_couple or state.phase == "over":
            return super().join(state, player, now)
        return interruptions.join(state, player)

    def end(self, state: State, reason: str) -> State:
        return state if state.phase == "over" else flow.end_game(state, reason)

    def correct_score(self, state: State, seat: int, points: int) -> State:
        member = state.find(seat)
        if member is None:
            raise Refusal("not_playing", "That player is not in this game.")
        line = Line("correction", seat, (0, points) if member.team else (points, 0))
        return logged(scoring.write(state, line), "corrected", seat=seat, points=list(line.points))

    def scores(self, state: State) -> dict[int, int]:
        return sheet.scores(state)

    def result(self, state: State) -> sheet.SpicifyResult | None:
        return sheet.result(state) if state.phase == "over" else None

    def describe_rules(self, rules: SpicifyRules) -> list[Phrase]:
        return list(words.describe_rules(rules))

    def try_out(self, rules: SpicifyRules, situation: Json) -> list[str]:
        return list(tryout.try_out(rules, situation))

    def rule_warnings(self, rules: SpicifyRules) -> list[tuple[int, str]]:
        return list(tryout.warnings(rules))

    def scoring_example(self, rules: SpicifyRules) -> list[Phrase]:
        return list(words.scoring_example(rules))

    def set_limits(self, state: State, seat: int, limits: Limits, now: float) -> State:
        if not state.is_present(seat):
            return state
        return watch(with_member(state, replace(state.member(seat), limits=limits)), now)

    def set_absent(self, state: State, seats: frozenset[int], now: float) -> State:
        return interruptions.set_absent(state, seats, now)

    def add_card(self, state: State, card: Card) -> State:
        return interruptions.add_card(state, card)

    def deals(self, card: Card, rules: SpicifyRules) -> bool:
        return rules.keeps(card)

    def withdraw_card(self, state: State, card_id: str, now: float) -> State:
        return interruptions.withdraw_card(state, card_id, now)

    def deal_last(self, state: State, card_ids: Set[str]) -> State:
        return piles.put_last(state, card_ids)

    def open_hot_piles(self, state: State) -> State:
        is_held_back = state.turns_until_hot and any(each.hot for each in state.piles)
        if state.phase == "over" or not is_held_back:
            return state
        return logged(replace(state, is_hot_open=True), "hot_opened")

    def without_warm_up(self, rules: Json) -> Json:
        return {name: value for name, value in rules.items() if name != "hot_after" or not value}

    def table_card(self, state: State) -> Card | None:
        return state.played_card if state.turn else None

    def rules_in_force(self, state: State) -> list[str]:
        return views.rules_in_force(state) if state.turn else []

    def card_outcomes(self, state: State) -> list[tuple[str, Outcome]]:
        return sheet.card_outcomes(state)
