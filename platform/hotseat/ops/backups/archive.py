"""The archive's format."""

import base64
import json
from datetime import timedelta
from typing import Any

import msgspec
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

FORMAT = 1
MANIFEST = "manifest.json"
# Logins and lockouts mean nothing on another day or another machine.
TRANSIENT_APPS = ("sessions", "axes")

Table = type[models.Model]
Migration = tuple[str, str]


class BackupError(Exception):
    pass


class TableEntry(msgspec.Struct):
    columns: list[str]
    rows: int
    # Kept so that the id of a deleted row, which the audit log may name, is never given out again.
    last_id: int | None


class Manifest(msgspec.Struct):
    format: int
    created_at: str
    migrations: list[Migration]
    tables: dict[str, TableEntry]


def tables_after(migrations: list[Migration]) -> dict[str, Table]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - loader.graph.nodes.keys()):
        raise BackupError(f"It is from a newer Hotseat (migration {'.'.join(unknown[0])}).")
    found = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {table._meta.db_table: table for table in found if not table._meta.proxy}


def is_kept(table: Table) -> bool:
    return table._meta.app_label not in TRANSIENT_APPS


def fields_of(table: Table) -> "list[models.Field[Any, Any]]":
    stored = (field for field in table._meta.local_concrete_fields if not field.generated)
    return sorted(stored, key=lambda field: field.column)


def encode_row(values: tuple[object, ...]) -> bytes:
    return json.dumps(values, default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def decode_row(fields: "list[models.Field[Any, Any]]", line: bytes) -> list[Any]:
    """The row's values, ready for this database's driver."""
    return [_for_database(*pair) for pair in zip(fields, json.loads(line), strict=True)]


def _for_database(field: "models.Field[Any, Any]", value: object) -> object:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return field.get_db_prep_value(None, connection)
    return field.get_db_prep_save(field.to_python(value), connection)
