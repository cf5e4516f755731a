"""Cards from the public page, whose writer is a browser with the guest cookie and no seat."""

from typing import Any

from asgiref.sync import sync_to_async
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Router
from ninja.pagination import paginate

from decks.api.paging import Listing
from decks.moderation.guests import Table, Writer
from decks.moderation.models import Submission
from decks.moderation.schemas import GuestCard, OwnSubmission
from decks.moderation.services import writing
from games.refusals import Forbidden
from hotseat.challenges.api.submissions import spend_a_card
from hotseat.http import idempotency
from hotseat.http.bodies import limit_body
from hotseat.http.credentials import require_csrf, set_cookie
from hotseat.rooms.service import GUEST_COOKIE, MAX_FRAME_SIZE, digest


async def from_our_page(request: HttpRequest) -> bool:
    limit_body(request, MAX_FRAME_SIZE)
    require_csrf(request)
    return True


router = Router(auth=from_our_page)


class Suggestion(GuestCard):
    adult: bool = False


def _guest(request: HttpRequest) -> str:
    return request.COOKIES.get(GUEST_COOKIE) or idempotency.secret(request, "guest")


def _writer(request: HttpRequest, slug: str) -> Writer:
    return Writer.in_public(digest(_guest(request)), slug)


@router.post("/decks/{slug}/suggestions", response={201: OwnSubmission})
async def suggest_card(
    request: HttpRequest, response: HttpResponse, slug: str, body: Suggestion
) -> dict[str, Any]:
    if not body.adult:
        raise Forbidden("adults_only", "Confirm that you are 18 or older first.")
    guest = _guest(request)
    writer = Writer.in_public(digest(guest), slug)
    await spend_a_card(request, writer)
    deck = await sync_to_async(writing.open_deck)(slug)
    submission = await sync_to_async(writing.submit)(
        writer=writer,
        card=body.card(),
        table=Table(),
        for_library=True,
        deck=deck,
        seed=idempotency.secret(request, f"card {writer.author}"),
    )
    set_cookie(response, GUEST_COOKIE, guest)
    return OwnSubmission.fields_of(submission)


@router.get("/decks/{slug}/suggestions", response=Listing[OwnSubmission])
@paginate(each=OwnSubmission.fields_of)
async def list_own_suggestions(
    request: HttpRequest, response: HttpResponse, slug: str
) -> QuerySet[Submission]:
    response["Cache-Control"] = "no-store"
    return writing.written_by(_writer(request, slug))


@router.put("/decks/{slug}/suggestions/{id}", response=OwnSubmission)
async def revise_suggestion(
    request: HttpRequest, slug: str, id: int, body: GuestCard
) -> dict[str, Any]:
    writer = _writer(request, slug)
    await spend_a_card(request, writer)
    revised = await sync_to_async(writing.revise)(writer=writer, pk=id, card=body.card())
    return OwnSubmission.fields_of(revised)


@router.delete("/decks/{slug}/suggestions/{id}", response={204: None})
async def withdraw_suggestion(request: HttpRequest, slug: str, id: int) -> None:
    await sync_to_async(writing.withdraw)(writer=_writer(request, slug), pk=id)
