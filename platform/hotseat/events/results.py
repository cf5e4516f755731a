"""An event's results. They live in its rooms, and are stored here, unnamed, as those are purged."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from decks.moderation.guests import key_of
from games.registry import ENGINES
from hotseat.events.models import Event, Guest, Opening, Result
from hotseat.rooms.service import AnyRoom, Placing


class Line(NamedTuple):
    """One person's result in one game. Its name is empty once they are purged."""

    person: int
    room: str
    table: str
    game: str
    placing: Placing

    @property
    def is_public(self) -> bool:
        return self.game in ENGINES and not ENGINES[self.game].adults_only


def in_room(room: AnyRoom, table: str, people: Mapping[str, int]) -> list[Line]:
    """`people` has the guests' ids by their keys."""
    return [
        Line(people.get(p.guest) or _stand_in(room, p.guest), room.code, table, room.game, p)
        for p in room.placings
    ]


def stored(event: Event, guests: Iterable[Guest]) -> list[Line]:
    names = {guest.pk: guest.name for guest in guests}
    return [
        Line(
            row.person,
            row.room,
            row.table_name,
            row.game,
            msgspec.convert(row.placing | {"name": names.get(row.person, "")}, Placing),
        )
        for row in event.results.order_by("pk")
    ]


def store(room: AnyRoom, only: Iterable[str] | None = None) -> None:
    """Keep the room's results, or those of the guests with these keys. A repeat adds nothing."""
    opening = Opening.objects.filter(room_id=room.code).first() if room.event else None
    if not opening:
        return
    people = dict(Guest.objects.filter(event=opening.event_id).values_list("key", "pk"))
    keys = {placing.guest for placing in room.placings} if only is None else set(only)
    rows = (
        Result(
            event_id=opening.event_id,
            person=line.person,
            room=room.code,
            game_number=line.placing.game_number,
            table_name=line.table,
            game=line.game,
            placing=msgspec.to_builtins(replace(line.placing, guest="", name="")),
        )
        for line in in_room(
            room, opening.table.name if opening.table else opening.table_name, people
        )
        if line.placing.guest in keys
    )
    Result.objects.bulk_create(rows, ignore_conflicts=True)


def _stand_in(room: AnyRoom, key: str) -> int:
    """For somebody who has no guest's row. It is negative, so that it is nobody's id."""
    return -1 - int(key_of(room.event, key)[:12], 16)
