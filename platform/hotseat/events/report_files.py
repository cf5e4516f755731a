"""The report as tables, which its page, its workbook and its PDF all show."""

import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple
from xml.sax.saxutils import escape

import openpyxl
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from openpyxl.styles import Font
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle

from decks.files.downloads import MEDIA_TYPES
from decks.printing import fonts
from decks.translating import without_names
from decks.validation import is_storable
from hotseat.events.ratings import MOST_STARS, RATINGS_TO_SHOW
from hotseat.events.report import EventReport, PlayedGame

Cell = str | int | float | None
WIDTHS = {"Card": 60, "Name": 24, "Table": 22, "Round": 20}
NARROW = 12
BY_WINS = "Guests are ranked by wins, and then by points."
BY_PLACE = (
    "A round scores 100 for beating the whole table, 0 for last place, and 50 for a rest. "
    "Finalists come first, in the final’s order. Ties go to more wins, then to stronger opponents."
)


class Section(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[Cell]]


def sections(report: EventReport) -> list[Section]:
    attendance = report.attendance
    purged = attendance.count - len(attendance.guests)
    games: list[list[Cell]] = []
    for round in report.rounds:
        title = f"{round.number}. {round.title or round.seating.capitalize()}"
        games += _results(title, round.games)
        games += [[title, "Resting", name, None, None, None] for name in round.resting]
    return [
        _standings(report),
        Section(
            "Rounds",
            f"Rounds called: {len(report.rounds)}.",
            ["Round", "Table", "Name", "Points", "Won", "Score"],
            games + _results("Free play", report.free_play),
        ),
        Section(
            "Attendance",
            f"Guests: {attendance.count}." + (f" Names purged: {purged}." if purged else ""),
            ["Name", "Arrived", "Games"],
            [[each.name, _local(each.arrived_at), each.games] for each in attendance.guests],
        ),
        Section(
            "Cards",
            f"Out of {MOST_STARS}. A card shows once {RATINGS_TO_SHOW} players have rated it.",
            ["Card", "Rating", "Ratings"],
            [[without_names(card.text), card.stars, card.ratings] for card in report.cards],
        ),
    ]


def download(report: EventReport, code: str, ending: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"report-{code}.{ending}")
    headers = {"Content-Disposition": disposition or "", "Cache-Control": "private, no-store"}
    data = _workbook(report) if ending == "xlsx" else _pdf(report)
    return HttpResponse(data, content_type=MEDIA_TYPES[ending], headers=headers)


def _standings(report: EventReport) -> Section:
    header = ["Place", "Name", "Wins", "Games", "Points"]
    rows: list[list[Cell]] = [
        [s.place, s.name, s.wins, s.games, s.points, s.score, s.opponents, _yes(s.finalist)]
        for s in report.standings
    ]
    if any(standing.score is not None for standing in report.standings):
        return Section("Standings", BY_PLACE, [*header, "Score", "Opponents", "Finalist"], rows)
    return Section("Standings", BY_WINS, header, [row[: len(header)] for row in rows])


def _results(title: str, games: list[PlayedGame]) -> list[list[Cell]]:
    return [
        [title, game.table, each.name, each.points, _yes(each.won), each.score]
        for game in games
        for each in game.results
    ]


def _yes(is_so: bool) -> str | None:
    return "yes" if is_so else None


def _local(moment: datetime | None, pattern: str = "%H:%M") -> str | None:
    return timezone.localtime(moment).strftime(pattern) if moment else None


def _workbook(report: EventReport) -> bytes:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for section in sections(report):
        sheet: Any = book.create_sheet(section.title)
        rows: list[Sequence[Cell]] = [section.header, *section.rows, [], [section.note]]
        for row in rows:
            sheet.append([_storable(value) for value in row])
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if isinstance(cell.value, str):
                # openpyxl would make a formula of "=1+1", and an error of "#REF!".
                cell.data_type, cell.quotePrefix = "s", cell.value.startswith(tuple("=+-@'"))
        for cell in sheet[1]:
            cell.font = Font(bold=True)
            sheet.column_dimensions[cell.column_letter].width = WIDTHS.get(cell.value, NARROW)
        sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _storable(value: Cell) -> Cell:
    return "".join(filter(is_storable, value)) if isinstance(value, str) else value


def _pdf(report: EventReport) -> bytes:
    out = io.BytesIO()
    document = platypus.SimpleDocTemplate(
        out, pagesize=A4, title=report.name, leftMargin=48, rightMargin=48, topMargin=48
    )
    day = _local(report.starts_at, "%d %B %Y, %H:%M %Z")
    story: list[platypus.Flowable] = [_text(report.name, 22, fonts.BOLD), _text(day, 11)]
    for section in sections(report):
        story += [platypus.CondPageBreak(110), platypus.Spacer(0, 18)]
        story += [_text(section.title, 15, fonts.BOLD), _text(section.note), platypus.Spacer(0, 6)]
        if not section.rows:
            continue
        widths = [WIDTHS.get(column, NARROW) for column in section.header]
        cells = [[_text(column, font=fonts.BOLD) for column in section.header]]
        cells += [[_text(value) for value in row] for row in section.rows]
        story.append(
            platypus.LongTable(
                cells,
                [document.width * width / sum(widths) for width in widths],
                repeatRows=1,
                style=[("LINEBELOW", (0, 0), (-1, -1), 0.4, "#cccccc")],
            )
        )
    document.build(story)
    return out.getvalue()


def _text(value: Cell, size: float = 9.5, font: str = fonts.REGULAR) -> platypus.Paragraph:
    runs = fonts.runs(" ".join(str("" if value is None else value).split()), font)
    markup = "".join(f'<font name="{name}">{escape(piece)}</font>' for name, piece in runs)
    return platypus.Paragraph(markup, ParagraphStyle("", fontSize=size, leading=size * 1.3))
