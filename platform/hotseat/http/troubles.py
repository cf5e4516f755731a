"""Faults of the machine, by name, for the log, the readiness probe and the admin."""

import errno
import logging
import os
import time

FULL_DISK = (
    "The disk is full, or refuses writes, so no move can be saved. "
    "Free some space where the database is, and play goes on by itself."
)
DAMAGED_DATABASE = (
    "The database is damaged. Stop Hotseat, and run “hotseat restore FILE --replace” with your "
    "newest backup."
)
TOO_MANY_FILES = (
    "Hotseat has run out of open files, so new guests cannot connect. "
    "Raise the limit (ulimit -n, or LimitNOFILE for systemd), and restart it."
)
# By SQLite's name, PostgreSQL's state or the system's number.
_CAUSES: dict[object, str] = {
    **dict.fromkeys(["SQLITE_FULL", "SQLITE_IOERR", "53100", errno.ENOSPC], FULL_DISK),
    **dict.fromkeys(["SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"], DAMAGED_DATABASE),
    **dict.fromkeys([errno.EMFILE, errno.ENFILE], TOO_MANY_FILES),
}
LOG_EVERY_SECONDS = 60
SHOW_FOR_SECONDS = 600

logger = logging.getLogger(__name__)
_seen_at: dict[str, float] = {}
_logged_at: dict[str, float] = {}


def cause_of(error: BaseException) -> str | None:
    # Django wraps the driver's error.
    source = error.__cause__ or error
    sqlite_name = "_".join(str(getattr(source, "sqlite_errorname", "")).split("_")[:2])
    code = sqlite_name or getattr(source, "sqlstate", None) or getattr(source, "errno", None)
    return _CAUSES.get(code)


def note(error: BaseException) -> None:
    """Logs only the kind of error: a database's own message may quote a row, with its secrets."""
    if cause := cause_of(error):
        _seen_at[cause] = time.monotonic()
    warn(cause or f"The database did not answer ({type(error).__name__})")


def warn(message: str) -> None:
    """A fault that lasts gets one line a minute."""
    now = time.monotonic()
    if now - _logged_at.get(message, -LOG_EVERY_SECONDS) >= LOG_EVERY_SECONDS:
        _logged_at[message] = now
        logger.warning("%s", message)


def check_open_files() -> None:
    """A server that cannot accept a connection sees no error of its own, so it has to look."""
    try:
        os.close(os.open(os.devnull, os.O_RDONLY))
    except OSError as error:
        note(error)


def recent() -> list[str]:
    since = time.monotonic() - SHOW_FOR_SECONDS
    return [cause for cause, at in list(_seen_at.items()) if at > since]


def latest() -> str | None:
    return max(recent(), key=_seen_at.__getitem__, default=None)
