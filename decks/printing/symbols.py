"""The cards' symbols, as line drawings in a square from -10 to 10."""

from math import cos, radians, sin
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

Line = tuple[tuple[float, float], ...]


class Drawing(NamedTuple):
    lines: tuple[Line, ...] = ()
    # Each is a centre and a radius.
    rings: tuple[tuple[float, float, float], ...] = ()


def _arc(x: float, y: float, radius: float, start: int, end: int) -> Line:
    angles = map(radians, range(start, end + 1, 10))
    return tuple((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)


def _turned(line: Line, degrees: int) -> Line:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return tuple((x * c - y * s, x * s + y * c) for x, y in line)


def _bust(x: float, radius: float) -> Line:
    return (*_arc(x, -8, radius, 0, 180), (x + radius, -8))


_FLAKE_ARM: tuple[Line, ...] = (((0, 0), (0, 10)), ((-2.6, 8.4), (0, 5.8), (2.6, 8.4)))
_SHIRT: Line = (
    *((-3, 8), (-6, 7.5), (-10, 3), (-7.5, 0.5), (-5.5, 2.5), (-5.5, -8)),
    *((5.5, -8), (5.5, 2.5), (7.5, 0.5), (10, 3), (6, 7.5), (3, 8)),
    *reversed(_arc(0, 8, 3, 180, 360)),
)
_FLAME: Line = (
    *((0.5, 10), (-0.5, 6.5), (-2.5, 3.5), (-3.2, 1), (-5.6, 3), (-6.7, 0)),
    *_arc(0, -3, 7, 180, 360),
    *((6.6, 0.2), (5.4, 3.6), (3.4, 7), (0.5, 10)),
)

SYMBOLS = {
    "cold": Drawing(tuple(_turned(arm, turn) for turn in range(0, 360, 60) for arm in _FLAKE_ARM)),
    "hot": Drawing((_FLAME, _arc(0, -3, 3.6, 270, 360))),
    "none": Drawing((_bust(0, 7),), ((0, 5, 3.6),)),
    "either": Drawing((_bust(-5.5, 4.8), _bust(5.5, 4.8)), ((-5.5, 2, 3), (5.5, 2, 3))),
    "opposite": Drawing(
        (
            ((-4, -3.5), (-4, -10)),
            ((-7, -7), (-1, -7)),
            ((6, 4), (10, 8)),
            ((6, 8), (10, 8), (10, 4)),
        ),
        ((-4, 1, 4.5), (2.8, 1, 4.5)),
    ),
    "same": Drawing((((-4, -6), (4, -6)), ((-4, -9), (4, -9))), ((-3.4, 3, 5), (3.4, 3, 5))),
    "choice": Drawing((((-4.5, 0), (-1.5, -3.5), (4.5, 3.5)),), ((0, 0, 9),)),
    "random": Drawing(
        (((-8, -8), (-8, 8), (8, 8), (8, -8), (-8, -8)),),
        ((0, 0, 0.7), *((x, y, 0.7) for x in (-4, 4) for y in (-4, 4))),
    ),
    "other_team": Drawing(
        (
            ((-8, 4), (8, 4)),
            ((4, 8), (8, 4), (4, 0)),
            ((8, -5), (-8, -5)),
            ((-4, -1), (-8, -5), (-4, -9)),
        )
    ),
    "clothes": Drawing((_SHIRT,)),
    "timer": Drawing((((0, 3.5), (0, -1), (3, -3)), ((-2.5, 9.5), (2.5, 9.5))), ((0, -1, 8),)),
}


def draw_symbol(canvas: Canvas, name: str, x: float, y: float, size: float, colour: Color) -> None:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(size / 20, size / 20)
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(1.4)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    path = canvas.beginPath()
    for first, *rest in SYMBOLS[name].lines:
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
    for ring in SYMBOLS[name].rings:
        path.circle(*ring)
    canvas.drawPath(path)
    canvas.restoreState()
