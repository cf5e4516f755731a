"""A player's own cards, and reports about the card on the table."""

from typing import Any, Literal

from asgiref.sync import sync_to_async
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Router
from ninja.pagination import paginate
from pydantic import BaseModel, Field

from decks.api.paging import Listing
from decks.moderation import policy
from decks.moderation.guests import Table, Writer, key_of
from decks.moderation.models import Submission
from decks.moderation.schemas import GuestCard, OwnSubmission
from decks.moderation.services import reports, writing
from decks.translating import wordings
from games.content import Card
from games.refusals import Malformed, Refusal
from hotseat.challenges import own_cards, sets
from hotseat.challenges.guest_cards import cards_of, is_left_out, tell_host
from hotseat.http import idempotency
from hotseat.http.addresses import client_address
from hotseat.http.rates import Rate
from hotseat.rooms.service import (
    AnyRoom,
    Body,
    Credential,
    Member,
    calls,
    holder,
    places_of,
    read_many,
    require_seat,
    speaker,
)

CARDS_PER_GUEST = Rate("cards", most=10, seconds=60)
CARDS_PER_ADDRESS = Rate("cards-here", most=200, seconds=60)
REPORTS_PER_GUEST = Rate("reports", most=20, seconds=60)

router = Router(auth=calls.seat_token)


class RoomCard(GuestCard):
    library: bool = Field(False, description="Offer it to the public library too")
    reviewer: Literal["site", "host"] = Field("site", description="`host` only outside events")


class CardForm(BaseModel):
    can_ask_host: bool
    cold_only: bool = Field(description="Whether this table refuses hot cards")


class Complaint(Body):
    text: str = Field(description="The card's `text`, as the snapshot showed it")
    reason: str = Field(policy.OTHER, description="An id from `/policy`")


async def spend_a_card(request: HttpRequest, writer: Writer) -> None:
    await CARDS_PER_GUEST.spend(writer.guest)
    await CARDS_PER_ADDRESS.spend(client_address(request))


def _player(room: AnyRoom, presented: Credential) -> Member:
    member = speaker(room, presented)
    require_seat(member)
    cards_of(room)
    return member


async def _writer_in(request: HttpRequest, code: str) -> tuple[AnyRoom, Writer]:
    room, member = await calls.read(request, code, _player)
    return room, Writer.in_room(
        room.code, member.id, holder(room, calls.credential_of(request)).guest
    )


def _own_cards(room: AnyRoom, member: Member) -> QuerySet[Submission]:
    """At an event, also those that the guest wrote at other tables, or in an earlier seat."""
    places = [(room.code, member.id)]
    if room.event:
        codes = Submission.objects.filter(event=room.event).values_list("room", flat=True)
        places += [(r.code, m.id) for r in read_many(codes) for m in places_of(r, {member.guest})]
    authors = [Writer.in_room(code, id, "").author for code, id in places]
    return Submission.objects.filter(author__in=authors).order_by("-id")


def _listed(room: AnyRoom, member: Member) -> list[dict[str, Any]]:
    def is_kept_out(row: Submission) -> bool:
        return row.status == "approved" and row.room == room.code and is_left_out(room, row.card)

    rows = _own_cards(room, member)
    return [OwnSubmission.fields_of(row) | {"left_out": is_kept_out(row)} for row in rows]


async def _writer_of(request: HttpRequest, code: str, pk: int) -> Writer:
    """The caller, as they were known where they wrote that card."""
    room, writer = await _writer_in(request, code)
    own = await sync_to_async(_own_cards)(room, speaker(room, calls.credential_of(request)))
    author = await own.filter(pk=pk).values_list("author", flat=True).afirst()
    return writer._replace(author=author or writer.author)


async def _tell_host(request: HttpRequest, code: str, submission: Submission | None) -> None:
    if submission and submission.is_for_host:
        await calls.change(request, code, tell_host)


