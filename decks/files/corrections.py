"""Corrections in the form that the command line and the API take them: NAME=VALUE."""

from collections.abc import Collection, Iterable

from decks.files.headers import FIELDS, IGNORE
from decks.files.heat import HEATS
from decks.files.report import Options
from decks.files.tables import quoted
from games.refusals import Malformed


def parse_options(
    *, encoding: str, header_row: int | None, columns: Iterable[str], heats: Iterable[str]
) -> Options:
    return Options(
        encoding=encoding,
        header_row=header_row,
        columns=_pairs(columns, (*FIELDS, IGNORE)),
        heats={word: HEATS[heat] for word, heat in _pairs(heats, HEATS).items()},
    )


def _pairs(written: Iterable[str], allowed: Collection[str]) -> dict[str, str]:
    pairs = {}
    for pair in written:
        name, _, value = pair.rpartition("=")
        if not name or value not in allowed:
            raise Malformed(
                "malformed",
                "%(pair)s must be a name, then =, then one of: %(allowed)s.",
                pair=quoted(pair),
                allowed=", ".join(allowed),
            )
        pairs[name] = value
    return pairs
