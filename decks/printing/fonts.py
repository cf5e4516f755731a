"""Which font prints which character. Ours covers Latin, Greek and Cyrillic; the system may add."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

REGULAR, BOLD = "SourceSansPro-Regular", "SourceSansPro-Semibold"
SYSTEM_FONTS = ("DejaVuSans", "Symbola_hint", "Symbola", "seguisym", "DroidSansFallbackFull")
STAND_IN = "?"
# Emoji selectors and skin tones, which a font without colour would print as boxes.
UNSEEN = "\ufe0e\ufe0f\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


@cache
def _packaged(name: str) -> TTFont:
    return _registered(name, str(files("font_source_sans_pro") / "files" / f"{name}.ttf"))


@cache
def _system() -> list[TTFont]:
    fonts = []
    for name in SYSTEM_FONTS:
        with suppress(TTFError):
            fonts.append(_registered(name, f"{name}.ttf"))
    return fonts


def _registered(name: str, path: str) -> TTFont:
    font = TTFont(name, path)
    pdfmetrics.registerFont(font)
    return font


@lru_cache(4096)
def _font_for(char: str, style: str) -> str | None:
    if ord(char) in _packaged(style).face.charToGlyph:
        return style
    return next((font.fontName for font in _system() if ord(char) in font.face.charToGlyph), None)


def visible(text: str) -> str:
    """Without joiners and other marks that take no room."""
    return "".join(
        char
        for char in unicodedata.normalize("NFC", text)
        if unicodedata.category(char) not in ("Cf", "Cc") and char not in UNSEEN
    )


def runs(text: str, style: str) -> list[tuple[str, str]]:
    """The text in pieces, each with its font."""
    chars = (char if _font_for(char, style) else STAND_IN for char in visible(text))
    pieces = groupby(chars, key=lambda char: _font_for(char, style) or style)
    return [(font, "".join(piece)) for font, piece in pieces]


@lru_cache(20_000)
def width(text: str, style: str) -> float:
    """At a size of one point."""
    return sum(pdfmetrics.stringWidth(piece, font, 1) for font, piece in runs(text, style))


def unprintable(texts: Iterable[str]) -> list[str]:
    chars = {char for char in set().union(*texts) if visible(char) and not char.isspace()}
    return sorted(char for char in chars if not _font_for(char, REGULAR))
