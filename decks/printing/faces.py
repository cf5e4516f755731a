"""The two sides of a card, drawn from its lower left corner."""

from dataclasses import dataclass

from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from decks.printing.fonts import BOLD, REGULAR
from decks.printing.symbols import draw_symbol
from decks.printing.typesetting import fit, label
from decks.printing.wording import Wording
from games.content import Card

WIDTH, HEIGHT = 63 * mm, 88 * mm
MIDDLE = WIDTH / 2
# A white edge hides a crooked cut, and the drift between a sheet's two sides.
EDGE = 3 * mm
TEXT_WIDTH = WIDTH - 12 * mm
TEXT_TOP, TEXT_BOTTOM = HEIGHT - 16 * mm, 20 * mm
FORFEIT_HEADING = 6.5 * mm

INK, SOFT_INK = HexColor("#2a1630"), HexColor("#66566b")
COLOURS = {"cold": HexColor("#17639b"), "hot": HexColor("#c2371b"), "modifier": HexColor("#5b2a6b")}
MODIFIERS = {"sex": ("either", "opposite", "same"), "pick": ("choice", "random", "other_team")}


@dataclass
class Painter:
    canvas: Canvas
    title: str
    words: Wording

    def challenge(self, card: Card, set_name: str, team: str) -> None:
        colour = COLOURS[card.heat]
        self._frame(colour)
        self._stakes(card)
        self._texts(card, colour)
        self._symbols(card, colour)
        self.canvas.setFillColor(SOFT_INK)
        footer = " · ".join(filter(None, (set_name, team, ", ".join(card.topics))))
        block = fit(footer, REGULAR, 5.5, TEXT_WIDTH, 3.6 * mm)
        block.draw(self.canvas, MIDDLE, EDGE + 2.4 * mm + block.height / 2)

    def challenge_back(self, heat: str, set_name: str, team: str) -> None:
        # The second team's backs are in outline, so that they differ in black and white too.
        ink = self._panel(COLOURS[heat], filled=team != "B")
        draw_symbol(self.canvas, heat, MIDDLE, 57 * mm, 24 * mm, ink)
        self._line(self.title, 76 * mm, 9)
        self._line(set_name, 34 * mm, 20, BOLD)
        if team:
            self._line(self.words["team"] % {"name": team}, 23 * mm, 15, BOLD)
        self._line(self.words["veto"], 8 * mm, 7)

    def modifier(self, kind: str, symbol: str) -> None:
        colour = COLOURS["modifier"]
        self._frame(colour)
        self._line(self.words[kind], HEIGHT - 10 * mm, 11, BOLD)
        draw_symbol(self.canvas, symbol, MIDDLE, 50 * mm, 26 * mm, colour)
        self.canvas.setFillColor(INK)
        self._line(self.words[symbol], 25 * mm, 17, BOLD)
        note = fit(self.words["overrides"], REGULAR, 8, TEXT_WIDTH, 9 * mm)
        note.draw(self.canvas, MIDDLE, 17 * mm)

    def modifier_back(self, kind: str) -> None:
        self._panel(COLOURS["modifier"], filled=kind == "sex")
        self._line("?", 46 * mm, 80, BOLD)
        self._line(self.words["modifier"], 32 * mm, 20, BOLD)
        self._line(self.words[kind], 23 * mm, 11)

    def _line(self, text: str, y: float, size: float, style: str = REGULAR) -> None:
        label(self.canvas, text, MIDDLE, y, size, TEXT_WIDTH, style)

    def _panel(self, colour: Color, *, filled: bool, line: float = 3) -> Color:
        """Draw the rounded panel, and take up the ink that shows on it."""
        self.canvas.setStrokeColor(colour)
        self.canvas.setFillColor(colour)
        self.canvas.setLineWidth(line)
        self.canvas.roundRect(EDGE, EDGE, WIDTH - 2 * EDGE, HEIGHT - 2 * EDGE, 8, fill=filled)
        ink = white if filled else colour
        self.canvas.setFillColor(ink)
        return ink

    def _frame(self, colour: Color) -> None:
        self._panel(colour, filled=False, line=1)
        band, width = 11 * mm, WIDTH - 2 * EDGE
        self.canvas.roundRect(EDGE, HEIGHT - EDGE - band, width, band, 8, stroke=0, fill=1)
        self.canvas.rect(EDGE, HEIGHT - EDGE - band, width, band / 2, stroke=0, fill=1)
        self.canvas.setFillColor(white)

    def _stakes(self, card: Card) -> None:
        y = HEIGHT - 8.5 * mm
        draw_symbol(self.canvas, card.heat, 9 * mm, y, 6 * mm, white)
        label(self.canvas, self.words[card.heat], 17.5 * mm, y - 3, 9, 9 * mm, BOLD)
        label(self.canvas, f"+{card.reward}", MIDDLE, y - 7, 21, 16 * mm, BOLD)
        refusal = self.words["refusal"] % {"points": _loss(card.refusal)}
        label(self.canvas, refusal, WIDTH - 13.5 * mm, y - 3, 9, 17 * mm, BOLD)

    def _texts(self, card: Card, colour: Color) -> None:
        room = TEXT_TOP - TEXT_BOTTOM - FORFEIT_HEADING
        share = len(card.penalty_text) / (len(card.penalty_text) + 1.5 * len(card.text))
        forfeit = fit(card.penalty_text, REGULAR, 8.5, TEXT_WIDTH, room * min(0.6, share + 0.08))
        room -= forfeit.height
        text = fit(card.text, BOLD, 13, TEXT_WIDTH, room)
        self.canvas.setFillColor(INK)
        text.draw(self.canvas, MIDDLE, TEXT_TOP - (room - text.height) / 2)
        rule = TEXT_BOTTOM + forfeit.height + FORFEIT_HEADING - 1.5 * mm
        forfeit.draw(self.canvas, MIDDLE, TEXT_BOTTOM + forfeit.height)
        if card.penalty_text:
            self.canvas.setLineWidth(0.4)
            self.canvas.line(6 * mm, rule, WIDTH - 6 * mm, rule)
            self.canvas.setFillColor(colour)
            self._line(self.words["forfeit"] % {"points": _loss(card.penalty)}, rule - 11, 8, BOLD)

    def _symbols(self, card: Card, colour: Color) -> None:
        shown: list[tuple[str, str]] = [(card.partner, self.words[card.partner])]
        if card.partner != "none":
            shown.append((card.pick, self.words[card.pick]))
        shown.append(("clothes", self.words[f"clothes-{card.clothes}"]))
        if card.seconds:
            shown.append(("timer", f"{card.seconds // 60}:{card.seconds % 60:02}"))
        step = 13.5 * mm
        self.canvas.setFillColor(colour)
        for place, (symbol, caption) in enumerate(shown):
            x = MIDDLE + (place - (len(shown) - 1) / 2) * step
            draw_symbol(self.canvas, symbol, x, 15 * mm, 6 * mm, colour)
            label(self.canvas, caption, x, 9 * mm, 6.5, step - 2)
            if symbol == "clothes":
                label(self.canvas, str(card.clothes), x, 13.6 * mm, 7.5, step, BOLD)


def _loss(points: int) -> str:
    return f"−{points}" if points else "0"
