"""Restoring a backup in one transaction, so that a bad archive loses nothing."""

import zlib
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from hotseat.ops.backups import archive
from hotseat.ops.backups.archive import BackupError, Manifest, Table, TableEntry
from hotseat.ops.backups.sequences import continue_after
from hotseat.ops.database import tables_of_apps

BATCH_ROWS = 500
UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, msgspec.MsgspecError)
BAD_VALUE = (ValueError, TypeError, OverflowError, ValidationError, DataError, IntegrityError)


def restore_backup(path: Path) -> Manifest:
    try:
        with ZipFile(path) as zipped:
            manifest = msgspec.json.decode(zipped.read(archive.MANIFEST), type=Manifest)
            tables = _tables_of(manifest)
            with connection.constraint_checks_disabled(), transaction.atomic():
                _replace_everything(zipped, manifest, tables)
    except UNREADABLE + BAD_VALUE as error:
        raise BackupError("It is damaged, or not a Hotseat backup.") from error
    return manifest


def _tables_of(manifest: Manifest) -> dict[str, Table]:
    if manifest.format != archive.FORMAT:
        raise BackupError("It is from a newer Hotseat.")
    tables = archive.tables_after(manifest.migrations) if manifest.migrations else {}
    kept = {name: table for name, table in tables.items() if archive.is_kept(table)}
    expected = {name: [field.column for field in archive.fields_of(kept[name])] for name in kept}
    if not kept or expected != {name: entry.columns for name, entry in manifest.tables.items()}:
        raise BackupError("Its tables are not those that its migrations make.")
    return kept


def _replace_everything(zipped: ZipFile, manifest: Manifest, tables: dict[str, Table]) -> None:
    _drop_tables()
    executor = MigrationExecutor(connection)
    latest = dict(sorted(manifest.migrations))
    executor.migrate(list(latest.items()))
    if connection.vendor == "postgresql":
        # Migrations make some references immediate, and tables are loaded in no special order.
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    for name, table in tables.items():
        _load_table(zipped, table, manifest.tables[name])
    connection.check_constraints()
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _drop_tables() -> None:
    # By name, since a downgrade meets tables that this version has no model for.
    ours = tables_of_apps("django", *(app.label for app in apps.get_app_configs()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in ours:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")


def _load_table(zipped: ZipFile, table: Table, entry: TableEntry) -> None:
    name = table._meta.db_table
    if table._base_manager.exists():
        # A migration has put rows there, and the archive has them too.
        table._base_manager.all()._raw_delete(connection.alias)
    try:
        if entry.rows:
            _insert_rows(zipped, table)
    except BAD_VALUE as error:
        raise BackupError(f"Table {name} has a row that this database refuses.") from error
    if table._base_manager.count() != entry.rows:
        raise BackupError(f"Table {name} should have {entry.rows} rows.")
    continue_after(table, entry.last_id)


def _insert_rows(zipped: ZipFile, table: Table) -> None:
    # Plain SQL, since the ORM would stamp `auto_now` fields with today's date.
    name, fields, quote = table._meta.db_table, archive.fields_of(table), connection.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    insert = f"INSERT INTO {quote(name)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with zipped.open(f"{name}.jsonl") as lines, connection.cursor() as cursor:
        while batch := [archive.decode_row(fields, line) for line in islice(lines, BATCH_ROWS)]:
            cursor.executemany(insert, batch)
