"""The live parts of the guests' page, the TV and the dashboard.

A page is sections of pieces, which join into its HTML. A piece is drawn once for all who see it,
and a socket sends only the pieces that have changed.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, zip_longest

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from pydantic_core import to_json

from hotseat.events.board import board_of
from hotseat.events.dashboard import Dashboard, dashboard_from
from hotseat.events.door import TableDoor
from hotseat.events.links import wifi_image
from hotseat.events.models import SEATINGS, Guest
from hotseat.events.readings import Reading
from hotseat.events.standings import Standing

Page = list[Sequence[str]]
# Where a template leaves room for a section. People's text is escaped, so it cannot hold this.
SLOT = "<!--pieces-->"
TV_STANDINGS = 6
PLANNED_FIELDS = ("title", "seating", "game_name", "minutes", "counts")
# The page's script has no use for these, and every move changes them.
UNUSED_BY_SCRIPT = {"players", "expected"}

_wifi_image = lru_cache(maxsize=8)(wifi_image)


def html_of(page: Page) -> SafeString:
    return SafeString("".join(chain.from_iterable(page)))


def guests_page(reading: Reading, guest: Guest | None, lean: bool = True) -> Page:
    doors = reading.doors
    kind, own, you = doors.kind_of(guest), doors.own_tables(guest), doors.known(guest)
    left_out, language = UNUSED_BY_SCRIPT if lean else None, get_language()
    sent_to = next((t for t in own.values() if you and t.id == you.next_table), None)

    def draw(place: int, table: TableDoor, viewer: object) -> tuple[str, str]:
        def pieces() -> tuple[str, str]:
            card = reading.draw("events/table_card.html", table=table, is_sent=kind.is_sent)
            return card, ("," if place else "") + _script_json(table, left_out)

        return reading.evening.once(table.id, (viewer, place, lean, language), pieces)

    def draw_others() -> list[tuple[str, str]]:
        return [draw(place, table, kind) for place, table in enumerate(doors.other_tables(kind))]

    drawn = reading.once((kind, lean), draw_others)
    cards, facts = [card for card, _ in drawn], [fact for _, fact in drawn]
    for place, table in own.items():
        cards[place], facts[place] = draw(place, table, guest and guest.pk)
    standings = doors.shared.standings if you else []
    door = {name: value for name, value in doors.shared if name not in ("tables", "standings")}
    door["you"] = you
    frame = reading.draw(
        "events/tables_now.html",
        door=door,
        sent_to=sent_to and sent_to.model_dump(exclude=UNUSED_BY_SCRIPT),
        has_tables=bool(cards),
        has_standings=bool(standings),
    )
    rows = _standings_for(reading, standings, you.name) if you else []
    return _filled(frame, cards, rows, [_script_json(door)[:-1] + ',"tables":[', *facts, "]}"])


def tv_page(reading: Reading) -> Page:
    def draw() -> Page:
        board, event = board_of(reading.evening), reading.evening.event
        frame = reading.draw(
            "events/tv_now.html",
            board=dict(board) | {"tables": None, "standings": board.standings[:TV_STANDINGS]},
            table_count=len(board.tables),
            wifi_name=event.wifi_name,
            # It holds the password, so it comes here, behind the TV's secret.
            wifi_qr=_wifi_image(event.wifi_name, event.wifi_password),
        )
        tables = [] if board.podium else board.tables
        return _filled(frame, [reading.draw("events/tv_card.html", table=t) for t in tables])

    return reading.once("tv", draw)


def dashboard_page(reading: Reading) -> Page:
    evening = reading.evening
    board, event = dashboard_from(evening, ""), {"pk": evening.event.pk, "code": evening.event.code}
    ids = {(guest.table, guest.name): guest.id for guest in board.guests}
    expected = defaultdict(list)
    for guest in board.guests:
        if guest.next_table != guest.table:
            expected[guest.next_table].append(guest)
    cards = [
        reading.draw(
            "admin/events/live_card.html",
            event=event,
            table=table,
            players=[(player, ids.get((table.id, player.name))) for player in table.players],
            expected=expected[table.id],
        )
        for table in board.tables
    ]
    names = {table.id: table.name for table in board.tables}
    guests = [
        reading.draw(
            "admin/events/live_guest.html",
            event=event,
            guest=guest,
            table=names.get(guest.next_table or guest.table or 0),
        )
        for guest in board.guests
    ]
    frame = reading.draw("admin/events/live_now.html", event=event, **_overview(reading, board))
    return _filled(frame, guests, cards, _rows(reading, board.standings) if board.standings else [])


def _overview(reading: Reading, board: Dashboard) -> dict[str, object]:
    last, planned = reading.evening.round, reading.evening.next_planned
    states = {t.status for t in board.tables if last and t.id in last.tables}
    shown = {"id", "name", "in_rounds", "holds_hot_back"}
    tables = [table.model_dump(include=shown) for table in board.tables]
    return {
        "board": dict(board)
        | {"tables": tables, "guests": len(board.guests), "standings": len(board.standings)},
        "begun": bool(states - {"empty", "lobby"}),
        "stragglers": "lobby" in states,
        "present": sum(guest.status in ("here", "resting") for guest in board.guests),
        "awaited": sum(len(table.expected) for table in board.tables),
        "last_round": last and {"minutes": last.minutes},
        "planned": planned and {name: getattr(planned, name) for name in PLANNED_FIELDS},
        "resting": [{"id": g.pk, "name": g.name} for g in reading.evening.plan.get(None, ())],
        "seatings": SEATINGS,
    }


def _rows(reading: Reading, standings: list[Standing]) -> list[str]:
    """The table's opening and its heading, and then a piece for each standing."""
    return re.split("(?=<tr>)", reading.draw("events/standings.html", standings=standings))


def _standings_for(reading: Reading, standings: list[Standing], name: str) -> list[str]:
    def draw() -> tuple[list[str], dict[str, list[int]]]:
        rows, places = _rows(reading, standings), defaultdict(list)
        for place, standing in enumerate(standings, len(rows) - len(standings)):
            places[standing.name].append(place)
        return rows, places

    rows, places = reading.once("standings", draw)
    rows = rows.copy()
    for place in places.get(name, ()):
        rows[place] = rows[place].replace("<tr>", '<tr class="you">')
    return rows


def _filled(frame: str, *sections: Sequence[str]) -> Page:
    around = ([piece] for piece in frame.split(SLOT))
    return list(chain.from_iterable(zip_longest(around, sections, fillvalue=())))


def _script_json(value: object, exclude: set[str] | None = None) -> str:
    """Escaped as `json_script` would, which cannot work in pieces."""
    text = to_json(value, exclude=exclude).decode()
    return text.replace("<", r"\u003C").replace(">", r"\u003E").replace("&", r"\u0026")
