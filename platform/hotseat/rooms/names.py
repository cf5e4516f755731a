"""Names as they are shown, and as they are compared."""

import re
import unicodedata

from games.refusals import Malformed

MAX_NAME_LENGTH = 40
MAX_PRIZE_LENGTH = 200

# Letters, marks and symbols that draw nothing; control and format characters go by category.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
# Emoji and several scripts need these to draw properly.
_JOINERS = "\u200c\u200d"
# Such as Scotland's: a black flag, and the region's code in characters that are not drawn.
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f")


def tidy(text: str, keep: str = _JOINERS) -> str:
    """One line, without the control characters that could reorder the text around it."""
    in_flags = {at for flag in _REGIONAL_FLAG.finditer(text) for at in range(*flag.span())}
    visible = (
        char
        for at, char in enumerate(text)
        if char.isspace()
        or char in keep
        or at in in_flags
        or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(visible).split())


def name_key(name: str) -> str:
    bare = tidy(_BLANKS.sub("", name), keep="")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", bare).casefold())
    return " ".join(folded.split())


def clean_name(typed: str) -> str:
    name = tidy(typed)
    if len(name) > MAX_NAME_LENGTH or not name_key(name):
        raise Malformed(
            "invalid_name", "A name needs 1 to %(most)s characters.", most=MAX_NAME_LENGTH
        )
    return name
