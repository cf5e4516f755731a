"""Each format's reader gives tables, and its writer takes records under our own columns."""

from collections.abc import Iterable, Mapping
from typing import Any

Record = Mapping[str, Any]
COLUMNS = (
    *("set", "heat", "text", "penalty_text", "reward", "refusal", "penalty"),
    *("partner", "pick", "clothes", "topics", "seconds", "reviewed"),
)


def as_table(records: Iterable[Record]) -> tuple[list[str], list[list[str | int | None]]]:
    """The header and the rows, with two more columns for each language."""
    cards = [(record, record.get("translations", {})) for record in records]
    codes = sorted({code for _, languages in cards for code in languages})
    extra = [(name, code) for code in codes for name in ("text", "penalty_text")]
    rows = [
        [*flat_cells(record), *(languages.get(code, {}).get(name, "") for name, code in extra)]
        for record, languages in cards
    ]
    header = [*COLUMNS, *map("_".join, extra)]
    if any("outdated" in record for record, _ in cards):
        header.append("outdated")
        for row, (record, _) in zip(rows, cards, strict=True):
            row.append(_flat(record.get("outdated", [])))
    return header, rows


def flat_cells(record: Record) -> list[str | int | None]:
    """A record as a spreadsheet's row."""
    return [_flat(record[column]) for column in COLUMNS]


def _flat(value: str | int | bool | list[str] | None) -> str | int | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else value
