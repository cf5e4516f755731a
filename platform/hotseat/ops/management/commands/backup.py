from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone

from hotseat.ops.backups.archive import BackupError
from hotseat.ops.backups.writing import applied_migrations, write_backup
from hotseat.ops.database import bring_up_to_date, schema_lock


class Command(BaseCommand):
    help = "Write everything that Hotseat stores to one file. Safe while serving."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", default=".", help="a new file, or a folder for one")

    def handle(self, *args: Any, **options: Any) -> None:
        file = _new_file(str(options["file"]))
        # A backup taken before an upgrade must not be what migrates the database.
        with schema_lock():
            is_new = not applied_migrations()
        if is_new:
            bring_up_to_date()
        try:
            file.parent.mkdir(0o700, exist_ok=True)
            manifest = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(f"Cannot read the database. {error}") from None
        rows = sum(entry.rows for entry in manifest.tables.values())
        # Without the server's settings, as under cron, this is another and probably empty database.
        source = f"{connection.display_name} database {connection.settings_dict['NAME']}"
        self.stdout.write(f"Saved {rows} rows of the {source}. Keep this file private:\n{file}")


def _new_file(typed: str) -> Path:
    file = Path(typed)
    if typed.endswith("/") or file.is_dir():
        file /= f"hotseat-{timezone.now():%Y%m%d-%H%M%S}.zip"
    if file.exists():
        raise CommandError(f"{file} already exists, and a backup never overwrites.")
    return file
