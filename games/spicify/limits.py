"""Private limits. They act only as a veto or a decline that a person could have given."""

from typing import Literal

from games.content import Card, Limits
from games.spicify.state import State, with_turn

DELAY_SECONDS = (2, 6)
MAX_GARMENTS = 5


def suits(card: Card, limits: Limits) -> bool:
    if card.clothes > limits.max_clothes or (card.heat, limits.max_heat) == ("hot", "cold"):
        return False
    if not limits.avoid_topics:
        return True
    avoided = {topic.casefold() for topic in limits.avoid_topics}
    return card.reviewed and avoided.isdisjoint(topic.casefold() for topic in card.topics)


def avoids(state: State, seat: int, other: int) -> bool:
    return other in state.member(seat).limits.avoid_seats


def may_be_drawn(state: State, card: Card) -> bool:
    if not state.is_couple:
        return suits(card, state.member(state.drawer).limits)
    one, other = (member.seat for member in state.members)
    if card.partner != "none" and (avoids(state, one, other) or avoids(state, other, one)):
        return False
    return all(suits(card, member.limits) for member in state.members)


def garment_choices(state: State, seat: int) -> list[int]:
    lowest = -MAX_GARMENTS if state.card.clothes > 0 else 0
    return list(range(lowest, (MAX_GARMENTS if _may_undress(state, seat) else 0) + 1))


def _may_undress(state: State, seat: int) -> bool:
    return state.card.clothes < min(state.rules.max_clothes, state.member(seat).limits.max_clothes)


def is_crossed(state: State, seat: int) -> bool:
    """Whether the turn, as it stands, asks of this participant something beyond their limits."""
    turn = state.table
    is_drawer = seat == state.drawer
    other = turn.partner if is_drawer else state.drawer
    garments = turn.drawer_garments if is_drawer else turn.partner_garments
    return (
        not suits(state.card, state.member(seat).limits)
        or (other is not None and avoids(state, seat, other))
        or (garments > 0 and not _may_undress(state, seat))
    )


def verdict(state: State) -> Literal["veto", "decline"] | None:
    """What the limits will do to this turn, once their delay is over."""
    if state.turn is None:
        return None
    if is_crossed(state, state.drawer) or not may_be_drawn(state, state.card):
        return "veto"
    if state.turn.partner is None or not is_crossed(state, state.turn.partner):
        return None
    return "decline" if state.phase == "ask" and not state.is_couple else "veto"


def watch(state: State, now: float) -> State:
    """Start, keep or drop the secret delay. Every change to a turn or to a limit ends here."""
    if state.turn is None:
        return state
    if verdict(state) is None:
        return with_turn(state, limit_acts_at=None, nothing_suited=False)
    if state.turn.limit_acts_at is not None:
        return state
    return with_turn(state, limit_acts_at=now + state.random("delay").uniform(*DELAY_SECONDS))
