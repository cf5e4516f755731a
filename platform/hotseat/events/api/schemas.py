"""The bodies and answers of the organisers' routes."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from pydantic import AwareDatetime, BaseModel, Field

from decks.api.schemas import Body
from decks.roles import caller_of
from games.content import Heat
from hotseat.accounts.models import User
from hotseat.events import access
from hotseat.events.links import Invitation
from hotseat.events.models import Event, PlannedRound, Seating, Table
from hotseat.events.services import events, programme, tables
from hotseat.rooms.service import Sets, Word

Usernames = Annotated[list[str], Field(max_length=100)]
Revision = Annotated[int, Field(ge=0, lt=2**31 - 1, description="The revision that you read")]
OrganiserRuns = Annotated[bool, Field(description="Guests cannot set up, correct or end a game")]
ShowsAdults = Annotated[bool, Field(description="The TV and guests see who is at adults' tables")]


class NewEvent(Body):
    name: str
    starts_at: AwareDatetime
    co_organisers: Usernames = []
    organiser_runs: OrganiserRuns = False
    shows_adult_tables: ShowsAdults = True


class EventPatch(Body):
    revision: Revision
    name: str = ""
    starts_at: AwareDatetime = Field(default_factory=datetime.now)
    co_organisers: Usernames = []
    organiser_runs: OrganiserRuns = False
    shows_adult_tables: ShowsAdults = True


class TableFields(Body):
    name: str = ""
    seats: int = Field(default_factory=int, description="By default, as many as the game takes")
    max_heat: Heat = "cold"
    sets: Sets = Field(default_factory=list)
    preset: Word | None = None
    rules: dict[str, Any] = Field({}, description="Options that adjust the preset")
    table_rules: str = ""


class NewTable(TableFields):
    name: str
    game: str


class TablePatch(TableFields):
    revision: Revision


class LaidTable(BaseModel):
    id: int
    url: str
    name: str
    game: str
    seats: int
    max_heat: Heat
    sets: list[list[str]]
    preset: str | None
    rules: dict[str, Any]
    table_rules: str
    revision: int

    @classmethod
    def of(cls, request: HttpRequest, table: Table) -> "LaidTable":
        url = Invitation.to(request, table.event, table).url
        return cls(id=table.pk, url=url, revision=table.revision, **tables.describe(table))


class ProgrammeRound(BaseModel):
    id: int
    title: str
    seating: Seating
    game: str | None
    sets: list[list[str]]
    preset: str | None
    minutes: int
    counts: bool

    @classmethod
    def of(cls, planned: PlannedRound) -> "ProgrammeRound":
        return cls(id=planned.pk, **programme.describe(planned))


class PlannedEvent(BaseModel):
    code: str
    url: str
    name: str
    starts_at: datetime
    owner: str | None
    co_organisers: list[str]
    organiser_runs: bool
    shows_adult_tables: bool
    tables: list[LaidTable]
    programme: list[ProgrammeRound]
    revision: int

    @classmethod
    def of(cls, request: HttpRequest, event: Event) -> "PlannedEvent":
        return cls(
            code=event.code,
            url=Invitation.to(request, event).url,
            owner=event.owner.username if event.owner else None,
            tables=[LaidTable.of(request, table) for table in event.tables.all()],
            programme=[ProgrammeRound.of(planned) for planned in event.programme.all()],
            revision=event.revision,
            **events.describe(event),
        )


def own_event(request: HttpRequest, code: str) -> tuple[User, Event]:
    user = caller_of(request).require_account()
    return user, access.by_code(access.organised_by(user), code)


def own_table(
    request: HttpRequest, code: str, table_id: int, or_playing: bool = False
) -> tuple[User, Table]:
    user, event = own_event(request, code)
    return user, access.table_of(event, table_id, or_playing)
