"""The cards that a host brings to a room outside any event. No reviewer of the site reads them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from django.conf import settings
from msgspec.structs import replace

from decks import library
from decks.cards import card_problems
from decks.languages import code_problem
from decks.moderation.guests import key_of
from decks.moderation.services.writing import check_words
from decks.translating import PLACEHOLDERS, placeholder_problem
from games.content import MAX_CLOTHES, MAX_POINTS, MAX_SECONDS, OWN_PREFIX, Card, CardSet
from games.engine import Json
from games.refusals import Forbidden, Malformed, NotFound, Phrase, Refusal
from hotseat.rooms.service import AnyRoom, Arrangement, OwnCard, SetChoice, bump_version

# Every move stores the whole room, these cards included.
MAX_CARDS = 200
MAX_BYTES = 512 * 1024
SETS = {"@own/cold": "cold", "@own/hot": "hot"}
RANGES = dict.fromkeys(("reward", "refusal", "penalty"), (0, MAX_POINTS)) | {
    "clothes": (0, MAX_CLOTHES),
    "seconds": (1, MAX_SECONDS),
}
DEFAULT_SETS = ((SetChoice("starter/cold-1"),),)


def are_allowed(room: AnyRoom) -> bool:
    return bool(settings.OWN_CARDS and room.engine.cards and not room.event)


def require_switched_on() -> None:
    if not settings.OWN_CARDS:
        raise Forbidden("own_cards_off", "On this server, tables cannot play their own cards.")


def require_allowed(room: AnyRoom) -> None:
    require_switched_on()
    if room.event:
        raise Refusal("at_event", "At an event, the organiser chooses and reviews the cards.")


def checked(room: AnyRoom, cards: Sequence[Card]) -> list[Card]:
    """With their ids, or refused with the first faulty card's place. This blocks."""
    if len(cards) > MAX_CARDS:
        too_many = Phrase("A table can have %(most)s cards of its own.", most=MAX_CARDS)
        raise _faulty("too_many_cards", MAX_CARDS + 1, too_many)
    topics = {topic["slug"] for topic in library.topics()}
    barred = {*room.reported_cards, *library.taken_down()}
    ready = []
    for number, card in enumerate(cards, 1):
        try:
            check_words(card)
        except Malformed as fault:
            raise _faulty(fault.code, number, fault.phrase) from None
        for field in card_problems(card):
            raise _faulty("invalid", number, _problem(card, field))
        # The same words keep their id, so that sending a reported card again does not revive it.
        card_id = OWN_PREFIX + key_of(room.code, card.text, card.penalty_text)[:16]
        if card_id in barred:
            raise _faulty("reported", number, Phrase("It was reported, so it cannot be played."))
        # Nobody can avoid a tag that is not on the site's list, so such a tag vouches for nothing.
        is_reviewed = card.reviewed and topics.issuperset(card.topics)
        ready.append(replace(card, id=card_id, reviewed=is_reviewed))
    return ready


def _problem(card: Card, field: str) -> Phrase:
    """The studio's own words for these are in English only."""
    if field == "translations":
        for code in filter(code_problem, card.translations):
            return Phrase(
                "%(field)s: “%(code)s” is not a language code.", field=field, code=code[:20]
            )
    if field.startswith("translations."):
        _, code, part = field.split(".")
        words: Mapping[str, Any] = card.translations[code]
        if placeholder_problem(getattr(card, part), words[part]):
            return Phrase(
                "%(field)s must hold the same placeholders as the original: %(names)s.",
                field=field,
                names=", ".join(PLACEHOLDERS),
            )
    if field == "penalty" and card.penalty > card.refusal:
        return Phrase("The forfeit may not cost more than refusing.")
    if field in RANGES:
        least, most = RANGES[field]
        return Phrase(
            "%(field)s must be a number from %(least)s to %(most)s.",
            field=field,
            least=least,
            most=most,
        )
    return Phrase("%(field)s is empty or too long, or holds a hidden character.", field=field)


def _faulty(code: str, number: int, reason: Phrase | str) -> Malformed:
    return Malformed(code, "Card %(number)s: %(reason)s", number=number, reason=reason)


def put(room: AnyRoom, cards: Iterable[Card], writer: int) -> AnyRoom:
    """A card that an earlier host wrote stays theirs."""
    writers = {own.card.id: own.writer for own in room.arrangement.own_cards}
    return _holding(room, [OwnCard(card, writers.get(card.id, writer)) for card in cards])


def without(room: AnyRoom, card_ids: Set[str]) -> AnyRoom:
    """Gives `room` itself if it holds none of them."""
    held = room.arrangement.own_cards
    kept = [own for own in held if own.card.id not in card_ids]
    return room if len(kept) == len(held) else _holding(room, kept)


def _holding(room: AnyRoom, cards: Sequence[OwnCard]) -> AnyRoom:
    sets = room.arrangement.sets
    if not cards:
        sets = tuple(tuple(choice for choice in group if choice.ref not in SETS) for group in sets)
    arrangement = replace(
        room.arrangement, own_cards=tuple(cards), sets=sets if all(sets) else DEFAULT_SETS
    )
    return bump_version(room, arrangement=arrangement)


def cards_in(arrangement: Arrangement) -> list[Card]:
    return [own.card for own in arrangement.own_cards]


def load_set(arrangement: Arrangement, ref: str) -> CardSet:
    require_switched_on()
    if not arrangement.own_cards:
        raise NotFound("unknown_set", "This table has no cards of its own yet.")
    return CardSet(ref, tuple(card for card in cards_in(arrangement) if card.heat == SETS[ref]))


def dealt_among(room: AnyRoom, cards: Sequence[Card]) -> list[Card]:
    """Those that the table's house rules do not leave out."""
    if not (cards and room.engine.cards):
        return []
    rules = room.engine.rules_model.parse(room.arrangement.rules)
    return [card for card in cards if room.engine.cards.deals(card, rules)]


def summary(room: AnyRoom) -> Json:
    """What everyone is told in the lobby. It holds no card's words."""
    cards = cards_in(room.arrangement)
    chosen = {SETS.get(choice.ref) for group in room.arrangement.sets for choice in group}
    meant = [card for card in cards if card.heat in chosen]
    meant += [card for card in room.guest_cards if card.is_own]
    dealt = dealt_among(room, meant)
    return {
        "sets": [
            {"name": heat, "heat": heat, "cards": len(rewards), "total_reward": sum(rewards)}
            for heat in SETS.values()
            if (rewards := [card.reward for card in cards if card.heat == heat])
        ],
        "in_play": len(dealt),
        "left_out": len(meant) - len(dealt),
        "unreviewed": sum(not card.reviewed for card in dealt),
    }
