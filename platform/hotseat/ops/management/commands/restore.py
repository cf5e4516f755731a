from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from hotseat.ops.backups import safety
from hotseat.ops.backups.archive import BackupError
from hotseat.ops.backups.restoring import restore_backup
from hotseat.ops.database import is_in_use, schema_lock, tables_of_apps


class Command(BaseCommand):
    help = "Replace everything that Hotseat stores with a backup, on either kind of database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what is stored now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with schema_lock(), ExitStack() as stack:
                if is_in_use():
                    # Its players would see their games run backwards.
                    raise BackupError("Hotseat is running on this database: stop it first.")
                is_damaged = safety.is_damaged()
                if not replace:
                    _require_empty(is_damaged)
                aside = stack.enter_context(safety.damaged_file_aside()) if is_damaged else None
                manifest = restore_backup(file)
        except (BackupError, OSError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            raise CommandError(f"Cannot restore {file}. {reason} Nothing has changed.") from error
        self.stdout.write(f"Restored the backup of {manifest.created_at}.")
        if aside:
            self.stdout.write(f"The damaged database is kept as {aside}. Delete it when you can.")


def _require_empty(is_damaged: bool) -> None:
    if is_damaged:
        raise BackupError("This database is damaged: --replace puts it aside.")
    if any(map(_has_rows, tables_of_apps("accounts", "rooms"))):
        raise BackupError("This database holds accounts or rooms: --replace discards them.")


def _has_rows(table: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
        return cursor.fetchone() is not None
