"""JSON files."""

import json
import re
from collections.abc import Iterable
from typing import Any

from decks.cards import MAX_CARDS
from decks.files.formats import Record, nested
from decks.files.headers import Overrides
from decks.files.limits import (
    MAX_CELLS,
    MAX_NESTING,
    Unreadable,
    require_at_most,
)
from decks.files.tables import Table, quoted

OPENING = re.compile(r"""\s*(?:\{\s*["}]|\[\s*["{\[\]])""")
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def read(text: str, overrides: Overrides) -> Table:
    return nested.read(_parse(text), overrides)


def write(records: Iterable[Record], titles: Record | None = None) -> bytes:
    return dumps(records, ascii_only=False, titles=titles).encode()


def dumps(records: Iterable[Record], *, ascii_only: bool, titles: Record | None = None) -> str:
    """One card to a line, so that two exports compare well."""
    lines = ",\n".join(f"  {json.dumps(record, ensure_ascii=ascii_only)}" for record in records)
    head = f'"translations": {json.dumps(titles, ensure_ascii=ascii_only)},\n' if titles else ""
    return f'{{{head}"cards": [\n{lines}\n]}}\n'


def _parse(text: str) -> Any:
    _check_limits(text)
    try:
        # Numbers stay words, so that they are read like any other cell.
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}."
        ) from None


def _check_limits(text: str) -> None:
    require_at_most(MAX_CELLS, text.count(","), "values")
    require_at_most(MAX_CELLS * 4, text.count('"'), "quotation marks")
    depth = 0
    for count, bracket in enumerate(re.finditer(r"[\[\]{}]", STRING.sub("", text))):
        depth += 1 if bracket[0] in "[{" else -1
        require_at_most(MAX_NESTING, depth, "levels of nesting")
        require_at_most(MAX_CARDS * 5, count // 2, "lists and objects")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Unreadable(f"The key {quoted(key)} stands twice in one object.")
    return found
