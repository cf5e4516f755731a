"""Each format's reader gives tables, and its writer takes records under our own columns."""

from collections.abc import Mapping

Record = Mapping[str, str | int | bool | list[str] | None]
COLUMNS = (
    *("set", "heat", "text", "penalty_text", "reward", "refusal", "penalty"),
    *("partner", "pick", "clothes", "topics", "seconds", "reviewed"),
)


def flat_cells(record: Record) -> list[str | int | None]:
    """A record as a spreadsheet's row."""
    return [_flat(record[column]) for column in COLUMNS]


def _flat(value: str | int | bool | list[str] | None) -> str | int | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else value
