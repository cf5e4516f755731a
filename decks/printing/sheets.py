"""Cards on paper: nine to a sheet, with each sheet's backs on the page after it."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from decks.printing.faces import HEIGHT, MODIFIERS, WIDTH, Painter
from decks.printing.wording import WORDING, Wording
from games.content import CardSet

PAPERS = {"a4": A4, "letter": LETTER}
ACROSS = DOWN = 3
INNER_MARK, OUTER_MARK = 1 * mm, 6 * mm

Side = Callable[[], None]


@dataclass(frozen=True)
class Job:
    title: str
    sets: Sequence[CardSet]
    paper: str = "a4"
    # Teams play with a copy each, and a couple shares one.
    for_teams: bool = True
    backs: bool = True
    words: Wording = field(default_factory=WORDING.copy)


class Piece(NamedTuple):
    front: Side
    back: Side


def make_pdf(job: Job) -> bytes:
    out = io.BytesIO()
    canvas = Canvas(out, pagesize=PAPERS[job.paper])
    canvas.setTitle(job.title)
    canvas.setViewerPreference("PrintScaling", "None")
    pieces = list(_pieces(job, Painter(canvas, job.title, job.words)))
    for start in range(0, len(pieces), ACROSS * DOWN):
        sheet = pieces[start : start + ACROSS * DOWN]
        _page(canvas, job.paper, [piece.front for piece in sheet], mirrored=False)
        if job.backs:
            _page(canvas, job.paper, [piece.back for piece in sheet], mirrored=True)
    canvas.save()
    return out.getvalue()


def _pieces(job: Job, painter: Painter) -> Iterator[Piece]:
    for team in ("A", "B") if job.for_teams else ("",):
        for card_set in job.sets:
            for card in card_set.cards:
                yield Piece(
                    partial(painter.challenge, card, card_set.name, team),
                    partial(painter.challenge_back, card.heat, card_set.name, team),
                )
    for kind, symbols in MODIFIERS.items() if job.for_teams else ():
        for symbol in symbols:
            yield Piece(
                partial(painter.modifier, kind, symbol), partial(painter.modifier_back, kind)
            )


def _page(canvas: Canvas, paper: str, sides: list[Side], *, mirrored: bool) -> None:
    """The grid is centred, so mirroring the columns aligns a sheet turned on its long edge."""
    width, height = PAPERS[paper]
    canvas.translate((width - ACROSS * WIDTH) / 2, (height - DOWN * HEIGHT) / 2)
    if not mirrored:
        _cut_marks(canvas)
    for place, draw in enumerate(sides):
        row, column = divmod(place, ACROSS)
        canvas.saveState()
        canvas.translate(
            (ACROSS - 1 - column if mirrored else column) * WIDTH, (DOWN - 1 - row) * HEIGHT
        )
        draw()
        canvas.restoreState()
    canvas.showPage()


def _cut_marks(canvas: Canvas) -> None:
    """A cross at every corner, so that marks remain after the margins are cut off."""
    canvas.setLineWidth(0.3)
    for column in range(ACROSS + 1):
        for row in range(DOWN + 1):
            x, y = column * WIDTH, row * HEIGHT
            left, right = (OUTER_MARK if column == end else INNER_MARK for end in (0, ACROSS))
            below, above = (OUTER_MARK if row == end else INNER_MARK for end in (0, DOWN))
            canvas.lines([(x - left, y, x + right, y), (x, y - below, x, y + above)])
