"""What protects a SQLite site whose host takes no backups: it has no operator to do so."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from hotseat.http import troubles
from hotseat.ops.backups.writing import applied_migrations, write_backup

PREFIX = "before-upgrade-"


def back_up_before_migrating() -> None:
    if connection.vendor != "sqlite" or not applied_migrations():
        return
    file = settings.DATA_DIR / f"{PREFIX}{timezone.now():%Y%m%d-%H%M%S}.zip"
    try:
        write_backup(file)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}. Nothing has changed.") from None
    print(f"Saved a backup before updating the database: {file}", file=sys.stderr)


def delete_backups(taken_before: float) -> None:
    """They hold guests' names and limits, so they last no longer than rooms do."""
    for file in settings.DATA_DIR.glob(f"{PREFIX}*.zip"):
        if file.stat().st_mtime < taken_before:
            file.unlink()


def is_damaged() -> bool:
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except DatabaseError as error:
        if troubles.cause_of(error) != troubles.DAMAGED_DATABASE:
            raise
    return True


def advice_for_damage() -> str:
    file = connection.settings_dict["NAME"]
    return (
        f"The database file {file} is damaged. Run “hotseat restore FILE --replace” with your "
        "newest backup, which keeps the damaged file aside. With no backup, move the file away, "
        "and Hotseat starts empty."
    )


@contextmanager
def damaged_file_aside() -> Iterator[Path]:
    """Gives its new name. It comes back if the block fails."""
    connection.close()
    file = Path(connection.settings_dict["NAME"])
    aside = file.with_name(f"{file.name}.damaged-{timezone.now():%Y%m%d-%H%M%S}")
    _move(file, aside)
    file.touch(0o600)
    try:
        yield aside
    except BaseException:
        connection.close()
        _move(aside, file)
        raise


def _move(source: Path, target: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{source}{suffix}")).exists():
            part.replace(f"{target}{suffix}")
