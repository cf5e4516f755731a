"""Cards that moderation adds to a room, or takes from it."""

from typing import Any

from msgspec.structs import replace

from decks.moderation.guests import Writer
from decks.moderation.services.reviewing import MAX_CARDS_PER_ROOM
from games.content import OWN_PREFIX, Card
from games.features import Cards
from games.refusals import Refusal
from hotseat.challenges import own_cards
from hotseat.rooms.service import AnyRoom, bump_version, players


def cards_of(room: AnyRoom) -> Cards[Any]:
    if not room.engine.cards:
        raise Refusal("no_decks", "This game has its own cards.")
    return room.engine.cards


def add(room: AnyRoom, card: Card) -> AnyRoom:
    """The card joins the running game between turns, and every later game in this room."""
    is_known = any(known.id == card.id for known in room.guest_cards)
    if is_known or _is_too_hot(room, card) or len(room.guest_cards) >= MAX_CARDS_PER_ROOM:
        return room
    party = room.party or tuple(member.id for member in players(room) if room.event)
    room = replace(room, guest_cards=(*room.guest_cards, card), party=party)
    if not room.is_running:
        # The lobby counts the table's own cards.
        return bump_version(room) if card.is_own else room
    return _with_play(room, cards_of(room).add_card(room.play, card))


def is_left_out(room: AnyRoom, card: Card) -> bool:
    return _is_too_hot(room, card) or not own_cards.dealt_among(room, [card])


def require_dealt(room: AnyRoom, card: Card) -> None:
    if not is_left_out(room, card):
        return
    if not card.reviewed:
        raise Refusal(
            "left_out", "This table’s rules leave out cards with no topics marked. Mark them first."
        )
    raise Refusal("left_out", "This table’s rules leave out cards like this one.")


def is_of_former_party(room: AnyRoom, author: str) -> bool:
    """A card can be approved after its party has left the table to another."""
    return author in former_authors(room)


def former_authors(room: AnyRoom) -> set[str]:
    former = {gone.id for gone in room.leavers if gone.id < room.party_from}
    former -= {member.id for member in room.members if not member.has_left}
    return {Writer.in_room(room.code, id, "").author for id in former}


def tell_host(room: AnyRoom, now: float) -> AnyRoom:
    """The host's page fetches the cards that wait for them whenever this number rises."""
    return bump_version(room, reviews_version=room.reviews_version + 1)


def clear(room: AnyRoom) -> AnyRoom:
    """The party's own cards go with it, and so does what became of them."""
    ids = {card.id for card in room.guest_cards}
    return replace(
        room,
        guest_cards=(),
        card_outcomes=tuple(each for each in room.card_outcomes if each[1] not in ids),
        earlier_outcomes={id: each for id, each in room.earlier_outcomes.items() if id not in ids},
    )


def remove(room: AnyRoom, card_id: str, now: float) -> AnyRoom:
    """Gives `room` itself if it does not hold the card."""
    kept = tuple(card for card in room.guest_cards if card.id != card_id)
    if len(kept) < len(room.guest_cards):
        room = replace(room, guest_cards=kept)
        room = bump_version(room) if card_id.startswith(OWN_PREFIX) else room
    room = own_cards.without(room, {card_id})
    # A finished game still holds the words of the cards that it did not get to.
    if not (room.is_running or (room.play is not None and card_id.startswith(OWN_PREFIX))):
        return room
    return _with_play(room, cards_of(room).withdraw_card(room.play, card_id, room.game_time(now)))


def bar(room: AnyRoom, card_id: str, now: float) -> AnyRoom:
    """A reported card leaves the running game, and stays out of this room's later ones."""
    if card_id not in room.reported_cards:
        room = replace(room, reported_cards=(*room.reported_cards, card_id))
    return remove(room, card_id, now)


def deal(room: AnyRoom, now: float) -> AnyRoom:
    """Runs after the game's fairness check, lest one player's report stop it from starting."""
    play = room.play
    for card in room.guest_cards:
        if not _is_too_hot(room, card):
            play = cards_of(room).add_card(play, card)
    for card_id in room.reported_cards:
        play = cards_of(room).withdraw_card(play, card_id, now)
    return replace(room, play=play)


def _is_too_hot(room: AnyRoom, card: Card) -> bool:
    return card.heat == "hot" and room.arrangement.max_heat == "cold"


def _with_play(room: AnyRoom, play: object) -> AnyRoom:
    return room if play is room.play else bump_version(room, play=play)
