"""Migrating safely when several processes start at once, and knowing when one is serving."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from decks import starter
from hotseat.ops.backups import safety

POSTGRES_LOCK_ID = int.from_bytes(b"hotseat")
TRY_LOCK = "SELECT pg_try_advisory_xact_lock(%s)"
# A server is never idle for long. pgbouncer keeps connections under their last client's name.
OTHER_PROCESSES = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND application_name LIKE 'hotseat-%'
      AND application_name <> current_setting('application_name')
      AND (state <> 'idle' OR state_change > now() - interval '15 seconds')
"""


def bring_up_to_date() -> None:
    """Apply new migrations, and install the shipped decks that this site has never had."""
    with schema_lock():
        if has_pending_migrations():
            safety.back_up_before_migrating()
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        starter.load()
        starter.load_other_decks()


def prepare_to_migrate(*, is_targeted: bool) -> None:
    """For `hotseat migrate`, which changes something if it has a target or anything is pending."""
    with schema_lock():
        if is_targeted or has_pending_migrations():
            safety.back_up_before_migrating()


def tables_of_apps(*labels: str) -> list[str]:
    prefixes = tuple(f"{label}_" for label in labels)
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def in_use() -> Iterator[None]:
    """Let other processes see that a server is running on this database."""
    if connection.vendor == "postgresql":
        connection.pool.open()  # type: ignore[attr-defined]
    with (settings.DATA_DIR / "serving.lock").open("a") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


def is_in_use() -> bool:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(OTHER_PROCESSES)
            return cursor.fetchone() is not None
    with (settings.DATA_DIR / "serving.lock").open("a") as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)


@contextmanager
def schema_lock() -> Iterator[None]:
    with _postgres_lock() if connection.vendor == "postgresql" else _sqlite_lock():
        yield


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    with (settings.DATA_DIR / "schema.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        # Left to SQLite, a new file would be readable by every user of the machine.
        with suppress(OSError):
            Path(connection.settings_dict["NAME"]).touch(0o600, exist_ok=False)
        yield


@contextmanager
def _postgres_lock() -> Iterator[None]:
    # A connection outside the pool, whose errors give their reason. The lock is its transaction's,
    # since behind pgbouncer a session outlives its client.
    with connection.wrap_database_errors:
        holder = connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
    with holder:
        while not holder.execute(TRY_LOCK, [POSTGRES_LOCK_ID]).fetchone()[0]:
            # Waiting inside a transaction would take a pooled connection from the lock's holder.
            holder.rollback()
            time.sleep(0.2)
        yield
