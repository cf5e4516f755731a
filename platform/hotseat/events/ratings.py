"""Guests' ratings of the cards that they saw. One names nobody, and shows only among others."""

import msgspec
from django.db.models import Avg, Count, Max
from pydantic import BaseModel

from decks.moderation.guests import key_of
from games.content import Card, Limits
from games.refusals import NotFound
from hotseat.challenges import outcomes
from hotseat.events import guests, table_rooms
from hotseat.events.models import Event, Guest, Rating

RATINGS_TO_SHOW = 3
MOST_STARS = 5


class SeenCard(BaseModel):
    id: str
    text: str
    language: str
    translations: dict[str, dict[str, str]] = {}
    stars: int | None


class RatedCard(BaseModel):
    text: str
    stars: float
    ratings: int


def seen_by(guest: Guest, companion: str | None = None) -> list[SeenCard]:
    """A shared phone is passed round, so it shows nobody's earlier ratings."""
    phone = _phone_of(guest)
    rater = _rows_of(phone, companion)
    cards = {_mark(rater[0], card): card for card in _cards(phone, rater)}
    own = Rating.objects.filter(mark__in=cards if len(phone) == 1 else ())
    given = dict(own.values_list("mark", "stars"))
    return [
        SeenCard(
            id=card.id,
            text=card.text,
            language=card.language,
            translations={c: {"text": w["text"]} for c, w in card.shown_translations.items()},
            stars=given.get(mark),
        )
        for mark, card in cards.items()
    ]


def rate(guest: Guest, card_id: str, stars: int, companion: str | None = None) -> None:
    """A second rating of one card replaces the first."""
    phone = _phone_of(guest)
    rater = _rows_of(phone, companion)
    card = next((card for card in _cards(phone, rater) if card.id == card_id), None)
    if not card:
        raise NotFound("unknown_card", "That card is no longer here.")
    fields = {"event": guest.event, "card_id": card.id, "text": card.text, "stars": stars}
    Rating.objects.update_or_create(mark=_mark(rater[0], card), defaults=fields)


def of_event(event: Event) -> list[RatedCard]:
    cards = event.ratings.values("card_id").annotate(
        words=Max("text"), mean=Avg("stars"), given=Count("pk")
    )
    return [
        RatedCard(text=card["words"], stars=round(card["mean"], 1), ratings=card["given"])
        for card in cards.filter(given__gte=RATINGS_TO_SHOW).order_by("-mean", "words")
    ]


def _phone_of(guest: Guest) -> list[Guest]:
    return [guest, *guests.companions_of(guest)]


def _rows_of(phone: list[Guest], companion: str | None) -> list[Guest]:
    """Somebody who was added to one phone at several tables has a row from each time."""
    if companion is None:
        return phone[:1]
    if rows := [guest for guest in phone[1:] if guest.name == companion]:
        return rows
    raise NotFound("unknown_companion", "That seat does not share your phone.")


def _cards(phone: list[Guest], rater: list[Guest]) -> list[Card]:
    """As in the game, a card is kept from the whole phone, so nothing says whose limit it met."""
    cards = []
    for room in table_rooms.rooms_of(phone[0].event):
        played = {placing.guest for placing in room.placings}
        limits = [msgspec.convert(each.limits, Limits) for each in phone if each.key in played]
        cards += [card for each in rater for card in outcomes.seen_by(room, each.key, *limits)]
    return cards


def _mark(guest: Guest, card: Card) -> str:
    """It differs for each card, so the database cannot even say which ratings are one person's."""
    return key_of("rating", guest.event.code, guest.pk, guest.arrived_at, card.id)
