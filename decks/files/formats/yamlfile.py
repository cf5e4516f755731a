"""YAML files."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from decks.files import limits
from decks.files.formats import nested
from decks.files.headers import Overrides
from decks.files.limits import Unreadable, require_at_most
from decks.files.tables import Table, quoted

# A list of objects, or a key under a key. Plain lines with a colon in them have neither.
SIGN = re.compile(r"^ *- \w+: .+\n +\w+:|^\w+:\n +\w+:|^\w+:\n +- ", re.MULTILINE)
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read(text: str, overrides: Overrides) -> Table:
    """From the parser's events, so that the limits hold from the start, and `no` is a word."""
    limits.require_size(limits.MAX_MARKUP_BYTES, len(text), " for YAML")
    try:
        events = yaml.parse(text, LOADER)
        documents = [_value(e, events, 1) for e in events if isinstance(e, yaml.NodeEvent)]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Unreadable(f"Line {line} is not valid YAML: {error.problem}.") from None
    except (yaml.YAMLError, UnicodeError):
        raise Unreadable("The file holds a control character, which YAML does not allow.") from None
    return nested.read(documents[0] if len(documents) == 1 else documents, overrides)


def _value(event: Any, events: Iterator[Any], depth: int) -> Any:
    line = event.start_mark.line + 1
    if isinstance(event, yaml.AliasEvent):
        raise Unreadable(
            f"Line {line} uses an alias (*). Write its value out, or put it in quotes."
        )
    if isinstance(event, yaml.ScalarEvent):
        return None if not event.style and event.value in ("", "~", "null") else event.value
    require_at_most(limits.MAX_NESTING, depth, "levels of nesting")
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(_value(inner, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    found: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise Unreadable(f"Line {line} has a key that is not a word. Put its text in quotes.")
        if found.setdefault(key, value) != value:
            raise Unreadable(f"The key {quoted(key)} stands twice in the object at line {line}.")
    return found
