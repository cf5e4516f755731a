"""The board, with what only organisers get: links, and the cards that wait for review."""

from pydantic import BaseModel

from decks.moderation.queue import waiting_by_room
from hotseat.events import screens
from hotseat.events.board import Evening, Standing, TableState
from hotseat.events.models import Event


class WatchedTable(TableState):
    room: str | None
    waiting_submissions: int
    tv_url: str
    tv_hides_text: bool
    has_card_text: bool


class Dashboard(BaseModel):
    announcement: str
    tv_url: str
    tables: list[WatchedTable]
    standings: list[Standing]


def dashboard_of(event: Event, base_url: str) -> Dashboard:
    evening = Evening.of(event)
    board = evening.board()
    waiting = waiting_by_room([room.code for room in evening.rooms])
    tables = [
        WatchedTable(
            **dict(state),
            room=room.code or None,
            waiting_submissions=waiting.get(room.code, 0),
            tv_url=base_url + screens.tv_path(event, table),
            tv_hides_text=table.tv_hides_text,
            has_card_text=bool(table.engine.cards),
        )
        for state, (table, room) in zip(board.tables, evening.tables, strict=True)
    ]
    return Dashboard(
        announcement=event.announcement,
        tv_url=base_url + screens.tv_path(event),
        tables=tables,
        standings=board.standings,
    )
