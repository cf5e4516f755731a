"""What one file may hold. Each limit is checked before the work that it bounds."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 64 * MEGABYTE
MAX_MARKUP_BYTES = 5 * MEGABYTE
MAX_PARTS = 2000
MAX_TAGS = 1_000_000
MAX_SHEETS = 50
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000
MAX_NESTING = 16
MAX_HEAT_WORDS = 50
MAX_PLACEHOLDERS = 50
MAX_FAULTS = 1000


class Unreadable(Exception):
    """The file as a whole cannot be read."""


class OverLimit(Unreadable):
    pass


def require_at_most(limit: int, found: int, what: str) -> None:
    if found > limit:
        raise OverLimit(f"The file has more than {limit:,} {what}, which is the limit.")


def require_size(limit: int, size: int, when: str = "") -> None:
    if size > limit:
        raise OverLimit(
            f"The file is larger than {limit // MEGABYTE} MB{when}, which is the limit."
        )
