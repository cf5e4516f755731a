"""Other packs' words for how daring a card is."""

import re
from collections.abc import Iterable, Mapping

from decks.files.headers import fold
from decks.files.values import plain, vocabulary
from games.content import Heat

HEATS: dict[str, Heat] = {"cold": "cold", "hot": "hot"}
USUAL_WORDS: dict[str, Heat] = vocabulary(
    {
        "cold": "cool, mild, easy, soft, light, low, gentle, tame, sweet, clean, safe, sfw, normal,"
        " classic, casual, family, kids, teen, fun, funny, party, icebreaker, beginner, green,"
        " g, pg, pg13, no, false, kalt, freddo",
        "hot": "warm, medium, moderate, spicy, extra spicy, very hot, hard, high, extreme, intense,"
        " wild, daring, bold, dirty, naughty, sexy, steamy, adult, mature, nsfw, explicit,"
        " hardcore, yellow, red, r, x, xxx, nc17, 18+, yes, true, heiss, caldo",
    }
)


def heat_word(cell: str) -> str:
    """One spelling for each word, and for each number."""
    word = plain(cell)
    return fold(word) if fold(word) in HEATS else re.sub(r"^(\d+)[.,]0+$", r"\1", word)


def guess_heats(words: Iterable[str]) -> Mapping[str, Heat | None]:
    """Known words by their meaning, and the levels of a scale from its middle up as hot."""
    levels = {word: _level(word) for word in words}
    scale = [level for level in levels.values() if level is not None]
    middle = (min([1, *scale]) + max([1 if 0 in scale else 2, *scale])) / 2
    return {
        word: USUAL_WORDS.get(fold(word)) if level is None else "hot" if level >= middle else "cold"
        for word, level in levels.items()
    }


def heat_in_name(set_name: str) -> Heat | None:
    return next(
        (HEATS[word] for word in re.findall("[a-z]+", set_name.lower()) if word in HEATS), None
    )


def _level(word: str) -> int | None:
    if match := re.fullmatch(r"(?:level ?)?(\d{1,2})(?:[ \-:.=(]+[a-z].*)?", word):
        return int(match[1])
    marks = word.replace("\ufe0f", "")
    return len(marks) if marks and not marks.strip("*★⭐🌶🔥") else None
