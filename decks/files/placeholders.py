"""Other packs' ways of naming a player in a card, as our `{drawer}` and `{partner}`."""

import re
from collections.abc import Iterable, Mapping

from decks.files.headers import fold
from decks.files.limits import MAX_PLACEHOLDERS

MEANINGS = {
    "drawer": "The drawer",
    "partner": "The partner",
    "place": "The drawer at a card’s start, else the partner",
    "keep": "Leave it as text",
}
OURS = ("{drawer}", "{partner}")
PATTERN = re.compile(
    r"[$#%]?\{\{? ?[\w .-]{0,30}\}\}?|\[\[?[\w -]{1,30}\]\]?|<[\w -]{1,30}>|%\w{2,30}%"
    r"|(?<!\w)(?:%(?:\d\$)?[s@]|[@$#]\w{1,30})(?!\w)"
)
PERSON = "(?:player|person|name|user|playername|p)"
DRAWER = re.compile(
    rf"(?:drawer|active|current|this|first|main|self|actor|me|you){PERSON}?|{PERSON}(?:1|a|one)"
)
PARTNER = re.compile(
    rf"(?:partner|other|another|second|target|opponent|someone|victim){PERSON}?"
    rf"|(?:random|any|next|previous|left|right){PERSON}|{PERSON}(?:2|b|two)"
)


def find(texts: Iterable[str]) -> dict[str, str]:
    """Each placeholder, with its likely meaning. Outside braces, only a known word is one."""
    found: dict[str, str] = {}
    for spelling in dict.fromkeys(each for text in texts for each in PATTERN.findall(text)):
        meaning = _guess(spelling)
        is_listed = spelling not in OURS and (meaning != "keep" or "{" in spelling)
        if is_listed and len(found) < MAX_PLACEHOLDERS:
            found[spelling] = meaning
    if "{0}" in found:
        found |= {
            key: "partner" if key == "{1}" else "keep" for key in found.keys() & {"{1}", "{2}"}
        }
    if "partner" in found.values():
        found |= {
            key: "drawer" for key, meaning in found.items() if meaning == "place" and _is_named(key)
        }
    return found


def _is_named(spelling: str) -> bool:
    return fold(spelling) not in ("", "s")


def _guess(spelling: str) -> str:
    word = fold(spelling)
    if "{" in spelling or spelling.startswith("%"):
        if not _is_named(spelling):
            return "place"
        if word in ("0", "1", "1s", "a", "2", "2s", "b"):
            return "partner" if word[0] in "2b" else "drawer"
    if DRAWER.fullmatch(word):
        return "drawer"
    if PARTNER.fullmatch(word):
        return "partner"
    return "place" if re.fullmatch(PERSON, word) else "keep"


def rewrite(text: str, meanings: Mapping[str, str]) -> str:
    def ours(match: re.Match[str]) -> str:
        meaning = meanings.get(match[0], "keep")
        if meaning == "place":
            meaning = "partner" if match.start() else "drawer"
        return match[0] if meaning == "keep" else f"{{{meaning}}}"

    return PATTERN.sub(ours, text) if meanings else text
