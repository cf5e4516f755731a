"""Whether a seat may make a move now."""

from games.refusals import Refusal
from games.spicy import moves
from games.spicy.actions import Allow, AnyAction, Challenge, Copy, Laying, Pass, Play
from games.spicy.cards import without
from games.spicy.state import State, Top


def judge(state: State, seat: int, action: AnyAction, now: float) -> State:
    state.player(seat)
    if state.phase == "over":
        raise Refusal("stale", "The game is over.")
    match action:
        case Play():
            return _play(state, seat, action, now)
        case Copy():
            return _copy(state, seat, action, now)
        case Pass():
            _check_turn(state, seat, action.at)
            return moves.pass_turn(state, now)
        case Challenge():
            return _challenge(state, seat, action, now)
        case Allow():
            return _allow(state, seat, action, now)


def traits_of(top: Top) -> list[str]:
    return ["both"] if top.is_copy else ["number", "spice"]


def _play(state: State, seat: int, action: Play, now: float) -> State:
    _check_turn(state, seat, action.at)
    _check_cards(state, seat, action, action.claim)
    if action.claim not in state.legal_claims:
        return moves.pass_turn(state, now, why="illegal_claim")
    if _is_unannounced(state, seat, action):
        return moves.pass_turn(state, now, why="unannounced")
    return moves.lay(state, seat, action, action.claim, now)


def _copy(state: State, seat: int, action: Copy, now: float) -> State:
    top = _answered_top(state, seat, action.at)
    if not state.rulebook.can_be_copied(top.claim):
        raise Refusal("no_copying", "Copying is not part of this table’s rules.")
    if state.phase == "last_card":
        raise Refusal("no_copying", "A last card cannot be copied.")
    if state.copyable_top is None:
        raise _too_late()
    _check_cards(state, seat, action, top.claim)
    if _is_unannounced(state, seat, action):
        raise Refusal("unannounced", "Announce your last card before you lay it.")
    return moves.lay(state, seat, action, top.claim, now)


def _challenge(state: State, seat: int, action: Challenge, now: float) -> State:
    top = _answered_top(state, seat, action.at)
    if action.trait not in traits_of(top):
        raise Refusal("wrong_trait", "A copy is challenged on both traits, any other card on one.")
    return moves.challenge(state, top, seat, action.trait, now)


def _allow(state: State, seat: int, action: Allow, now: float) -> State:
    _answered_top(state, seat, action.at)
    if seat not in state.waiting:
        raise Refusal("stale", "Nobody is waiting for your answer any more.")
    return moves.allow(state, seat, now)


def _check_turn(state: State, seat: int, at: int) -> None:
    if at != state.moment:
        raise _too_late()
    if seat != state.turn:
        raise Refusal("not_your_turn", "It is not your turn.")
    if state.phase != "turn":
        raise Refusal("held", "Wait a moment: the others may still challenge.")


def _answered_top(state: State, seat: int, at: int) -> Top:
    top = state.open_top
    if top is None or top.at != at:
        raise _too_late()
    if top.seat == seat:
        raise Refusal("own_card", "That is your own card.")
    return top


def _check_cards(state: State, seat: int, action: Laying, claim: str) -> None:
    if len(action.extras) > state.rulebook.max_extras(claim):
        raise Refusal("no_extras", "No extra cards can go under this claim.")
    try:
        without(state.player(seat).hand, action.cards)
    except ValueError:
        raise Refusal("not_in_hand", "That card is not in your hand.") from None


def _is_unannounced(state: State, seat: int, action: Laying) -> bool:
    is_last = len(state.player(seat).hand) == 1
    return is_last and state.rules.announce_last_card and not action.announce


def _too_late() -> Refusal:
    return Refusal("stale", "Too late: the game has moved on.")
