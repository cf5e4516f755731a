"""What each seat may do now."""

from games.engine import Offer
from games.spicify import limits, piles, scoring, teams
from games.spicify.rules import Bonus
from games.spicify.state import State


def offers(state: State, seat: int | None) -> list[Offer]:
    if seat is None or not state.is_present(seat):
        return []
    answers = _answers(state, seat) if seat in teams.awaited(state) else []
    if state.turn is None:
        return answers
    return [*answers, {"type": "veto", "at": state.turn.drawn_at, "choices": {}}]


def bonuses_for_card(state: State) -> list[Bonus]:
    """Everyone sees these, so no limit shortens them."""
    return [bonus for bonus in state.rules.bonuses if bonus.applies_to(state.card)]


def _answers(state: State, seat: int) -> list[Offer]:
    if state.turn is None:
        return [_offer(state, "draw", heat=piles.open_heats(state, state.drawing_team))]
    if _is_held_back(state, seat):
        is_free_to_decline = state.phase == "ask" and not state.is_couple
        return [_offer(state, "decline")] if is_free_to_decline else []
    match state.phase:
        case "decide":
            return [_accept(state), _offer(state, "penalty"), _offer(state, "refuse")]
        case "pick":
            return [_offer(state, "pick", partner=teams.candidates(state, teammates=False))]
        case "ask":
            return [_yes(state, "join", seat), _offer(state, "decline")]
        case "fallback":
            teammates = teams.candidates(state, teammates=True)
            return [_offer(state, "pick", partner=teammates), _offer(state, "give_up")]
        case _:
            return [_offer(state, "done")]


def _is_held_back(state: State, seat: int) -> bool:
    turn = state.table
    if seat not in (state.drawer, turn.partner):
        return False
    return turn.nothing_suited or limits.is_crossed(state, seat)


def _accept(state: State) -> Offer:
    offer = _yes(state, "accept", state.drawer)
    own = state.member(state.drawer).limits
    labels = [bonus.label for bonus in bonuses_for_card(state) if limits.bonus_suits(bonus, own)]
    return offer | {"optional": {"bonuses": labels}} if labels else offer


def _yes(state: State, kind: str, seat: int) -> Offer:
    if state.rules.clothing_adjustment:
        counts = limits.garment_choices(state, seat)
        offer = _offer(state, kind, garments=counts)
    else:
        counts, offer = [0], _offer(state, kind)
    base = [{"garments": n, "points": scoring.before_floor(state, seat, n)} for n in counts]
    return offer | {"stakes": {"base": base}}


def _offer(state: State, kind: str, **choices: object) -> Offer:
    return {"type": kind, "at": state.moment, "choices": choices}
