"""The six steps of a turn."""

from typing import get_args

from msgspec.structs import replace

from games.content import Heat
from games.spicify import figures, limits, piles, teams
from games.spicify.flow import end_turn, enter
from games.spicify.state import Modifiers, PickSymbol, SexSymbol, State, Turn, logged, with_turn


def draw(state: State, now: float, heat: Heat) -> State:
    pile = state.piles_of(state.drawing_team).of(heat)
    suitable = (
        depth
        for depth, position in enumerate(pile)
        if limits.may_be_drawn(state, state.card_at(position))
    )
    depth = next(suitable, None)
    turn = Turn(pile[depth or 0], drawn_at=state.moment + 1, nothing_suited=depth is None)
    state = replace(piles.take(state, heat, depth or 0), turn=turn, skipped=())
    state = with_turn(state, modifiers=_draw_modifiers(state), figures=figures.on_drawing(state))
    return enter(logged(state, "drew", seat=state.drawer, heat=heat), "decide", now)


def _draw_modifiers(state: State) -> Modifiers | None:
    if not state.rules.modifiers or state.is_couple or state.card.partner == "none":
        return None
    random = state.random("modifiers")
    sex, pick = random.choice(get_args(SexSymbol)), random.choice(get_args(PickSymbol))
    return Modifiers("either" if state.rules.ignore_sex else sex, pick)


def refuse(state: State, now: float) -> State:
    return end_turn(state, "refused", now)


def penalty(state: State, now: float) -> State:
    state = logged(with_turn(state, is_forfeit=True), "chose_forfeit", seat=state.drawer)
    return enter(state, "perform", now)


def accept(state: State, now: float, garments: int = 0, bonuses: tuple[str, ...] = ()) -> State:
    if _avoids_every_random_partner(state):
        # Going on to the teammates would prove the limit to any opponent who fits.
        return veto(state, now)
    state = with_turn(state, drawer_garments=garments, bonuses=bonuses)
    state = logged(state, "accepted", seat=state.drawer)
    if state.card.partner == "none":
        return enter(state, "perform", now)
    if state.is_couple:
        return pick(state, now, state.opponents.seats[0])
    return seek_opponent(state, now)


def _avoids_every_random_partner(state: State) -> bool:
    if state.card.partner == "none" or teams.pick_symbol(state) != "random":
        return False
    fitting = teams.candidates(state, teammates=False)
    return bool(fitting) and all(limits.avoids(state, state.drawer, seat) for seat in fitting)


def seek_opponent(state: State, now: float) -> State:
    candidates = teams.candidates(state, teammates=False)
    if candidates and teams.pick_symbol(state) != "random":
        return enter(state, "pick", now)
    # Shuffling before leaving anyone out means that a limit changes only the picks it must.
    state.random("partner").shuffle(candidates)
    for seat in candidates:
        if not limits.avoids(state, state.drawer, seat):
            return pick(state, now, seat)
    return seek_teammate(logged(state, "no_opponent"), now)


def seek_teammate(state: State, now: float) -> State:
    if not teams.candidates(state, teammates=True):
        return give_up(state, now)
    return enter(state, "fallback", now)


def pick(state: State, now: float, partner: int) -> State:
    state = logged(with_turn(state, partner=partner), "asked", seat=state.drawer, partner=partner)
    return enter(state, "ask", now)


def join(state: State, now: float, garments: int = 0) -> State:
    state = logged(with_turn(state, partner_garments=garments), "joined", seat=state.table.partner)
    return enter(state, "perform", now)


def decline(state: State, now: float) -> State:
    if state.is_couple:
        return end_turn(state, "declined", now)
    return _pass_over_partner(state, "declined", now)


def go_unanswered(state: State, now: float) -> State:
    state = with_turn(state, unanswered=(*state.table.unanswered, state.table.partner))
    return _pass_over_partner(state, "no_answer", now)


def _pass_over_partner(state: State, event: str, now: float) -> State:
    partner = state.table.partner
    state = with_turn(state, partner=None, declined=(*state.table.declined, partner))
    return seek_teammate(logged(state, event, seat=partner), now)


def give_up(state: State, now: float) -> State:
    return end_turn(state, "no_partner", now)


def done(state: State, now: float) -> State:
    return end_turn(state, "forfeit" if state.table.is_forfeit else "done", now)


def veto(state: State, now: float) -> State:
    """Takes no seat: who vetoed is never known beyond the check that they may."""
    return end_turn(state, "vetoed", now)
