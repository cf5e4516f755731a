"""Bytes to text. Guessers misread small files, so the order is fixed: BOM, UTF-8, Windows-1252."""

import codecs
import re

from decks.files.limits import Unreadable
from decks.files.tables import quoted

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Accented letters and typographic marks in UTF-8, which no Windows-1252 text holds by chance.
SURELY_UTF8 = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")
FALLBACK = "windows-1252"


def decode(data: bytes, encoding: str, warnings: list[str]) -> str:
    chosen = encoding or detect(data)
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            f"Line {line} is not valid {chosen}. Choose the file's encoding, or save it as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(f"{quoted(chosen)} is not a known text encoding.") from None
    if chosen == FALLBACK and not encoding:
        warnings.append("Read as Windows-1252. If accents look wrong, choose another encoding.")
    # Old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def detect(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > max(1, len(start) // 16):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if SURELY_UTF8.search(data) else FALLBACK
    return "utf-8"
