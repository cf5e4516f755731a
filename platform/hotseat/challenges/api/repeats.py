"""The cards that a host's device has seen, as marks that only this site can match to cards."""

from typing import Annotated

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace
from ninja import Router
from pydantic import BaseModel, Field

from hotseat.accounts.credentials import find_account
from hotseat.challenges import repeats
from hotseat.challenges.guest_cards import cards_of
from hotseat.rooms.service import (
    AnyRoom,
    Change,
    Snapshot,
    bump_version,
    calls,
    require_director,
    require_host,
    require_lobby,
)

router = Router(auth=calls.seat_token)


class DrawnCards(BaseModel):
    marks: list[str]


class SeenCards(Change):
    marks: list[Annotated[str, Field(pattern="^[0-9a-f]{8}$")]] = Field(
        max_length=repeats.MAX_MARKS
    )
    propose: bool = Field(False, description="Also change to sets that have more unseen cards")


@router.get("/rooms/{code}/seen-cards", response=DrawnCards)
async def get_seen_cards(request: HttpRequest, response: HttpResponse, code: str) -> DrawnCards:
    """A mark for each card that the party has played here."""
    response["Cache-Control"] = "no-store"
    room, _ = await calls.read(request, code, require_host)
    return DrawnCards(marks=repeats.marks_drawn(room))


@router.put("/rooms/{code}/seen-cards", response=Snapshot)
async def put_seen_cards(request: HttpRequest, code: str, body: SeenCards) -> HttpResponse:
    """The next game deals these cards last, and then drops the marks."""

    def with_marks(room: AnyRoom) -> AnyRoom:
        cards_of(room)
        return replace(room, arrangement=replace(room.arrangement, seen=tuple(body.marks)))

    read, _ = await calls.read(request, code, require_director)
    sets = read.arrangement.sets
    if body.propose:
        account = await find_account(request)
        sets = await sync_to_async(repeats.fresher_sets)(with_marks(read), account)

    def put(room: AnyRoom, now: float) -> AnyRoom:
        require_lobby(room)
        room = with_marks(room)
        if room.arrangement.sets == read.arrangement.sets != sets:
            return bump_version(room, arrangement=replace(room.arrangement, sets=sets))
        return room

    return await calls.as_director(request, code, put)
