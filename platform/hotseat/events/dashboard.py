"""The board, with what only organisers get: links, guests, and the cards that wait for review."""

from datetime import datetime
from functools import partial

from pydantic import BaseModel, Field

from decks.moderation.queue import waiting_by_room
from hotseat.events import rounds, screens, takedowns
from hotseat.events.board import RoundState, TableState, present_state, round_of
from hotseat.events.evening import Evening
from hotseat.events.models import Event, Round
from hotseat.events.report import names_kept_until
from hotseat.events.services.warming import holds_hot_back
from hotseat.events.standings import Standing


class WatchedTable(TableState):
    room: str | None
    waiting_submissions: int
    holds_hot_back: bool
    tv_url: str
    tv_hides_text: bool
    has_card_text: bool
    in_rounds: bool = Field(description="False for a couple's table, and for a deleted one")
    damaged: bool = Field(description="Its saved game cannot be read")
    takedown_note: str


class Attending(BaseModel):
    id: int
    name: str
    status: str = Field(description="`here`, `resting`, `left` or `removed`")
    table: int | None = Field(description="Where they sit")
    next_table: int | None = Field(description="Where they have been sent")
    phone_of: str | None = Field(description="The guest whose phone they share")


class PlannedTable(BaseModel):
    id: int
    name: str
    guests: list[str]


class RoundPlan(RoundState):
    tables: list[PlannedTable]
    resting: list[str]


class Dashboard(BaseModel):
    announcement: str
    tv_url: str
    tables: list[WatchedTable]
    standings: list[Standing]
    round: RoundPlan | None
    guests: list[Attending]
    adult_guests: int = Field(description="How many of those here have asked for adults' tables")
    names_kept_until: datetime | None
    hot_piles_open: bool = Field(False, description="Later games start without a warm-up")
    problems: list[str] = Field([], description="After a start: why some tables did not")


def dashboard_of(event: Event, base_url: str) -> Dashboard:
    return dashboard_from(Evening.of(event), base_url)


def dashboard_from(evening: Evening, base_url: str) -> Dashboard:
    event = evening.event
    readable = {room.code for room in evening.rooms}
    waiting = waiting_by_room(readable)
    damaged = {each.table_id for each in evening.openings if each.room_id not in readable}
    notes = takedowns.notes(table for table, _ in evening.tables)
    tables = [
        WatchedTable(
            **dict(present_state(evening, table, room)),
            room=room.code or None,
            waiting_submissions=waiting.get(room.code, 0),
            holds_hot_back=holds_hot_back(table, room),
            tv_url=base_url + evening.once(table.pk, "tv", partial(screens.tv_path, event, table)),
            tv_hides_text=table.tv_hides_text,
            has_card_text=bool(table.engine.cards),
            in_rounds=not (table.deleted or rounds.is_for_a_couple(table)),
            damaged=table.pk in damaged,
            takedown_note=notes.get(table.pk, ""),
        )
        for table, room in evening.tables
    ]
    here = map(rounds.together, evening.phones)
    return Dashboard(
        announcement=event.announcement,
        tv_url=base_url + screens.tv_path(event),
        tables=tables,
        standings=[standing for standing in evening.ranking.values() if standing.name],
        round=evening.round and plan_of(evening, evening.round),
        guests=_guests(evening),
        adult_guests=sum(len(phone) for phone in here if phone and phone[0].wants_adult),
        names_kept_until=names_kept_until(evening),
        hot_piles_open=event.hot_piles_open,
    )


def plan_of(evening: Evening, round: Round) -> RoundPlan:
    names: dict[int | None, list[str]] = {pk: [] for pk in (*round.tables, None)}
    for seat in evening.seats:
        if seat.round_id == round.pk and seat.person in evening.guests:
            names[seat.table_id].append(evening.guests[seat.person].name)
    laid = {table.pk: table.name for table, _ in evening.tables}
    return RoundPlan(
        **dict(round_of(evening, round)),
        tables=[
            PlannedTable(id=t, name=laid[t], guests=names[t]) for t in round.tables if t in laid
        ],
        resting=names[None],
    )


def _guests(evening: Evening) -> list[Attending]:
    return [
        Attending(
            id=guest.pk,
            name=guest.name,
            status=guest.status,
            table=evening.sitting[guest.key][0].pk if guest.key in evening.sitting else None,
            next_table=evening.next_tables.get(guest.pk),
            phone_of=phone[0].name if guest.carrier else None,
        )
        for phone in sorted(evening.phones, key=lambda phone: phone[0].name_key)
        for guest in phone
    ]
