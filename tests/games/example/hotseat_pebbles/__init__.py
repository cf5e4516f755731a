"""Players take one to three pebbles in turn. Whoever takes the last one wins."""

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from games.engine import Engine, Json, Offer, Setup
from games.refusals import Refusal
from games.rules import Preset, Rules


class PebblesRules(Rules):
    pile: int = Field(15, ge=4, le=50, title="Pebbles", description="How many the pile holds.")


class State(Struct, frozen=True):
    # In the order of play. It is the first one's turn.
    seats: tuple[int, ...]
    pile: int
    moment: int
    winner: int | None = None
    reason: str | None = None


class Pebbles(Engine[State, PebblesRules]):
    id = "pebbles"
    name = "Pebbles"
    summary = "Take one, two or three. Whoever takes the last pebble wins."
    adults_only = False
    min_players = 2
    max_players = 4
    rules_model = PebblesRules
    state_type = State
    presets = {"quick": Preset("Quick", {"pile": 7})}

    def start(self, setup: Setup[PebblesRules], seed: int, now: float) -> State:
        seats = tuple(player.seat for player in setup.players)
        if not self.min_players <= len(seats) <= self.max_players:
            raise Refusal("wrong_player_count", "Pebbles needs 2 to 4 players.")
        first = seats.index(setup.starter) if setup.starter in seats else 0
        return State(seats[first:] + seats[:first], setup.rules.pile, setup.first_moment)

    def offers(self, state: State, seat: int | None) -> list[Offer]:
        if state.reason or seat != state.seats[0]:
            return []
        counts = [count for count in (1, 2, 3) if count <= state.pile]
        return [{"type": "take", "at": state.moment, "choices": {"count": counts}}]

    def apply(self, state: State, seat: int, action: Json, now: float) -> State:
        if action.get("at") != state.moment:
            raise Refusal("stale", "The game has moved on.")
        count = action.get("count")
        counts = [n for offer in self.offers(state, seat) for n in offer["choices"]["count"]]
        if action.get("type") != "take" or type(count) is not int or count not in counts:
            raise Refusal("not_allowed", "You cannot do that now.")
        state = State((*state.seats[1:], seat), state.pile - count, state.moment + 1)
        return state if state.pile else replace(state, winner=seat, reason="last_pebble")

    def public_view(self, state: State) -> Json:
        return {"pile": state.pile, "turn": state.seats[0]}

    def scores(self, state: State) -> dict[int, int]:
        return {seat: int(seat == state.winner) for seat in state.seats}
