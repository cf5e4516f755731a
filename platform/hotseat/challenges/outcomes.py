"""What became of the cards that a room has drawn."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from games.content import OWN_PREFIX, Card, Limits, Outcome
from games.spicify.limits import suits
from hotseat.challenges import sets
from hotseat.rooms.service import AnyRoom

MAX_OUTCOMES = 2000
MAX_SETS = 50


def record(room: AnyRoom) -> AnyRoom:
    """Add the game that has just finished. A long record is added up, and never cut short."""
    outcomes = ((room.games_finished, *outcome) for outcome in of_this_game(room))
    room = replace(room, card_outcomes=(*room.card_outcomes, *outcomes))
    if len(room.card_outcomes) <= MAX_OUTCOMES:
        return room
    return replace(room, card_outcomes=(), earlier_outcomes=dict(_recorded(room)))


def note_sets(room: AnyRoom) -> AnyRoom:
    """Outcomes hold only ids. An event's guests rate the cards later, and need their words."""
    chosen = (choice for group in room.arrangement.sets for choice in group if room.event)
    return replace(room, played_sets=tuple(dict.fromkeys((*room.played_sets, *chosen)))[-MAX_SETS:])


def of_this_game(room: AnyRoom) -> list[tuple[str, Outcome]]:
    return room.engine.cards.card_outcomes(room.play) if room.engine.cards else []


def of_deck_cards(room: AnyRoom) -> dict[str, Counter[Outcome]]:
    """By card, over all the room's games. Guests' cards are for one night, and are left out."""
    counts = _recorded(room)
    for card_id, outcome in of_this_game(room) if room.is_running else ():
        counts[card_id][outcome] += 1
    left_out = {"", *(card.id for card in room.guest_cards)}
    left_out |= {card_id for card_id in counts if card_id.startswith(OWN_PREFIX)}
    return {card_id: counted for card_id, counted in counts.items() if card_id not in left_out}


def seen_by(room: AnyRoom, guest: str, *limits: Limits) -> list[Card]:
    """The decks' cards of the guest's finished games. One set aside may have been covered."""
    games = {placing.game_number for placing in room.placings if placing.guest == guest}
    shown = [id for n, id, outcome in room.card_outcomes if n in games and outcome != "set_aside"]
    cards = {card.id: card for card in sets.cards_in(room.played_sets if shown else ())}
    seen = (cards[id] for id in shown if id in cards)
    return [card for card in seen if all(suits(card, each) for each in limits)]


def _recorded(room: AnyRoom) -> defaultdict[str, Counter[Outcome]]:
    earlier = {card_id: Counter(counted) for card_id, counted in room.earlier_outcomes.items()}
    counts = defaultdict(Counter, earlier)
    for _, card_id, outcome in room.card_outcomes:
        counts[card_id][outcome] += 1
    return counts
