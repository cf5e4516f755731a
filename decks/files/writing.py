"""Cards to a file's bytes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from decks.files.formats import COLUMNS, Record, delimited, jsonfile, workbook
from decks.files.report import Entry


class Format(NamedTuple):
    media_type: str
    write: Callable[[Iterable[Record]], bytes]


FORMATS = {
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", workbook.write
    ),
    "csv": Format("text/csv; charset=utf-8", delimited.write),
    "tsv": Format(
        "text/tab-separated-values; charset=utf-8", partial(delimited.write, delimiter="\t")
    ),
    "json": Format("application/json", jsonfile.write),
}


def record_of(entry: Entry) -> Record:
    fields = {column: getattr(entry.card, column) for column in COLUMNS[1:]}
    if entry.card.translations:
        fields["translations"] = entry.card.translations
    if entry.card.outdated:
        fields["outdated"] = list(entry.card.outdated)
    return {"set": entry.set} | fields | {"topics": list(entry.card.topics)}


def write_deck(entries: Iterable[Entry], ending: str, titles: Record | None = None) -> bytes:
    """Only JSON has a place for the deck's translated titles."""
    if ending == "json":
        return jsonfile.write(map(record_of, entries), titles)
    return FORMATS[ending].write(map(record_of, entries))
