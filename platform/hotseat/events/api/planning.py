"""Preparing events and their tables, and learning from them afterwards."""

from functools import partial

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from decks.access import editable_deck
from decks.api.paging import Listing
from decks.api.repeats import once
from decks.models import DraftCard
from decks.roles import caller_of
from hotseat.events import access, totals
from hotseat.events.api.schemas import (
    EventPatch,
    LaidTable,
    NewEvent,
    NewTable,
    PlannedEvent,
    TablePatch,
    own_event,
    own_table,
)
from hotseat.events.models import Event
from hotseat.events.services import events, tables
from hotseat.rooms.service import Body

router = Router()


class Wifi(Body):
    name: str = Field(max_length=32, description="Empty for no code")
    password: str = Field("", max_length=63)


class CardOutcomes(Schema):
    card_id: str
    text: str
    played: int
    refused: int
    set_aside: int
    rooms: int


@router.get("/events", response=Listing[PlannedEvent])
@paginate(page=lambda request, rows: [PlannedEvent.of(request, event) for event in rows])
def list_events(request: HttpRequest) -> QuerySet[Event]:
    own = access.organised_by(caller_of(request).require_account())
    return own.select_related("owner").prefetch_related(
        "editors", "tables__preset", "programme__preset"
    )


@router.post("/events", response={201: PlannedEvent})
def create_event(request: HttpRequest, body: NewEvent) -> PlannedEvent:
    user = caller_of(request).require_account()
    create = partial(events.create_event, user=user, **body.given())
    return PlannedEvent.of(request, once(request, Event.objects.filter(owner=user), create))


@router.get("/events/{code}", response=PlannedEvent)
def read_event(request: HttpRequest, code: str) -> PlannedEvent:
    return PlannedEvent.of(request, own_event(request, code)[1])


@router.patch("/events/{code}", response=PlannedEvent)
def edit_event(request: HttpRequest, code: str, body: EventPatch) -> PlannedEvent:
    user, event = own_event(request, code)
    events.update_event(user=user, event=event, **body.given())
    return PlannedEvent.of(request, event)


@router.delete("/events/{code}", response={204: None})
def delete_event(request: HttpRequest, code: str) -> None:
    user, event = own_event(request, code)
    events.delete_event(user=user, event=event)


@router.put("/events/{code}/wifi", response={204: None})
def set_wifi(request: HttpRequest, code: str, body: Wifi) -> None:
    """The network that a second QR code joins, on the signs and the event's TV."""
    user, event = own_event(request, code)
    events.set_wifi(user=user, event=event, name=body.name, password=body.password)


@router.post("/events/{code}/copy", response={201: PlannedEvent})
def copy_event(request: HttpRequest, code: str) -> PlannedEvent:
    user, event = own_event(request, code)
    copy = partial(events.copy_event, user=user, event=event)
    return PlannedEvent.of(request, once(request, Event.objects.filter(owner=user), copy))


@router.post("/events/{code}/tables", response={201: LaidTable})
def add_table(request: HttpRequest, code: str, body: NewTable) -> LaidTable:
    user, event = own_event(request, code)
    add = partial(tables.add_table, user=user, event=event, **body.given())
    return LaidTable.of(request, once(request, event.tables.all(), add))


@router.patch("/events/{code}/tables/{id}", response=LaidTable)
def edit_table(request: HttpRequest, code: str, id: int, body: TablePatch) -> LaidTable:
    """The change reaches the table's room in its lobby, and never a running game."""
    user, table = own_table(request, code, id)
    tables.update_table(user=user, table=table, **body.given())
    return LaidTable.of(request, table)


@router.delete("/events/{code}/tables/{id}", response={204: None})
def delete_table(request: HttpRequest, code: str, id: int) -> None:
    user, table = own_table(request, code, id)
    tables.delete_table(user=user, table=table)


@router.post("/events/{code}/tables/{id}/copy", response={201: LaidTable})
def copy_table(request: HttpRequest, code: str, id: int) -> LaidTable:
    user, table = own_table(request, code, id)
    copy = partial(tables.copy_table, user=user, table=table)
    return LaidTable.of(request, once(request, table.event.tables.all(), copy))


@router.get("/decks/{slug}/totals", response=Listing[CardOutcomes])
@paginate
def list_card_totals(request: HttpRequest, slug: str) -> QuerySet[DraftCard]:
    """For a deck's editors: the cards that were drawn in enough rooms to hide any one of them."""
    user = caller_of(request).require_account()
    return totals.cards_with_totals(user).filter(deck=editable_deck(user, slug))
