"""Sparing a party the sets that it has played, and the cards that its host's device has seen."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from decks import access, library
from decks.cards import whole_sets
from decks.moderation.guests import key_of
from games.content import Card, CardSet
from games.refusals import NotFound
from hotseat.accounts.models import User
from hotseat.challenges import own_cards
from hotseat.rooms.service import AnyRoom, SetChoice

MAX_MARKS = 1000
MAX_PLAYED_SETS = 50
Groups = tuple[tuple[SetChoice, ...], ...]


def mark_of(card: Card) -> str:
    """The same in every room of this site. Nobody can tell from it which card it stands for."""
    return _mark(card.text if card.is_own else card.id)


def _mark(identity: str) -> str:
    return key_of("seen", identity)[:8]


def marks_drawn(room: AnyRoom) -> list[str]:
    """Of the cards whose turns are over, in this game and in the party's earlier ones."""
    own = {card.id: card.text for card in own_cards.cards_in(room.arrangement)}
    # The record does not say where a later party's games begin.
    drawn = [] if room.party_from else [card_id for _, card_id, _ in room.card_outcomes]
    if room.play is not None and room.engine.cards:
        drawn += [card_id for card_id, _ in room.engine.cards.card_outcomes(room.play)]
    return list(dict.fromkeys(_mark(own.get(card_id, card_id)) for card_id in drawn))


def seen_among(cards: Sequence[Card], marks: Sequence[str]) -> set[str]:
    known = set(marks)
    return {card.id for card in cards if mark_of(card) in known} if known else set()


def deal_unseen_first(room: AnyRoom, cards: Sequence[Card]) -> AnyRoom:
    """Only the order changes, so even teams stay even. The marks are not kept beyond this."""
    if not (room.arrangement.seen and room.engine.cards):
        return room
    play = room.engine.cards.deal_last(room.play, seen_among(cards, room.arrangement.seen))
    return replace(room, play=play, arrangement=replace(room.arrangement, seen=()))


def note_played(room: AnyRoom) -> AnyRoom:
    """The latest comes last. A game that ended before any card was drawn does not count."""
    if not (room.engine.cards and room.engine.cards.card_outcomes(room.play)):
        return room
    refs = dict.fromkeys(choice.ref for group in room.arrangement.sets for choice in group)
    earlier = [ref for ref in room.party_sets if ref not in refs]
    return replace(room, party_sets=(*earlier, *refs)[-MAX_PLAYED_SETS:])


def fresher_sets(room: AnyRoom, account: User | None) -> Groups:
    """Each set, or a fresher one of its deck and heat that `account` may play. This blocks."""
    groups, rules = room.arrangement.sets, room.arrangement.rules
    must_match = len(set(map(frozenset, groups))) > 1 and not rules.get("allow_uneven")
    is_laid = room.organiser_runs or room.round or room.next_arrangement
    # Once cards are left out, two sets of one size need not be even.
    if is_laid or (must_match and rules.get("leave_out_topics")):
        return groups
    refs = list(dict.fromkeys(choice.ref for group in groups for choice in group))
    swaps: dict[str, SetChoice] = {}
    for ref in refs:
        taken = {*refs, *(choice.ref for choice in swaps.values())} - {ref}
        deck = {each.name: each for each in _sets_beside(ref, account) if each.name not in taken}
        if not (ref in deck and deck[ref].cards):
            continue
        fitting = [each for each in deck.values() if _can_replace(deck[ref], each, must_match)]
        best = min([deck[ref], *fitting], key=lambda each: _staleness(room, each))
        if best.name != ref:
            swaps[ref] = SetChoice(best.name, account.pk if account else None)
    return tuple(tuple(swaps.get(choice.ref, choice) for choice in group) for group in groups)


def _sets_beside(ref: str, account: User | None) -> list[CardSet]:
    slug = ref.partition("/")[0]
    with suppress(NotFound):
        if version := library.playable_version(access.visible_deck(account, slug), account):
            sets = library.without(library.taken_down(), whole_sets(version.runs()))
            return [CardSet(f"{slug}/{each.name}", each.cards) for each in sets]
    return []


def _can_replace(current: CardSet, other: CardSet, must_match: bool) -> bool:
    """The game never gets hotter unasked, nor much shorter or longer."""
    ours, theirs = ([card.reward for card in each.cards] for each in (current, other))
    if not len(ours) / 2 <= len(theirs) <= len(ours) * 2:
        return False
    is_even = (len(ours), sum(ours)) == (len(theirs), sum(theirs))
    return current.cards[0].heat == other.cards[0].heat and (is_even or not must_match)


def _staleness(room: AnyRoom, card_set: CardSet) -> tuple[int, float]:
    played = room.party_sets
    recency = played.index(card_set.name) if card_set.name in played else -1
    return recency, len(seen_among(card_set.cards, room.arrangement.seen)) / len(card_set.cards)
