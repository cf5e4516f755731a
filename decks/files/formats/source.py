"""Lines copied from a program: quoted strings with commas, perhaps in named lists."""

import re

from decks.files.headers import is_kind
from decks.files.limits import MAX_ROWS, require_at_most
from decks.files.tables import Origin, Row, Table, trim

STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`(?:[^`\\]|\\.)*+`"""
LINE = re.compile(
    r"(?P<opens>(?:(?P<name>[\w $.<>\[\]\"']{1,80}?)(?:: ?[\w<>\[\]]+)? ?[=:] ?)?(?:\w*+[\[({])+)?"
    rf"\s*+(?P<strings>(?:(?:{STRING})\s*+,?\s*+)*+)(?P<closes>[\])}}]*+)[,;]?\s*+(?://.*|#.*)?"
)
ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")


def read(text: str) -> Table | None:
    """None unless every line is of that kind."""
    table = Table([], header=Row(0, ["text"]))
    origin, is_open, is_code = Origin(), False, False
    for number, line in enumerate(text.split("\n"), 1):
        require_at_most(MAX_ROWS, number, "rows")
        if not (match := LINE.fullmatch(line.strip())):
            return None
        if match["opens"]:
            name = (re.findall(r"\w+", match["name"] or "") or [""])[-1]
            origin, is_open = Origin((name,), "" if is_kind(name) else name), True
        strings = re.findall(STRING, match["strings"])
        if len(strings) > 1 and not is_open:
            return None  # A row of quoted cells.
        is_code = is_code or is_open or match["strings"].rstrip().endswith(",")
        table.rows += [Row(number, [words]) for each in strings if (words := _unquoted(each))]
        table.origins[number] = origin
        is_open = is_open and not match["closes"]
    return table if is_code and table.rows else None


def _unquoted(literal: str) -> str:
    def meant(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": " "}.get(code, code)

    # An emoji is escaped as two halves, which UTF-16 joins.
    halves = ESCAPE.sub(meant, literal[1:-1]).encode("utf-16", "surrogatepass")
    return trim(halves.decode("utf-16", "surrogatepass"))
