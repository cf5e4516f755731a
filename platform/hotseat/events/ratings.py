"""Guests' ratings of the cards that they saw. One names nobody, and shows only among others."""

import msgspec
from django.db.models import Avg, Count, Max
from pydantic import BaseModel

from decks.moderation.guests import key_of
from games.content import Card, Limits
from games.refusals import NotFound
from hotseat.challenges import outcomes
from hotseat.events import table_rooms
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


def seen_by(guest: Guest) -> list[SeenCard]:
    cards = {_mark(guest, card): card for card in _cards(guest)}
    given = dict(Rating.objects.filter(mark__in=cards).values_list("mark", "stars"))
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


def rate(guest: Guest, card_id: str, stars: int) -> None:
    """A second rating of one card replaces the first."""
    card = next((card for card in _cards(guest) if card.id == card_id), None)
    if not card:
        raise NotFound("unknown_card", "That card is no longer here.")
    fields = {"event": guest.event, "card_id": card.id, "text": card.text, "stars": stars}
    Rating.objects.update_or_create(mark=_mark(guest, card), defaults=fields)


def of_event(event: Event) -> list[RatedCard]:
    cards = event.ratings.values("card_id").annotate(
        words=Max("text"), mean=Avg("stars"), given=Count("pk")
    )
    return [
        RatedCard(text=card["words"], stars=round(card["mean"], 1), ratings=card["given"])
        for card in cards.filter(given__gte=RATINGS_TO_SHOW).order_by("-mean", "words")
    ]


def _cards(guest: Guest) -> list[Card]:
    limits = msgspec.convert(guest.limits, Limits)
    rooms = table_rooms.rooms_of(guest.event)
    return [card for room in rooms for card in outcomes.seen_by(room, guest.key, limits)]


def _mark(guest: Guest, card: Card) -> str:
    """It differs for each card, so the database cannot even say which ratings are one person's."""
    return key_of("rating", guest.event.code, guest.pk, guest.arrived_at, card.id)
