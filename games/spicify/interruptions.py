"""What happens to a game from outside: time, people coming and going, and moderation."""

from msgspec.structs import replace

from games.content import Card
from games.engine import Player
from games.refusals import Refusal
from games.spicify import flow, limits, piles, teams, turns
from games.spicify.state import Member, State, logged, with_member, with_turn


def deadline(state: State) -> float | None:
    # A card's own timer only informs: the participants say when they are done.
    decision = state.clock.ends_at if state.clock and state.phase != "perform" else None
    secret = state.turn.limit_acts_at if state.turn else None
    return min((time for time in (decision, secret) if time is not None), default=None)


def expire(state: State, now: float) -> State:
    due = deadline(state)
    if due is None or now < due:
        return state
    if state.turn is None or state.turn.limit_acts_at != due:
        return go_on_without_answer(state, now)
    answer = turns.decline if limits.verdict(state) == "decline" else turns.veto
    return limits.watch(answer(state, now), now)


def postpone(state: State, seconds: float) -> State:
    if state.turn and state.turn.limit_acts_at is not None:
        state = with_turn(state, limit_acts_at=state.turn.limit_acts_at + seconds)
    clock = state.clock and replace(state.clock, ends_at=state.clock.ends_at + seconds)
    return replace(state, clock=clock, skipped=())


def go_on_without_answer(state: State, now: float) -> State:
    """Silence is never a yes, and never costs anything."""
    if state.turn is None:
        state = replace(state, skipped=tuple(sorted({*state.skipped, state.drawer})))
        return flow.next_turn(logged(state, "skipped", seat=state.drawer), now)
    if state.phase == "ask" and not state.is_couple:
        return limits.watch(turns.go_unanswered(state, now), now)
    return flow.end_turn(state, "set_aside", now)


def is_stalled(state: State) -> bool:
    if state.phase != "draw" or not state.skipped:
        return False
    drawing = (team for index, team in enumerate(state.teams) if piles.heats_left(state, index))
    return all(seat in state.skipped for team in drawing for seat in team.seats)


def leave(state: State, seat: int, now: float) -> State:
    was_awaited = seat in teams.awaited(state)
    # Only the team is kept, for the score and a return: sex, prize and limits go with them.
    state = with_member(state, Member(seat, state.member(seat).team, has_left=True))
    if state.phase == "over":
        return state
    state = logged(teams.drop_from_rotation(state, seat), "left", seat=seat)
    is_team_empty = not all(team.seats for team in state.teams)
    if state.turn is None:
        return flow.next_turn(state, now) if was_awaited or is_team_empty else state
    if seat == state.drawer or is_team_empty:
        return flow.end_turn(state, "set_aside", now)
    if was_awaited:
        return go_on_without_answer(state, now)
    return limits.watch(_move_on_if_nobody_fits(state, now), now)


def _move_on_if_nobody_fits(state: State, now: float) -> State:
    if state.phase == "pick" and not teams.candidates(state, teammates=False):
        return turns.seek_opponent(state, now)
    if state.phase == "fallback" and not teams.candidates(state, teammates=True):
        return turns.give_up(state, now)
    return state


def join(state: State, player: Player) -> State:
    if state.is_present(player.seat):
        return state
    if sum(not member.has_left for member in state.members) >= teams.MAX_PLAYERS:
        raise Refusal("room_full", "Every seat is taken. You can still watch.")
    before = state.find(player.seat)
    team = before.team if before else teams.smaller_team(state)
    state = with_member(state, Member(player.seat, team, player.sex, limits=player.limits))
    state = logged(state, "arrived", seat=player.seat, team=team)
    return state if state.turn else teams.seat_latecomers(state)


def set_absent(state: State, seats: frozenset[int], now: float) -> State:
    absent = tuple(sorted(seats))
    return state if absent == state.absent else limits.watch(replace(state, absent=absent), now)


def add_card(state: State, card: Card) -> State:
    if state.phase == "over" or piles.is_known(state, card.id) or not state.rules.keeps(card):
        return state
    arriving = (*state.arriving_cards, card)
    uses_clothes = state.uses_clothes or card.clothes > 0
    state = replace(state, arriving_cards=arriving, uses_clothes=uses_clothes)
    state = logged(state, "card_added", heat=card.heat)
    return state if state.turn else piles.shuffle_in_arrivals(state)


def withdraw_card(state: State, card_id: str, now: float) -> State:
    if not piles.is_in_play(state, card_id):
        return state
    state = piles.remove_copies(state, card_id)
    if state.phase == "over":
        return state
    if state.turn is None:
        return state if piles.heats_left(state, state.drawing_team) else flow.next_turn(state, now)
    return flow.end_turn(state, "withdrawn", now) if state.card.id == card_id else state
