"""Bringing the database up to date, safely when several processes start at once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

POSTGRES_LOCK_ID = int.from_bytes(b"hotseat")


def bring_up_to_date() -> None:
    """Apply new migrations, and install the starter deck the first time."""
    with schema_lock():
        if has_pending_migrations():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        _load_starter()


def _load_starter() -> None:
    try:
        from decks.starter import load  # type: ignore
    except ImportError:
        return
    load()


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def schema_lock() -> Iterator[None]:
    with _postgres_lock() if connection.vendor == "postgresql" else _sqlite_lock():
        yield


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    with (settings.DATA_DIR / "schema.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        path = connection.settings_dict["NAME"]
        if not os.access(path, os.F_OK):
            # SQLite would make the file readable by every user of the machine.
            os.close(os.open(path, os.O_CREAT, 0o600))
        yield


@contextmanager
def _postgres_lock() -> Iterator[None]:
    # A connection outside the pool: closing it frees the lock, and its errors give their reason.
    with connection.wrap_database_errors:
        holder = connection.Database.connect(**connection.get_connection_params(), autocommit=True)  # type: ignore[attr-defined]
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [POSTGRES_LOCK_ID])
        yield
