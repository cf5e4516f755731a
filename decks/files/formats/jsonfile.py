"""JSON: a list of strings or objects, bare or under a usual key."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from decks.cards import MAX_CARDS
from decks.files.formats import Record
from decks.files.headers import fold
from decks.files.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_NESTING,
    Unreadable,
    require_at_most,
)
from decks.files.tables import BadCell, Cell, Row, Table, filled_rows, quoted

LIST_KEYS = ("cards", "questions", "prompts", "truths", "dares", "challenges", "truth", "dare")
OPENING = re.compile(r"""\s*(?:\{\s*["}]|\[\s*["{\[\]])""")
STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def read(text: str) -> list[Table]:
    document = _parse(text)
    if isinstance(document, list):
        return [_table("", document)]
    keys = [key for key in document if fold(key) in LIST_KEYS] if type(document) is dict else []
    if not keys:
        raise Unreadable(
            "The JSON must be a list of cards, bare or under"
            ' "cards", "questions", "prompts", "truths" or "dares".'
        )
    tables = [_table(key if len(keys) > 1 else "", _items(key, document[key])) for key in keys]
    unread = [key for key, value in document.items() if key not in keys and type(value) is list]
    tables[0].warnings += [f"The list {quoted(key)} was ignored." for key in unread[:10]]
    return tables


def write(records: Iterable[Record]) -> bytes:
    return dumps(records, ascii_only=False).encode()


def dumps(records: Iterable[Record], *, ascii_only: bool) -> str:
    """One card to a line, so that two exports compare well."""
    lines = ",\n".join(f"  {json.dumps(record, ensure_ascii=ascii_only)}" for record in records)
    return f'{{"cards": [\n{lines}\n]}}\n'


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


def _items(key: str, value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and all(isinstance(group, list) for group in value.values()):
        return [
            {"level": level} | _fields(item) for level, group in value.items() for item in group
        ]
    raise Unreadable(f"{quoted(key)} must hold a list of cards.")


def _fields(item: object) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"text": item}


def _table(name: str, items: list[Any]) -> Table:
    require_at_most(MAX_CARDS, len(items), "cards")
    objects = [_fields(item) for item in items]
    keys = list(dict.fromkeys(key for fields in objects for key in fields))
    require_at_most(MAX_COLUMNS, len(keys), "different keys")
    return Table(filled_rows(_lines(objects, keys)), name, header=Row(0, keys or ["text"]))


def _lines(objects: list[dict[str, Any]], keys: list[str]) -> Iterator[list[Cell]]:
    for fields in objects:
        yield [_cell(fields.get(key)) for key in keys]


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    return BadCell("it holds a nested list or object, not a value.")
