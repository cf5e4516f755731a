"""Cards that say nearly the same thing. A likeness is only ever a warning."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations

from rapidfuzz import fuzz

ALIKE = 88
# Comparing every pair is quadratic, so larger decks compare each card with its neighbours only.
EVERY_PAIR_UP_TO = 400
_NEIGHBOURS = 2
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\w+")


def plain(text: str) -> str:
    """Without case, accents, punctuation or extra spaces."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(_WORD.findall(letters)) or text


def near_duplicates(texts: Sequence[str]) -> dict[int, int]:
    """For each text that has one, the index of another that is much like it."""
    plains = [plain(text) for text in texts]
    twins: dict[int, int] = {}
    for one, other in _candidates(plains):
        is_known = one in twins and other in twins
        if not is_known and fuzz.ratio(plains[one], plains[other], score_cutoff=ALIKE):
            twins.setdefault(one, other)
            twins.setdefault(other, one)
    return twins


def _candidates(plains: list[str]) -> Iterator[tuple[int, int]]:
    if len(plains) <= EVERY_PAIR_UP_TO:
        yield from combinations(range(len(plains)), 2)
        return
    # A small edit leaves either the start or the end of a text alone.
    for keys in (plains, [text[::-1] for text in plains]):
        order = sorted(range(len(keys)), key=keys.__getitem__)
        for distance in range(1, _NEIGHBOURS + 1):
            yield from zip(order, order[distance:], strict=False)
