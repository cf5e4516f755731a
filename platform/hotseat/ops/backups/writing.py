"""Taking a backup, without holding up a single move."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from hotseat.ops.backups import archive
from hotseat.ops.backups.archive import Manifest, Migration, Table, TableEntry
from hotseat.ops.backups.sequences import last_id


def write_backup(path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as zipped, _one_moment():
                manifest = _write_tables(zipped)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                # Within a transaction they are safe, and no table has to fit in memory.
                connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
                yield
            return
        # `atomic` would take the write lock, which live games need.
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_tables(zipped: ZipFile) -> Manifest:
    migrations = applied_migrations()
    tables = sorted(archive.tables_after(migrations).items())
    entries = {
        name: _write_table(zipped, table) for name, table in tables if archive.is_kept(table)
    }
    manifest = Manifest(archive.FORMAT, timezone.now().isoformat(), migrations, entries)
    zipped.writestr(archive.MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _write_table(zipped: ZipFile, table: Table) -> TableEntry:
    fields = archive.fields_of(table)
    rows = table._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    count = 0
    with zipped.open(f"{table._meta.db_table}.jsonl", "w", force_zip64=True) as file:
        for row in rows.iterator(200):
            file.write(archive.encode_row(row))
            count += 1
    return TableEntry([field.column for field in fields], count, last_id(table))
