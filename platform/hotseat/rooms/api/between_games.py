"""A party's series, and the story of the game that it has just played."""

from typing import Annotated, Any, Self

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, model_validator

from games.engine import Json
from hotseat.rooms.api import calls
from hotseat.rooms.api.requests import Body, Change, Seat
from hotseat.rooms.api.responses import Snapshot
from hotseat.rooms.state import AnyRoom, Tally
from hotseat.rooms.transitions import series, stories
from hotseat.rooms.transitions.access import person

router = Router(auth=calls.seat_token)
Count = Annotated[int, Field(ge=0, le=100_000)]


class GivenTally(Body):
    seat: Seat
    wins: Count
    points: int = Field(ge=-(10**9), le=10**9)


class SeriesChange(Change):
    first_to: int | None = Field(None, ge=1, le=99, description="Null plays on without a target")
    games: Count = 0
    standings: list[GivenTally] = Field([], max_length=64)

    @model_validator(mode="after")
    def _whole_tally(self) -> Self:
        if len({"games", "standings"} & self.model_fields_set) == 1:
            raise ValueError("games and standings must be sent together")
        return self


class ShowPlays(Body):
    game_number: int


class Story(BaseModel):
    game_number: int
    shown: list[int] = Field(description="The seats whose plays everyone may see")
    steps: list[dict[str, Any]]


@router.put("/rooms/{code}/series", response=Snapshot)
async def change_series(request: HttpRequest, code: str, body: SeriesChange) -> HttpResponse:
    """`games` and `standings` replace the tally, to resume a kept one or to start afresh."""

    def change(room: AnyRoom, now: float) -> AnyRoom:
        if "first_to" in body.model_fields_set:
            room = series.set_target(room, body.first_to)
        if "games" in body.model_fields_set:
            tallies = [Tally(each.seat, each.wins, each.points) for each in body.standings]
            room = series.set_tally(room, body.games, tallies)
        return room

    return await calls.as_director(request, code, change)


@router.get("/rooms/{code}/story", response=Story)
async def get_story(request: HttpRequest, code: str, response: HttpResponse) -> Json:
    """The finished game move by move, with the caller's own plays and those that were shown."""
    response["Cache-Control"] = "no-store"
    return stories.story_for(*await calls.read(request, code))


@router.post("/rooms/{code}/story/show", response=Snapshot)
async def show_plays(request: HttpRequest, code: str, body: ShowPlays) -> HttpResponse:
    """Lets the whole room see what the caller played in the finished game."""
    room = await calls.change_as(
        person, request, code, lambda room, me, now: stories.show_plays(room, me, body.game_number)
    )
    return calls.snapshot(request, room)
