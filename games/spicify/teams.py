"""Who plays with whom, who draws next, and who may be a partner."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.content import Sex
from games.engine import Player, Teams
from games.spicify.state import PickSymbol, SexSymbol, State, with_team

MAX_PLAYERS = 16


def propose(players: Sequence[Player]) -> Teams:
    """Deal the players out by sex, so that both the sexes and the sizes are even."""
    dealt = sorted(range(len(players)), key=lambda index: players[index].sex)
    halves = sorted((sorted(dealt[0::2]), sorted(dealt[1::2])), key=lambda half: 0 not in half)
    return tuple(tuple(players[index].seat for index in half) for half in halves)


def call_drawer(state: State, index: int) -> State:
    team = state.teams[index]
    state = with_team(state, index, next_index=team.next_index % len(team.seats) + 1)
    return replace(state, drawer=team.next_drawer)


def drop_from_rotation(state: State, seat: int) -> State:
    index = state.member(seat).team
    team = state.teams[index]
    return with_team(
        state,
        index,
        seats=tuple(other for other in team.seats if other != seat),
        next_index=team.next_index - (seat in team.seats[: team.next_index]),
    )


def seat_latecomers(state: State) -> State:
    for member in state.members:
        seats = state.teams[member.team].seats
        if not member.has_left and member.seat not in seats:
            state = with_team(state, member.team, seats=(*seats, member.seat))
    return state


def smaller_team(state: State) -> int:
    """Of two teams of one size, the one that is behind."""
    present = [member.team for member in state.members if not member.has_left]
    return min((0, 1), key=lambda team: (present.count(team), state.teams[team].score))


def pick_symbol(state: State) -> PickSymbol:
    modifiers = state.table.modifiers
    return modifiers.pick if modifiers else state.card.pick


def candidates(state: State, *, teammates: bool) -> list[int]:
    """Everyone who fits the sex symbol and has not been asked. Limits never shorten this."""
    team = state.teams[state.drawing_team] if teammates else state.opponents
    symbol, drawer = _sex_symbol(state), state.member(state.drawer)
    return [
        seat
        for seat in team.seats
        if seat != drawer.seat
        and seat not in state.table.declined
        and _fits(symbol, drawer.sex, state.member(seat).sex)
    ]


def _sex_symbol(state: State) -> SexSymbol:
    if state.table.modifiers:
        return state.table.modifiers.sex
    return "opposite" if state.card.partner == "opposite" else "either"


def _fits(symbol: SexSymbol, drawer: Sex, partner: Sex) -> bool:
    if symbol == "either" or "unspecified" in (drawer, partner):
        return True
    return (drawer == partner) == (symbol == "same")


def awaited(state: State) -> tuple[int, ...]:
    if state.phase == "over":
        return ()
    if state.phase == "pick" and pick_symbol(state) == "other_team":
        return (state.opponents.next_drawer,)
    if state.turn is None or state.turn.partner is None:
        return (state.drawer,)
    return (state.turn.partner,) if state.phase == "ask" else (state.drawer, state.turn.partner)