@router.get("/rooms/{code}/card-form", response=CardForm)
async def get_card_form(request: HttpRequest, code: str) -> CardForm:
    """What a writer may choose here. A snapshot holds the set-up only in the lobby."""
    room, _ = await calls.read(request, code, _player)
    return CardForm(
        cold_only=room.arrangement.max_heat == "cold", can_ask_host=own_cards.are_allowed(room)
    )


@router.post("/rooms/{code}/submissions", response={201: OwnSubmission})
async def submit_card(request: HttpRequest, code: str, body: RoomCard) -> dict[str, Any]:
    """Nobody at the table sees the card before it is approved, or ever learns who wrote it."""
    room, writer = await _writer_in(request, code)
    if body.reviewer == "host":
        own_cards.require_allowed(room)
        if body.library:
            raise Malformed("invalid", "Only the site’s reviewers can add to the library.")
    await spend_a_card(request, writer)
    slugs = [choice.ref.partition("/")[0] for group in room.arrangement.sets for choice in group]
    submission = await sync_to_async(writing.submit)(
        writer=writer,
        card=body.card(),
        table=Table(room.code, room.event or "", room.arrangement.max_heat == "cold"),
        for_library=body.library,
        deck=await sync_to_async(writing.library_deck_among)(slugs) if body.library else None,
        seed=idempotency.secret(request, f"card {writer.author}"),
        for_host=body.reviewer == "host",
    )
    await _tell_host(request, code, submission)
    return OwnSubmission.fields_of(submission)


@router.get("/rooms/{code}/submissions", response=Listing[OwnSubmission])
@paginate
async def list_own_cards(
    request: HttpRequest, response: HttpResponse, code: str
) -> list[dict[str, Any]]:
    response["Cache-Control"] = "no-store"
    room, member = await calls.read(request, code, _player)
    return await sync_to_async(_listed)(room, member)


@router.put("/rooms/{code}/submissions/{id}", response=OwnSubmission)
async def revise_card(request: HttpRequest, code: str, id: int, body: GuestCard) -> dict[str, Any]:
    """Replaces the whole card, and makes a new revision."""
    writer = await _writer_of(request, code, id)
    await spend_a_card(request, writer)
    revised = await sync_to_async(writing.revise)(writer=writer, pk=id, card=body.card())
    await _tell_host(request, code, revised)
    return OwnSubmission.fields_of(revised)


@router.delete("/rooms/{code}/submissions/{id}", response={204: None})
async def withdraw_card(request: HttpRequest, code: str, id: int) -> None:
    writer = await _writer_of(request, code, id)
    await sync_to_async(writing.withdraw)(writer=writer, pk=id)
    await _tell_host(request, code, await Submission.objects.filter(pk=id).afirst())


@router.post("/rooms/{code}/reports", response={204: None})
async def report_card(request: HttpRequest, code: str, body: Complaint) -> None:
    """The card leaves this game at once. It may also be one that has just left the table."""
    room, writer = await _writer_in(request, code)
    await REPORTS_PER_GUEST.spend(writer.guest)
    card = await sync_to_async(_card_seen)(room, body.text)
    mark = key_of(calls.credential_of(request).token, writer.author, card.id)
    await sync_to_async(reports.report)(card=card, room=room.code, mark=mark, reason=body.reason)


def _card_seen(room: AnyRoom, text: str) -> Card:
    """A game keeps only the ids of cards that have been played, so their words are looked up."""
    if room.play is not None:
        on_table = cards_of(room).table_card(room.play)
        if on_table and _reads(on_table, text):
            return on_table
        drawn = {card_id for card_id, _ in cards_of(room).card_outcomes(room.play)}
        for card in (*reports.reported_cards(drawn), *room.guest_cards, *_deck_cards(room)):
            if card.id in drawn and _reads(card, text):
                return card
    raise Refusal("stale", "That card is no longer in this game.")


def _reads(card: Card, text: str) -> bool:
    return any(words["text"] == text for words in wordings(card))


def _deck_cards(room: AnyRoom) -> list[Card]:
    chosen = {choice for group in room.arrangement.sets for choice in group}
    return [*own_cards.cards_in(room.arrangement), *sets.cards_in(chosen)]
