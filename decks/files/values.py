"""One cell's words to one field's value. Each parser raises ValueError with the reason."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from decks.cards import MAX_SET_NAME, MAX_TOPIC_LENGTH, MAX_TOPICS
from decks.files.headers import fold
from decks.files.tables import quoted
from decks.validation import is_storable
from games.content import MAX_CLOTHES, MAX_POINTS, MAX_SECONDS, MAX_TEXT_LENGTH, Partner, Pick

T = TypeVar("T")

CLOTHES_NAMES = ("fully dressed", "shirt off", "underwear or swimwear", "topless", "nothing")

DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
BLANKS = {"", "-", "--", "n/a", "na", "#n/a", "null", "\\n"}
NUMBER = r"\d{1,9}(?:[.,]\d{1,20})?(?:e[+-]?\d{1,2})?"
POINTS = re.compile(rf"([+-]?) ?({NUMBER}) ?(?:p|pts?\.?|points?)?")
BRACKETED = re.compile(r"\((.*)\)")
CLOCK = re.compile(r"(?:(\d{1,2}):)?(\d{1,2}):([0-5]\d)")
DURATION = re.compile(
    rf"(?:({NUMBER}) ?(?:m|mins?\.?|minutes?|'),? ?)?(?:({NUMBER}) ?(?:s|secs?\.?|seconds?|\")?)?"
)


def vocabulary(meanings: Mapping[T, str]) -> dict[str, T]:
    return {fold(word): value for value, words in meanings.items() for word in words.split(",")}


YES, NO = "yes, y, true, 1, x, ja, si, sì, wahr, vero", "no, n, false, 0, nein, falsch, falso"
BOOLEANS = vocabulary({True: YES, False: NO})
PARTNERS: dict[str, Partner] = vocabulary(
    {
        "none": f"none, solo, alone, nobody, no partner, {NO}",
        "either": f"either, either sex, any, any sex, anyone, any partner, both, partner, {YES}",
        "opposite": "opposite, opposite sex, other sex, opposite gender",
    }
)
PICKS: dict[str, Pick] = vocabulary(
    {
        "choice": "choice, choose, chosen, your choice, drawer's choice, free choice,"
        " drawer, the drawer, none",
        "random": "random, randomly, at random, chance",
    }
)
CLOTHES = vocabulary(
    {
        0: "fully dressed, dressed, fully clothed, clothed, no",
        1: "shirt off, shirts off, shirtless, no shirt",
        2: "underwear or swimwear, underwear/swimwear, underwear, swimwear",
        3: "topless",
        4: "nothing, nothing on, naked, nude",
    }
)


def plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).translate(DASHES).lower().split())


def is_blank(cell: str) -> bool:
    return not cell or (len(cell) < 5 and plain(cell) in BLANKS)


def text(cell: str, longest: int = MAX_TEXT_LENGTH) -> str:
    words = normal_text(cell)
    if not is_storable(words):
        raise ValueError("it holds a control character. Retype it, or check the encoding.")
    if len(words) > longest:
        raise ValueError(f"it has {len(words):,} characters, and {longest} is the limit.")
    return words


def normal_text(words: str) -> str:
    return unicodedata.normalize("NFC", words).replace("\r\n", "\n").replace("\r", "\n")


def set_name(cell: str) -> str:
    return text(cell, MAX_SET_NAME)


def decimal(digits: str) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        raise ValueError(f"{quoted(digits)} could be thousands or decimals. Write digits only.")
    return Decimal(digits.replace(",", "."))


def whole(number: Decimal, cell: str, highest: int) -> int:
    if number > highest or number != int(number):
        raise ValueError(f"{quoted(cell)} is not a whole number from 0 to {highest}.")
    return int(number)


def points(cell: str, signs: str = "+") -> int:
    match = POINTS.fullmatch(plain(cell))
    if not match or match[1] not in signs:
        raise ValueError(f"{quoted(cell)} is not a whole number from 0 to {MAX_POINTS}.")
    return whole(decimal(match[2]), cell, MAX_POINTS)


def loss(cell: str) -> int:
    """Points that are lost, which people write as 6, -6 or, in accounts, (6)."""
    bracketed = BRACKETED.fullmatch(cell)
    return points(bracketed[1] if bracketed else cell, signs="+-")


def stakes(cell: str) -> tuple[int, ...]:
    """A reward, alone or with its refusal and penalty: `+11/-6/-3`."""
    # Without the plus, "3 - 5" could be a range.
    separator = r"/|(?<=\d)[ ,;]+(?=[-−–])" if cell.startswith("+") else "/"
    reward, *losses = re.split(separator, cell, maxsplit=2)
    return (points(reward), *map(loss, losses))


def one_of(meanings: Mapping[str, T], cell: str, expected: str) -> T:
    word = "yes" if cell in ("✓", "✔") else fold(cell)
    if word not in meanings:
        raise ValueError(f"{quoted(cell)} is not {expected}.")
    return meanings[word]


def boolean(cell: str) -> bool:
    return one_of(BOOLEANS, cell, "yes or no")


def partner(cell: str) -> Partner:
    return one_of(PARTNERS, cell, "none, either or opposite")


def pick(cell: str) -> Pick:
    return one_of(PICKS, cell, "choice or random")


def clothes(cell: str) -> int:
    if match := re.fullmatch(rf"(?:level ?|\+)?({NUMBER})", plain(cell)):
        return whole(decimal(match[1]), cell, MAX_CLOTHES)
    return one_of(CLOTHES, cell, f"0 to {MAX_CLOTHES}, or one of: {', '.join(CLOTHES_NAMES)}")


def topics(cell: str, *, keep_case: bool = False) -> tuple[str, ...]:
    if plain(cell) in ("none", "no topics"):
        return ()
    words = (re.findall(r"[\w-]+", word) for word in re.split(r"[,;|/#\n]", text(cell, 2000)))
    tags = ("-".join(parts) for parts in words if parts)
    tags = (tag if keep_case else tag.lower() for tag in tags)
    found = tuple(dict.fromkeys(text(tag, MAX_TOPIC_LENGTH) for tag in tags))
    if not 0 < len(found) <= MAX_TOPICS:
        raise ValueError(f'name 1 to {MAX_TOPICS} topics, or write "none".')
    return found


def seconds(cell: str) -> int | None:
    words = plain(cell).removeprefix("+")
    if words in ("no", "none", "off", "false", "no timer"):
        return None
    if clock := CLOCK.fullmatch(words):
        total = Decimal(int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + int(clock[3]))
    elif duration := DURATION.fullmatch(words):
        total = decimal(duration[1] or "0") * 60 + decimal(duration[2] or "0")
    else:
        raise ValueError(f"{quoted(cell)} is not a time such as 45, 1:30 or 2 min.")
    return whole(total, cell, MAX_SECONDS) or None


def minutes(cell: str) -> int | None:
    return seconds(f"{cell} min" if re.fullmatch(NUMBER, cell) else cell)
