"""Whether an event's own rows have changed, by whichever process, in one cheap statement.

The database is asked, and no writer has to tell, so no way of writing can be forgotten.
"""

from functools import cache

from django.db import connection
from django.db.models import Model

from hotseat.events.models import Event, Guest, Opening, PlannedRound, Result, Round, Seat, Table

_OF_EVENT = "event_id = %(event)s"
# The rows that `Evening` reads. Where they are many, only the columns that its pages show.
_SOURCES: tuple[tuple[type[Model], str, str], ...] = (
    (Event, "id = %(event)s", ""),
    (Table, _OF_EVENT, "id revision name seats deleted round_game"),
    (Opening, _OF_EVENT, ""),
    (Round, _OF_EVENT, ""),
    (PlannedRound, _OF_EVENT, ""),
    (Guest, _OF_EVENT, "id key name carrier adult status wants_adult sent_to_id"),
    (Seat, f"round_id IN (SELECT id FROM {Round._meta.db_table} WHERE {_OF_EVENT})", ""),
    (Result, _OF_EVENT, "id"),
)


def stamp_of(event_id: int) -> tuple[str | None, ...]:
    with connection.cursor() as cursor:
        cursor.execute(_statement(), {"event": event_id})
        return tuple(cursor.fetchone())


@cache
def _statement() -> str:
    join = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    selects = []
    for model, condition, shown in _SOURCES:
        columns = shown.split() or [field.column for field in model._meta.concrete_fields]
        row = " || '|' || ".join(f"COALESCE(CAST(\"{name}\" AS text), '')" for name in columns)
        selects.append(f"(SELECT {join}({row}, ';') FROM {model._meta.db_table} WHERE {condition})")
    return "SELECT " + ", ".join(selects)
