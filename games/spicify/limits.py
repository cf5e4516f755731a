"""Private limits. They act only as a veto or a decline that a person could have given."""

from typing import Literal

from games.content import MAX_CLOTHES, Card, Limits, is_clear_of
from games.spicify.rules import Bonus
from games.spicify.state import State, with_turn

DELAY_SECONDS = (2, 6)
MAX_GARMENTS = 5

Verdict = Literal["veto", "decline"]


def suits(card: Card, limits: Limits) -> bool:
    """`card` is as it was written: no house rule changes what its words ask for."""
    if card.clothes > limits.max_clothes or (card.heat, limits.max_heat) == ("hot", "cold"):
        return False
    return is_clear_of(card.reviewed_topics, limits.avoid_topics)


def bonus_suits(bonus: Bonus, limits: Limits) -> bool:
    return is_clear_of(bonus.involves, limits.avoid_topics)


def avoids(state: State, seat: int, other: int) -> bool:
    return other in state.member(seat).limits.avoid_seats


def may_be_drawn(state: State, card: Card) -> bool:
    return not _against_drawing(state, card)


def _against_drawing(state: State, card: Card) -> list[int]:
    if not state.is_couple:
        return [] if suits(card, state.member(state.drawer).limits) else [state.drawer]
    one, other = state.members
    return [
        member.seat
        for member, partner in ((one, other), (other, one))
        if not suits(card, member.limits)
        or (card.partner != "none" and avoids(state, member.seat, partner.seat))
    ]


def garment_choices(state: State, seat: int) -> list[int]:
    lowest = -MAX_GARMENTS if state.card.clothes > 0 else 0
    return list(range(lowest, _most_garments_off(state, seat) + 1))


def _most_garments_off(state: State, seat: int) -> int:
    ceiling = min(state.rules.max_clothes, state.member(seat).limits.max_clothes)
    levels = max(0, ceiling - state.written_card.clothes)
    return MAX_GARMENTS if levels and ceiling == MAX_CLOTHES else levels


def is_crossed(state: State, seat: int) -> bool:
    """Whether the turn, as it stands, asks of this participant something beyond their limits."""
    turn, limits = state.table, state.member(seat).limits
    is_drawer = seat == state.drawer
    other = turn.partner if is_drawer else state.drawer
    garments = turn.drawer_garments if is_drawer else turn.partner_garments
    return (
        not suits(state.written_card, limits)
        or not all(bonus_suits(bonus, limits) for bonus in state.ticked_bonuses)
        or (other is not None and avoids(state, seat, other))
        or garments > _most_garments_off(state, seat)
    )


def objections(state: State) -> dict[int, Verdict]:
    """Whose limits this turn crosses, and what each would answer."""
    if state.turn is None:
        return {}
    found: dict[int, Verdict] = dict.fromkeys(_against_drawing(state, state.written_card), "veto")
    if is_crossed(state, state.drawer):
        found[state.drawer] = "veto"
    if state.turn.partner is not None and is_crossed(state, state.turn.partner):
        is_free_to_decline = state.phase == "ask" and not state.is_couple
        found[state.turn.partner] = "decline" if is_free_to_decline else "veto"
    return found


def verdict(state: State) -> Verdict | None:
    """What follows the delay. An answer from somebody who is absent would give their limit away."""
    answers = {answer for seat, answer in objections(state).items() if seat not in state.absent}
    return "veto" if "veto" in answers else "decline" if answers else None


def watch(state: State, now: float) -> State:
    """Start, keep or drop the secret delay. Each change to a turn, limit or presence ends here."""
    if state.turn is None:
        return state
    if not objections(state):
        return with_turn(state, limit_acts_at=None, nothing_suited=False)
    if verdict(state) is None:
        return with_turn(state, limit_acts_at=None)
    if state.turn.limit_acts_at is not None:
        return state
    return with_turn(state, limit_acts_at=now + state.random("delay").uniform(*DELAY_SECONDS))
