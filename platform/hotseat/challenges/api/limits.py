"""A player's private limits."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field

from games.content import MAX_CLOTHES, Heat
from games.engine import Json
from hotseat.challenges import limits
from hotseat.rooms.service import Change, Seats, Word, calls, person, signals

router = Router(auth=calls.seat_token)


class LimitsChange(Change):
    max_heat: Heat = "hot"
    max_clothes: int = Field(MAX_CLOTHES, ge=0, le=MAX_CLOTHES)
    avoid_topics: list[Word] = Field([], max_length=100)
    avoid_seats: Seats = []
    afresh: bool = Field(False, description="Drop the stored limits first, also those not shown")


class OwnLimits(BaseModel):
    """A null is a limit that holds, but is not shown on this device."""

    max_heat: Heat | None
    max_clothes: int | None
    avoid_topics: list[str] | None
    avoid_seats: list[int] | None


@router.get("/rooms/{code}/limits", response=OwnLimits)
async def get_limits(request: HttpRequest, response: HttpResponse, code: str) -> Json:
    response["Cache-Control"] = "no-store"
    return limits.visible_limits(*await calls.read(request, code, person))


@router.put("/rooms/{code}/limits", response=OwnLimits)
async def change_limits(request: HttpRequest, code: str, body: LimitsChange) -> Json:
    """Fields that are left out keep their values."""
    room = await calls.change_as(
        person, request, code, lambda room, me, now: limits.set_limits(room, me, body.given(), now)
    )
    member = person(room, calls.credential_of(request))
    await calls.tell_event(signals.member_changed, room, member)
    return limits.visible_limits(room, member)
