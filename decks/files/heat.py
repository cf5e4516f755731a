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
# In a column these rate a card. In a name they are only words.
NOT_IN_NAMES = {"yes", "no", "true", "false", "g", "r", "x", "18", "green", "yellow", "red", "high"}
# These name a kind of evening as often as a level.
OCCASIONS = {"party", "family", "kids", "teen", "fun", "funny", "classic", "icebreaker"}


def heat_word(cell: str) -> str:
    """One spelling for each word, and for each number."""
    word = plain(cell)
    return fold(word) if fold(word) in HEATS else re.sub(r"^(\d+)[.,]0+$", r"\1", word)


def guess_heats(words: Iterable[str]) -> Mapping[str, Heat | None]:
    """Known words by their meaning, and the levels of a scale from its middle up as hot."""
    levels = {word: _level(word) for word in words}
    scale = [level for level in levels.values() if level is not None]
    middle = (min([1, *scale]) + max([1 if 0 in scale else 2, *scale])) / 2
    if max(scale, default=0) in (18, 21):
        middle = 16  # These are ages.
    return {
        word: USUAL_WORDS.get(fold(word)) if level is None else "hot" if level >= middle else "cold"
        for word, level in levels.items()
    }


def is_level(name: str) -> bool:
    word = fold(name)
    is_usual = word in HEATS or (word in USUAL_WORDS and word not in OCCASIONS)
    return is_usual or re.fullmatch(r"(?:level)?\d{1,2}", word) is not None


def heat_in_name(set_name: str) -> Heat | None:
    """Our own words decide. Among other packs' words, hot is the careful guess."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", set_name[:200]).lower()
    name = re.sub(r"warm[\W_]*up|\b(?:not|non)[\W_]+[a-z]+", "mild", name).replace("18+", " adult ")
    words = [word for word in re.findall("[a-z]+", name) if word not in NOT_IN_NAMES]
    if ours := next((HEATS[word] for word in words if word in HEATS), None):
        return ours
    usual = {USUAL_WORDS.get(word) for word in words}
    return "hot" if "hot" in usual else "cold" if "cold" in usual else None


def heats_of_names(names: Iterable[str]) -> dict[str, Heat | None]:
    """By a word in each name, or else by its place among the file's numbered levels."""
    found = {name: re.search(r"(?:level|tier)[ _-]?(\d{1,2})\b", name, re.I) for name in names}
    scale = guess_heats({match[1] for match in found.values() if match})
    return {
        name: heat_in_name(name) or (scale[match[1]] if match else None)
        for name, match in found.items()
    }


def _level(word: str) -> int | None:
    if match := re.fullmatch(r"(?:level[ _-]?)?(\d{1,2})\+?(?:[ \-:.=(]+[a-z].*)?", word):
        return int(match[1])
    marks = word.replace("\ufe0f", "")
    return len(marks) if marks and not marks.strip("*★⭐🌶🔥") else None
