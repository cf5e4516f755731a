"""What each legal move does."""

from msgspec.structs import replace

from games.spicy.actions import Copy, Laying
from games.spicy.cards import NUMBER_OF, SPICE_OF, without
from games.spicy.history import spelt
from games.spicy.scoring import awards, ended, reason_to_end, with_awards, with_course_marked
from games.spicy.state import State, Top

LOSER_DRAWS = 2


def lay(state: State, seat: int, action: Laying, claim: str, now: float) -> State:
    top = Top(seat, action.card, claim, state.moment + 1, is_copy=isinstance(action, Copy))
    swapped = len(action.extras)
    extras = {"extras": swapped, "drawn": _drawable(state, swapped)} if swapped else {}
    state = state.logged("copy" if top.is_copy else "play", seat=seat, claim=claim, **extras)
    letters = spelt((claim, action.card, *action.extras))
    state = _finish_raid(state).noted("c" if top.is_copy else "p", seat, letters)
    player = state.player(seat)
    hand, played = without(player.hand, action.cards), player.played + action.cards
    state = state.with_player(replace(player, hand=hand, played=played))
    state = replace(state, top=top, stack=state.stack + len(action.cards))
    state = _next_turn(_draw(state, seat, swapped), state.seat_after(seat), now)
    return state if state.phase == "over" else _await_challenges(state, seat, now)


def pass_turn(state: State, now: float, **details: str) -> State:
    seat = state.turn
    state = _draw(state.noted("s", seat), seat, 1).logged("pass", seat=seat, **details)
    return _next_turn(state, state.seat_after(seat), now)


def challenge(state: State, top: Top, challenger: int, trait: str, now: float) -> State:
    upheld = state.rulebook.is_true(top.card, top.claim, trait)
    winner, loser = (top.seat, challenger) if upheld else (challenger, top.seat)
    earns_trophy = upheld and state.phase == "last_card"
    holding = _holding(state, top, loser)
    state = with_awards(state, holding, winner, loser).logged(
        "challenge",
        seat=challenger,
        owner=top.seat,
        trait=trait,
        claim=top.claim,
        card=top.card,
        winner=winner,
        cards=state.stack,
        drawn=_drawable(state, LOSER_DRAWS),
        **({"rules": awards(state.rules, holding, winner, loser)} if holding else {}),
    )
    state = state.noted("x", challenger, f"{trait[0]}{state.place_of(winner)}")
    state = _draw(_award_stack(_show(state, top), winner), loser, LOSER_DRAWS)
    if earns_trophy:
        state = _award_trophy(state, winner)
    return _next_turn(with_course_marked(state), loser, now)


def _holding(state: State, top: Top, loser: int) -> list[int]:
    if not state.rules.custom_rules:
        return []
    facts = {
        "was_lie": (loser == top.seat,),
        "stack": state.stack,
        "number": NUMBER_OF[top.claim],
        "spice": (SPICE_OF[top.claim],),
        "until_end": len(state.pile),
    }
    return state.rules.matcher.holding(facts)


def allow(state: State, seat: int, now: float) -> State:
    waiting = tuple(other for other in state.waiting if other != seat)
    return replace(state, waiting=waiting) if waiting else stop_waiting(state, now)


def stop_waiting(state: State, now: float) -> State:
    if state.phase == "hold" or state.top is None:
        return state.entering("turn", now)
    state = _award_trophy(replace(state, top=replace(state.top, is_safe=True)), state.top.seat)
    return _next_turn(with_course_marked(state), state.turn, now)


def _await_challenges(state: State, owner: int, now: float) -> State:
    others = tuple([player.seat for player in state.players if player.seat != owner])
    if not state.player(owner).hand:
        return state.logged("last_card", seat=owner).entering("last_card", now, others)
    return state.entering("hold", now, others) if state.rules.challenge_seconds else state


def _next_turn(state: State, seat: int, now: float) -> State:
    state = replace(state, turn=seat, moment=state.moment + 1)
    reason = reason_to_end(state)
    return ended(state, reason) if reason else state.entering("turn", now)


def _drawable(state: State, count: int) -> int:
    """A draw stops at World's End."""
    return min(count, len(state.pile))


def _draw(state: State, seat: int, count: int) -> State:
    if not count:
        return state
    player = state.player(seat)
    state = state.with_player(replace(player, hand=player.hand + state.pile[:count]))
    return replace(state.noted("d", seat, spelt(state.pile[:count])), pile=state.pile[count:])


def _show(state: State, top: Top) -> State:
    owner, is_truth = state.player(top.seat), top.card == top.claim
    owner = replace(
        owner,
        played=owner.played[:-1],
        truths=owner.truths + is_truth,
        lies=owner.lies + (not is_truth),
    )
    return replace(state.with_player(owner), shown=(*state.shown, top.card))


def _finish_raid(state: State) -> State:
    raider = state.raider
    if raider is None:
        return state
    state = state.noted("r", raider).logged("raid", seat=raider, cards=state.stack)
    return _award_stack(state, raider)


def _award_stack(state: State, seat: int) -> State:
    player = state.player(seat)
    state = state.with_player(replace(player, won=player.won + state.stack))
    return replace(state, stack=0, top=None)


def _award_trophy(state: State, seat: int) -> State:
    player = state.player(seat)
    state = state.with_player(replace(player, trophies=player.trophies + 1)).noted("t", seat)
    drawn = 0 if reason_to_end(state) else _drawable(state, state.rules.hand_size)
    return _draw(state.logged("trophy", seat=seat, drawn=drawn), seat, drawn)
