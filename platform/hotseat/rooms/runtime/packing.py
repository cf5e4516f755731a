"""A room as bytes, in two parts, so that a move does not write again what it left alone.

A large room's long lists are stored apart. In each one's place, the state has the edits made to
it since. A small room has no second part.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import isqrt
from typing import Any, NamedTuple

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from games import storage
from hotseat.rooms.state import AnyRoom

Path = tuple[str | int, ...]
# The items from one index up to another, and what replaces them.
Edit = tuple[int, int, Raw]

SMALL_BYTES = 8192
LONG_LIST = 20
# Edits are written with every move, and the lists only when the edits outgrow this many times
# the root of their size. That is the least in all for edits of about 25 bytes a move.
EDITS_FACTOR = 7
# Any other change writes the lists afresh, so that nothing erased lingers in them.
PLAY_FIELDS = {
    "play", "members", "version", "applied", "bot_plans",
    "moved_at", "saved_at", "active_at", "last_outage",
}  # fmt: skip


class Apart(NamedTuple):
    """Which lists are stored apart, each with its edits, and their size as stored."""

    edits: Mapping[Path, list[Edit]] = {}
    size: int = 0


class Packed(NamedTuple):
    state: bytes
    # None leaves the stored lists as they are, and no bytes deletes them.
    lists: bytes | None
    apart: Apart


def pack(room: AnyRoom, before: AnyRoom, apart: Apart) -> Packed:
    """`before` is the room as it is stored now."""
    if apart.size and (edits := _edited(room, before, apart)):
        return Packed(_dump_with(room, edits), None, Apart(edits, apart.size))
    whole = storage.dump(room)
    if len(whole) > SMALL_BYTES and (long := dict(_long_lists(room))):
        lists = storage.dump(list(long.items()))
        apart = Apart({path: [] for path in long}, len(lists))
        return Packed(_dump_with(room, apart.edits), lists, apart)
    return Packed(whole, b"" if apart.size else None, Apart())


def unpack(state: bytes, lists: bytes) -> tuple[bytes, Apart]:
    """The whole room's JSON."""
    tree, edits = json.decode(state), {}
    for path, items in json.decode(lists, type=list[tuple[Path, list[Raw]]]):
        parent = tree
        for step in path[:-1]:
            parent = parent[step]
        made = parent[path[-1]] or []
        edits[path] = [(start, stop, Raw(json.encode(new))) for start, stop, new in made]
        for start, stop, new in made:
            items[start:stop] = new
        parent[path[-1]] = items
    return json.encode(tree), Apart(edits, len(lists))


def _long_lists(value: object, path: Path = ()) -> Iterator[tuple[Path, tuple[Any, ...]]]:
    if isinstance(value, tuple):
        if len(value) >= LONG_LIST:
            yield path, value
        else:
            for index, item in enumerate(value):
                yield from _long_lists(item, (*path, index))
    elif isinstance(value, Struct) and not value.__struct_config__.array_like:
        for name, stored_name in zip(
            value.__struct_fields__, value.__struct_encode_fields__, strict=True
        ):
            # An old copy of a member would keep a name or a choice that has been taken back.
            if name == stored_name != "members":
                yield from _long_lists(getattr(value, name), (*path, name))


def _edited(room: AnyRoom, before: AnyRoom, apart: Apart) -> dict[Path, list[Edit]] | None:
    """None if the lists have to be written afresh."""
    if all(
        name in PLAY_FIELDS or getattr(room, name) is getattr(before, name)
        for name in room.__struct_fields__
    ):
        # A list may have gone, with whatever held it.
        with suppress(AttributeError, IndexError, TypeError):
            edits = {
                path: earlier + _edit(_at(before, path), _at(room, path))
                for path, earlier in apart.edits.items()
            }
            if len(json.encode(list(edits.values()))) <= EDITS_FACTOR * isqrt(apart.size):
                return edits
    return None


def _edit(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[Edit]:
    if old is new:
        return []
    shorter, head, tail = min(len(old), len(new)), 0, 0
    while head < shorter and old[head] is new[head]:
        head += 1
    while tail < shorter - head and old[-1 - tail] is new[-1 - tail]:
        tail += 1
    return [(head, len(old) - tail, Raw(storage.dump(new[head : len(new) - tail])))]


def _at(value: Any, path: Path) -> Any:
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def _dump_with(room: AnyRoom, edits: Mapping[Path, list[Edit]]) -> bytes:
    for path, each in edits.items():
        # No edits are a 0, so that a list which has been lost cannot pass for an empty one.
        room = _with(room, path, Raw(json.encode(each or 0)))
    return storage.dump(room)


def _with(value: Any, path: Path, leaf: Raw) -> Any:
    if not path:
        return leaf
    step, changed = path[0], _with(_at(value, path[:1]), path[1:], leaf)
    if isinstance(step, int):
        return (*value[:step], changed, *value[step + 1 :])
    return replace(value, **{step: changed})
