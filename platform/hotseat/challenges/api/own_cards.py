"""A table's own cards: those that its host brings, and those that guests send to the host."""

from typing import Annotated, Any, Literal

from asgiref.sync import sync_to_async
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from msgspec.structs import asdict, replace
from ninja import Router
from ninja.pagination import paginate
from pydantic import BaseModel, BeforeValidator, Field

from decks import library
from decks.api.paging import Listing
from decks.moderation.guests import Writer
from decks.moderation.models import Submission
from decks.moderation.schemas import CardTerms, Face, GuestCard, OwnSubmission, Revision, Words
from decks.moderation.services import host_reviews, writing
from games.content import Card, Translation
from games.engine import Json
from games.refusals import Malformed
from hotseat.challenges import guest_cards, own_cards, parties
from hotseat.http.rates import Rate
from hotseat.rooms.service import (
    AnyRoom,
    Change,
    Credential,
    Member,
    Snapshot,
    calls,
    require_host,
    require_lobby,
)

LISTS_PER_HOST = Rate("own-cards", most=30, seconds=60)

router = Router(auth=calls.seat_token)


class CardInLanguage(BaseModel):
    text: Words
    penalty_text: Words = ""


class BroughtCard(GuestCard):
    reviewed: bool | None = Field(
        None, description="Whether `topics` is complete. By default it is, unless it is empty."
    )
    translations: dict[str, CardInLanguage] = {}
    outdated: list[str] = Field([], description="These translations are left out.")

    def card(self) -> Card:
        card = super().card()
        return replace(
            card,
            reviewed=bool(card.topics) if self.reviewed is None else self.reviewed,
            translations={
                code: Translation(text=words.text, penalty_text=words.penalty_text)
                for code, words in self.translations.items()
                if code not in self.outdated
            },
        )


def _as_card(given: object) -> object:
    return {"text": given} if isinstance(given, str) else given


class OwnCardsChange(Change):
    cards: list[Annotated[BroughtCard, BeforeValidator(_as_card)]] = Field(
        description=f"At most {own_cards.MAX_CARDS}. They replace those that the table has."
    )


class KeptCard(Face):
    reviewed: bool


class OwnCardsFile(BaseModel):
    cards: list[KeptCard]


class HostVerdict(CardTerms):
    revision: Revision
    decision: Literal["approve", "reject", "changes"]
    note: Words = ""


def _host(room: AnyRoom, presented: Credential) -> Member:
    host = require_host(room, presented)
    guest_cards.cards_of(room)
    own_cards.require_allowed(room)
    return host


@router.get("/rooms/{code}/own-cards", response=OwnCardsFile)
async def get_own_cards(request: HttpRequest, response: HttpResponse, code: str) -> Json:
    """For the host only. The answer is a deck file."""
    response["Cache-Control"] = "no-store"
    room, _ = await calls.read(request, code, _host)
    return {"cards": [asdict(card) for card in own_cards.cards_in(room.arrangement)]}


@router.put("/rooms/{code}/own-cards", response=Snapshot, auth=calls.SeatToken(own_cards.MAX_BYTES))
async def put_own_cards(request: HttpRequest, code: str, body: OwnCardsChange) -> HttpResponse:
    """`sets` can then name `@own/cold` and `@own/hot`. An empty list removes them."""
    room, host = await calls.read(request, code, _host)
    await LISTS_PER_HOST.spend(host.token)
    await sync_to_async(writing.check_not_blocked)(Writer.in_room(room.code, host.id, host.guest))
    cards = await sync_to_async(own_cards.checked)(room, [each.card() for each in body.cards])

    def put(room: AnyRoom, host: Member, now: float) -> AnyRoom:
        require_lobby(room)
        return own_cards.put(parties.follow(room, now), cards, host.id)

    return calls.snapshot(request, await calls.change_as(_host, request, code, put))


@router.get("/rooms/{code}/reviews", response=Listing[OwnSubmission])
@paginate(each=OwnSubmission.fields_of)
async def list_reviews(
    request: HttpRequest, response: HttpResponse, code: str
) -> QuerySet[Submission]:
    """The cards that wait for the host, who is not told who wrote them."""
    response["Cache-Control"] = "no-store"
    room, _ = await calls.read(request, code, _host)
    return host_reviews.waiting_in(room.code, guest_cards.former_authors(room))


@router.post("/rooms/{code}/reviews/{id}", response=OwnSubmission)
async def decide_review(
    request: HttpRequest, code: str, id: int, body: HostVerdict
) -> dict[str, Any]:
    """An approval may change the card's terms. Giving `topics`, even none, vouches for them."""
    room, _ = await calls.read(request, code, _host)
    known = {topic["slug"] for topic in await sync_to_async(library.topics)()}
    if not known.issuperset(body.topics or ()):
        raise Malformed("unknown_topic", "Choose topics from this site’s list.")
    decided = await sync_to_async(host_reviews.decide)(
        room=room.code,
        left_out=guest_cards.former_authors(room),
        pk=id,
        revision=body.revision,
        decision=body.decision,
        note=body.note,
        edits=body.card_fields(),
        require_dealt=lambda card: guest_cards.require_dealt(room, card),
    )
    await calls.change(request, code, guest_cards.tell_host)
    return OwnSubmission.fields_of(decided)
