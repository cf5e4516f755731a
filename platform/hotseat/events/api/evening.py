"""Running the evening: its programme, rounds and guests, and the report."""

from functools import partial
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from decks.api.repeats import once
from decks.api.schemas import Body
from hotseat.events import report_files
from hotseat.events.api.schemas import ProgrammeRound, own_event
from hotseat.events.dashboard import Dashboard, RoundPlan, dashboard_of, plan_of
from hotseat.events.evening import Evening
from hotseat.events.models import MAX_MINUTES, Seating
from hotseat.events.report import EventReport, report_of
from hotseat.events.services import programme, rounds
from hotseat.http import idempotency
from hotseat.http.addresses import join_base_url
from hotseat.rooms.service import Sets, Word

router = Router()
Id = Annotated[int, Field(ge=1, lt=2**31)]
Minutes = Annotated[int, Field(ge=0, le=MAX_MINUTES, description="0 for no clock")]


class NewRound(Body):
    seating: Seating | None = Field(None, description="By default the programme's, or `mix`")
    tables: list[Id] | None = Field(None, max_length=100)
    number: Id | None = Field(None, description="If this round exists, it is given as it is")


class RoundStart(Body):
    minutes: Minutes | None = None


class GuestMove(Body):
    table: Id
    swap: Id | None = Field(None, description="A guest of that table, who takes this one's place")


class GuestStatus(Body):
    status: Literal["here", "resting", "removed"]


class ProgrammeFields(Body):
    title: str = ""
    seating: Seating = "mix"
    game: Word | None = Field(None, description="Null leaves each table its own game.")
    sets: Sets = Field(default_factory=list)
    preset: Word | None = None
    minutes: Minutes = 0
    counts: bool = Field(True, description="Whether it counts for the standings")


@router.post("/events/{code}/rounds", response={201: RoundPlan})
def call_round(
    request: HttpRequest,
    code: str,
    body: NewRound = NewRound(),  # noqa: B008
) -> RoundPlan:
    """Seats everyone who is here, and tells their phones and the TV where to go."""
    user, event = own_event(request, code)
    key = idempotency.secret(request, "round")
    round = rounds.call_round(user=user, event=event, request_key=key, **body.given())
    return plan_of(Evening.of(event), round)


@router.post("/events/{code}/rounds/{number}/start", response=Dashboard)
def start_round(
    request: HttpRequest,
    code: str,
    number: int,
    body: RoundStart = RoundStart(),  # noqa: B008
) -> Dashboard:
    """A table where too few have sat down stays in its lobby, and is named in `problems`."""
    user, event = own_event(request, code)
    problems = rounds.start_round(user=user, event=event, number=number, minutes=body.minutes)
    return dashboard_of(event, join_base_url(request)).model_copy(update={"problems": problems})


@router.post("/events/{code}/rounds/{number}/end", response=Dashboard)
def end_round(request: HttpRequest, code: str, number: int) -> Dashboard:
    """Its games end with their scores. A round that nobody has played is taken back."""
    user, event = own_event(request, code)
    rounds.end_round(user=user, event=event, number=number)
    return dashboard_of(event, join_base_url(request))


@router.put("/events/{code}/guests/{id}/table", response=Dashboard)
def move_guest(request: HttpRequest, code: str, id: int, body: GuestMove) -> Dashboard:
    user, event = own_event(request, code)
    rounds.move_guest(user=user, event=event, guest=id, table=body.table, swap=body.swap)
    return dashboard_of(event, join_base_url(request))


@router.put("/events/{code}/guests/{id}/status", response=Dashboard)
def set_guest_status(request: HttpRequest, code: str, id: int, body: GuestStatus) -> Dashboard:
    user, event = own_event(request, code)
    rounds.set_guest_status(user=user, event=event, guest=id, status=body.status)
    return dashboard_of(event, join_base_url(request))


@router.post("/events/{code}/programme", response={201: ProgrammeRound})
def plan_round(
    request: HttpRequest,
    code: str,
    body: ProgrammeFields = ProgrammeFields(),  # noqa: B008
) -> ProgrammeRound:
    user, event = own_event(request, code)
    add = partial(programme.add, user=user, event=event, **body.given())
    return ProgrammeRound.of(once(request, event.programme.all(), add))


@router.patch("/events/{code}/programme/{id}", response=ProgrammeRound)
def edit_planned_round(
    request: HttpRequest, code: str, id: int, body: ProgrammeFields
) -> ProgrammeRound:
    user, event = own_event(request, code)
    planned = programme.update(user=user, planned=programme.find(event, id), **body.given())
    return ProgrammeRound.of(planned)


@router.delete("/events/{code}/programme/{id}", response={204: None})
def delete_planned_round(request: HttpRequest, code: str, id: int) -> None:
    user, event = own_event(request, code)
    programme.delete(user=user, planned=programme.find(event, id))


@router.get("/events/{code}/report", response=EventReport)
def read_report(
    request: HttpRequest,
    response: HttpResponse,
    code: str,
    format: Literal["json", "xlsx", "pdf"] = "json",
) -> EventReport | HttpResponse:
    event = own_event(request, code)[1]
    report = report_of(Evening.of(event))
    response["Cache-Control"] = "private, no-store"
    return report if format == "json" else report_files.download(report, event.code, format)
