"""What goes with a party, and what goes with a guest who asks to be forgotten."""

from collections.abc import Set

from msgspec.structs import replace

from hotseat.challenges import guest_cards, own_cards
from hotseat.rooms.service import AnyRoom, bump_version, players


def clear(room: AnyRoom) -> AnyRoom:
    arrangement = replace(room.arrangement, seen=())
    return replace(guest_cards.clear(room), arrangement=arrangement, party_sets=())


def follow(room: AnyRoom, now: float) -> AnyRoom:
    """Outside events, a party lasts while anyone stays who has sat with the others."""
    if room.event or not room.engine.cards:
        return room
    here = tuple(member.id for member in players(room))
    if room.card_party and set(room.card_party).isdisjoint(here):
        for card in (*own_cards.cards_in(room.arrangement), *room.guest_cards):
            if card.is_own:
                room = guest_cards.remove(room, card.id, now)
        room = bump_version(clear(room), party_from=room.next_id)
    return room if here == room.card_party else replace(room, card_party=here)


def forget(room: AnyRoom, member_ids: Set[int], now: float) -> AnyRoom:
    for own in room.arrangement.own_cards:
        if own.writer in member_ids:
            room = guest_cards.remove(room, own.card.id, now)
    return room
