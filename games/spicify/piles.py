"""Where the cards are: dealt, drawn, added by guests and withdrawn."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence, Set
from random import Random

from msgspec.structs import replace

from games.content import Card, Heat
from games.spicify.state import Piles, State

HEATS: tuple[Heat, ...] = ("cold", "hot")


def deal(
    copies: Sequence[Sequence[Card]], random: Random, *, is_rising: bool = False
) -> tuple[tuple[Card, ...], tuple[Piles, ...]]:
    distinct = dict.fromkeys(card for cards in copies for card in cards)
    positions = {card: position for position, card in enumerate(distinct)}
    rewards = [card.reward for card in distinct]

    def shuffled(cards: Sequence[Card], heat: Heat) -> tuple[int, ...]:
        pile = [positions[card] for card in cards if card.heat == heat]
        random.shuffle(pile)
        if is_rising:
            pile.sort(key=rewards.__getitem__)
        return tuple(pile)

    piles = tuple(Piles(shuffled(cards, "cold"), shuffled(cards, "hot")) for cards in copies)
    return tuple(distinct), piles


def put_last(state: State, card_ids: Set[str]) -> State:
    """A pile that rises by reward still does."""
    is_rising = state.rules.pile_order == "rising"

    def place(position: int) -> tuple[int, bool]:
        card = state.card_at(position)
        return card.reward if is_rising else 0, card.id in card_ids

    def ordered(piles: Piles) -> Piles:
        return Piles(*(tuple(sorted(piles.of(heat), key=place)) for heat in HEATS))

    return replace(state, piles=tuple(map(ordered, state.piles)))


def heats_left(state: State, team: int) -> list[Heat]:
    piles = state.piles_of(team)
    return [heat for heat in HEATS if piles.of(heat)]


def open_heats(state: State, team: int) -> list[Heat]:
    heats = heats_left(state, team)
    return heats[:1] if state.turns_until_hot else heats


def take(state: State, heat: Heat, depth: int) -> State:
    """Remove one card from the drawer's pile."""
    piles = list(state.piles)
    index = state.drawing_team % len(piles)
    pile = piles[index].of(heat)
    piles[index] = piles[index].with_pile(heat, pile[:depth] + pile[depth + 1 :])
    return replace(state, piles=tuple(piles))


def discard(state: State, position: int) -> State:
    """Forget all of a card but its id, unless a pile still holds a copy."""
    card = state.card_at(position)
    if any(position in piles.of(card.heat) for piles in state.piles):
        return state
    return replace(state, cards=(*state.cards[:position], card.id, *state.cards[position + 1 :]))


def id_of(card: Card | str) -> str:
    return card if isinstance(card, str) else card.id


def is_known(state: State, card_id: str) -> bool:
    return any(id_of(card) == card_id for card in (*state.cards, *state.arriving_cards))


def shuffle_in_arrivals(state: State) -> State:
    for card in state.arriving_cards:
        state = _shuffle_in(state, card)
    return replace(state, arriving_cards=())


def _shuffle_in(state: State, card: Card) -> State:
    position = len(state.cards)
    random = state.random(f"arrival {position}")

    def into(piles: Piles) -> Piles:
        pile = list(piles.of(card.heat))
        first, last = 0, len(pile)
        if state.rules.pile_order == "rising":
            rewards = [state.card_at(each).reward for each in pile]
            first, last = bisect_left(rewards, card.reward), bisect_right(rewards, card.reward)
        pile.insert(random.randint(first, last), position)
        return piles.with_pile(card.heat, tuple(pile))

    return replace(state, cards=(*state.cards, card), piles=tuple(map(into, state.piles)))


def is_in_play(state: State, card_id: str) -> bool:
    cards = (*state.cards, *state.arriving_cards)
    return any(isinstance(card, Card) and card.id == card_id for card in cards)


def remove_copies(state: State, card_id: str) -> State:
    """Take every copy of a card from the piles. The one on the table is the turn's to settle."""
    gone = {position for position, card in enumerate(state.cards) if id_of(card) == card_id}
    spent = gone - {state.turn.position} if state.turn else gone

    def without(pile: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(position for position in pile if position not in gone)

    cards = [card_id if position in spent else card for position, card in enumerate(state.cards)]
    return replace(
        state,
        cards=tuple(cards) if gone else (*cards, card_id),
        piles=tuple(Piles(without(piles.cold), without(piles.hot)) for piles in state.piles),
        arriving_cards=tuple(card for card in state.arriving_cards if card.id != card_id),
    )
