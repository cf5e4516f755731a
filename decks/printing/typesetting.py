"""Lines of text that fit their box. Nothing in a text is ever read as markup."""

from collections.abc import Iterator
from typing import NamedTuple

from arabic_reshaper import ArabicReshaper
from bidi.algorithm import get_base_level, get_display
from reportlab.pdfgen.canvas import Canvas

from decks.printing import fonts

LEADING = 1.2
SMALLEST = 2
# Below this size, a text's own line breaks give way.
SMALLEST_WITH_BREAKS = 6
_ARABIC = ArabicReshaper({"delete_harakat": False, "shift_harakat_position": True})


class Block(NamedTuple):
    lines: list[str]
    style: str
    size: float
    is_right_to_left: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def draw(self, canvas: Canvas, centre: float, top: float) -> None:
        for number, line in enumerate(self.lines):
            baseline = top - self.size * (number * LEADING + 0.9)
            left = centre - fonts.width(line, self.style) * self.size / 2
            _draw(
                canvas,
                _in_order(line, self.is_right_to_left),
                left,
                baseline,
                self.style,
                self.size,
            )


def fit(text: str, style: str, largest: float, width: float, height: float) -> Block:
    size, text = largest, _joined(text)
    while True:
        parts = text.splitlines() if size >= SMALLEST_WITH_BREAKS else [text]
        lines = [line for part in parts for line in _wrap(part, style, width / size)]
        block = Block(lines, style, size, bool(get_base_level(text)))
        if block.height <= height or size <= SMALLEST:
            return block
        size *= 0.94


def label(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    size: float,
    width: float,
    style: str = fonts.REGULAR,
) -> None:
    """One line, centred on x, and shrunk if it is too wide."""
    line = _in_order(" ".join(_joined(text).split()), bool(get_base_level(text)))
    natural = fonts.width(line, style)
    size = min(size, width / natural) if natural else size
    _draw(canvas, line, x - natural * size / 2, y, style, size)


def _joined(text: str) -> str:
    """An Arabic letter's form depends on its neighbours."""
    return text if text.isascii() else str(_ARABIC.reshape(text))


def _in_order(line: str, is_right_to_left: bool) -> str:
    """As the line is seen, from left to right."""
    if line.isascii() and not is_right_to_left:
        return line
    return str(get_display(fonts.visible(line), base_dir="R" if is_right_to_left else "L"))


def _draw(canvas: Canvas, line: str, x: float, y: float, style: str, size: float) -> None:
    text = canvas.beginText(x, y)
    for font, piece in fonts.runs(line, style):
        text.setFont(font, size)
        text.textOut(piece)
    canvas.drawText(text)


def _wrap(text: str, style: str, room: float) -> Iterator[str]:
    line: list[str] = []
    used, space = 0.0, fonts.width(" ", style)
    for word in (piece for whole in text.split() for piece in _pieces(whole, style, room)):
        if line and used + fonts.width(word, style) > room:
            yield " ".join(line)
            line, used = [], 0
        line.append(word)
        used += fonts.width(word, style) + space
    if line:
        yield " ".join(line)


def _pieces(word: str, style: str, room: float) -> Iterator[str]:
    """The word, broken only if it is longer than a line."""
    start, used = 0, 0.0
    if fonts.width(word, style) > room:
        for index, char in enumerate(word):
            used += fonts.width(char, style)
            if used > room and index > start:
                yield word[start:index]
                start, used = index, fonts.width(char, style)
    yield word[start:]
