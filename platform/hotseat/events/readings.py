"""The one reading of an event that all its viewers in this process share.

It is checked against the database at each use, so it is never behind a change.
"""

import time
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from django.template.loader import render_to_string
from django.utils.translation import get_language
from pydantic_core import to_json

from hotseat.events import access
from hotseat.events.door import Doors
from hotseat.events.evening import Evening, ReadRooms
from hotseat.events.models import Event
from hotseat.events.stamps import stamp_of
from hotseat.rooms.service import RoomReader

T = TypeVar("T")
# Time alone changes a little: a table that its players have deserted comes free.
REREAD_SECONDS = 10


class Reading:
    """Nothing in it may be changed: other threads have it too."""

    def __init__(self, evening: Evening, shelf: "_Shelf") -> None:
        self.evening, self.doors = evening, Doors(evening)
        self._drawn, self._drawn_before = shelf.drawn, shelf.drawn_before
        self._made: dict[Hashable, Any] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave for this key, in this language, for this reading."""
        key = (key, get_language())
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def draw(self, template: str, **context: Any) -> str:
        """The whole context is the key, so nobody is given what was drawn from another's facts."""
        key = (template, get_language(), to_json(context))
        html = self._drawn.get(key) or self._drawn_before.get(key)
        if html is None:
            lines = map(str.strip, render_to_string(template, context).split("\n"))
            html = "\n".join(filter(None, lines))
        self._drawn[key] = html
        return html


class _Shelf:
    def __init__(self) -> None:
        self.lock = Lock()
        self.reading: Reading | None = None
        self.stamp: object = None
        self.drawn: dict[Hashable, str] = {}
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.reading, self.rooms, self.since = None, RoomReader(), time.time()
        self.drawn_before, self.drawn = self.drawn, {}

    def take(self, event_id: int, stamp: object) -> Reading:
        if not 0 <= time.time() - self.since < REREAD_SECONDS:
            self._start_afresh()
        reading, self.reading = self.reading, None
        if reading is None or stamp != self.stamp:
            # The caller's event was read before the stamp, and may be older than it.
            if not (event := Event.objects.filter(pk=event_id).first()):
                raise access.no_such_event()
            reading = Reading(Evening(event, self.rooms.read), self)
        elif (evening := reading.evening.caught_up(self.rooms.read)) is not reading.evening:
            reading = Reading(evening, self)
        self.reading, self.stamp = reading, stamp
        return reading


_shelves: dict[int, _Shelf] = {}


def _shelf(event_id: int) -> _Shelf:
    return _shelves.get(event_id) or _shelves.setdefault(event_id, _Shelf())


def room_reader(event_id: int) -> ReadRooms:
    """For a crowd's writes: each needs all the rooms as they are now, and few have changed."""
    return _shelf(event_id).rooms.read


def reading_of(event_id: int) -> Reading:
    # First, so that whoever holds the lock has a connection already.
    stamp = stamp_of(event_id)
    shelf = _shelf(event_id)
    with shelf.lock:
        return shelf.take(event_id, stamp)


def drop_unused() -> None:
    for event_id, shelf in list(_shelves.items()):
        if time.time() - shelf.since > 2 * REREAD_SECONDS:
            _shelves.pop(event_id, None)
