"""Corrections in the form that the command line and the API take them: NAME=VALUE."""

from collections.abc import Collection, Iterable

from decks.files.headers import FIELDS, IGNORE, translated
from decks.files.heat import HEATS
from decks.files.placeholders import MEANINGS
from decks.files.report import Options
from decks.files.tables import quoted
from games.refusals import Malformed


def parse_options(
    *,
    encoding: str,
    header_row: int | None,
    columns: Iterable[str],
    heats: Iterable[str],
    set_heats: Iterable[str] = (),
    placeholders: Iterable[str] = (),
    language: str = "en",
) -> Options:
    return Options(
        encoding=encoding,
        header_row=header_row,
        columns=_pairs(columns, (*FIELDS, IGNORE)),
        heats={word: HEATS[heat] for word, heat in _pairs(heats, HEATS).items()},
        set_heats={name: HEATS[heat] for name, heat in _pairs(set_heats, HEATS).items()},
        placeholders=_pairs(placeholders, MEANINGS),
        language=language,
    )


def _pairs(written: Iterable[str], allowed: Collection[str]) -> dict[str, str]:
    pairs = {}
    for pair in written:
        name, _, value = pair.rpartition("=")
        if not name or not (value in allowed or ("text" in allowed and translated(value))):
            raise Malformed(
                "malformed",
                "%(pair)s must be a name, then =, then one of: %(allowed)s.",
                pair=quoted(pair),
                allowed=", ".join(allowed),
            )
        pairs[name] = value
    return pairs
