"""A file's bytes to cards. Nothing here touches the database."""

import re
from collections import Counter
from pathlib import PurePath

import charset_normalizer

from decks.cards import MAX_CARDS, MAX_SETS
from decks.files import limits, placeholders
from decks.files.formats import (
    delimited,
    jsonfile,
    markdown,
    other_workbooks,
    source,
    workbook,
    yamlfile,
)
from decks.files.headers import FIELDS, IGNORE, WORDS, Overrides, fold, is_field, translated
from decks.files.heat import HEATS, guess_heats, heat_word, heats_of_names
from decks.files.layout import Sheet, lay_out
from decks.files.limits import OverLimit, Unreadable, require_at_most
from decks.files.report import Fault, Options, Reading
from decks.files.rows import MAX_CELL_LENGTH, RowReader
from decks.files.tables import Table, letter_of, quoted
from decks.files.values import is_blank

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
OTHER_SIGNATURES = (
    b"%PDF-",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
    b"{\\rtf",
)
PROGRAM = re.compile(r"^(?:export )?(?:const|let|var) \w+.{0,40}= ?(?=[\[{])", re.MULTILINE)
AS_WRITTEN = Options()
# With every code page to choose from, small files are often misread.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW = ["utf_8", "cp1252", "utf_16"]


def read_deck(data: bytes, filename: str = "", options: Options = AS_WRITTEN) -> Reading:
    """The format follows the name's ending, and the content where there is none."""
    reading = Reading()
    try:
        _read(data, PurePath(filename).suffix.lower(), options, reading)
    except Unreadable as error:
        reading.add_fault(Fault(str(error)))
        reading.over_limit = isinstance(error, OverLimit)
    if reading.faults:
        reading.entries = []
    return reading


def _read(data: bytes, ending: str, options: Options, reading: Reading) -> None:
    limits.require_size(limits.MAX_BYTES, len(data))
    overrides = _overrides(options)
    tables = _tables(data, ending, options.encoding, overrides, reading.warnings)
    for warning in (warning for table in tables for warning in table.warnings):
        reading.warn(warning)
    reading.titles = {code: each for table in tables for code, each in table.titles.items()}
    sheets = lay_out(tables, options.header_row, overrides, reading)
    require_at_most(MAX_CARDS, sum(len(sheet.rows) for sheet in sheets), "cards")
    _check_overrides(options, reading)
    _map_heats(sheets, options, reading)
    _map_placeholders(sheets, options, reading)
    named_heats = heats_of_names(_names(sheets))
    for sheet in (sheet for sheet in sheets if sheet.columns):
        reader = RowReader(sheet, reading, options, named_heats)
        for row in sheet.rows:
            reader.read(row)
            # A row holds a card for each level, so the rows' count proves little.
            require_at_most(MAX_CARDS, len(reading.entries), "cards")
    require_at_most(MAX_SETS, len(reading.sets), "sets")
    if not reading.entries and not reading.faults:
        raise Unreadable("The file holds no cards.")
    _warn_of_gaps(reading)
    _warn_of_repeats(reading)
    _warn_of_topics(reading, options.topics)
    if count := reading.rows_without_heat:
        reading.warn(f"Cards that the file gives no heat, which are taken to be cold: {count:,}.")


def _tables(
    data: bytes, ending: str, encoding: str, overrides: Overrides, warnings: list[str]
) -> list[Table]:
    if data.startswith(OTHER_SIGNATURES) or ending in (".numbers", ".docx", ".doc"):
        raise Unreadable("This kind of file cannot be read. Save it as xlsx, CSV, JSON or text.")
    is_zip = data.startswith(ZIP_SIGNATURE)
    if (
        data.startswith(XLS_SIGNATURE)
        or ending == ".ods"
        or (is_zip and b"opendocument" in data[:200])
    ):
        return other_workbooks.read(data)
    if is_zip or ending == ".xlsx":
        return workbook.read(data)
    return _text_tables(_without_fence(_decode(data, encoding, warnings)), ending, overrides)


def _text_tables(text: str, ending: str, overrides: Overrides) -> list[Table]:
    if ending in (".csv", ".tsv"):
        return [delimited.read(text, overrides, prefer_lines=False)]
    if ending in (".yaml", ".yml"):
        return [yamlfile.read(text, overrides)]
    if ending in (".md", ".markdown"):
        return markdown.read(text)
    if ending == ".json" or jsonfile.OPENING.match(text):
        try:
            return [jsonfile.read(text, overrides)]
        except Unreadable:
            if ending == ".json" or not source.read(text):
                raise
    if table := source.read(text):
        return [table]
    start = text[:5000]
    if program := PROGRAM.search(start):
        # A program's list of objects is YAML too.
        lines_above = "\n" * text.count("\n", 0, program.end())
        return [yamlfile.read(lines_above + text[program.end() :].rstrip("; \n"), overrides)]
    if yamlfile.SIGN.search(start):
        return [yamlfile.read(text, overrides)]
    if markdown.SIGN.search(start):
        return markdown.read(text)
    return [delimited.read(text, overrides, prefer_lines=True)]


def _decode(data: bytes, encoding: str, warnings: list[str]) -> str:
    if not encoding:
        # A short file looks like noise to the library, so nothing is ruled out for its looks.
        candidates = _WIDE if data.count(0) > max(1, len(data) // 64) else _NARROW
        matches = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=100)
        if not (guess := min(matches, key=lambda match: match.encoding != "utf_8", default=None)):
            raise Unreadable("This is not readable text. Choose its encoding, or save it as UTF-8.")
        encoding = guess.encoding
        if encoding != "utf_8" and not guess.bom:
            name = "Windows-1252" if encoding == "cp1252" else "UTF-16"
            warnings.append(f"Read as {name}. If accents look wrong, choose another encoding.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            f"Line {line} is not valid {encoding}. Choose the file's encoding, or save it as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise Unreadable(f"{quoted(encoding)} is not a known text encoding.") from None
    # Old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _without_fence(text: str) -> str:
    """Text that is copied from a chat comes between two lines of backticks."""
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        return "\n" + text.strip().partition("\n")[2].removesuffix("```")
    return text


def _overrides(options: Options) -> Overrides:
    for field in options.columns.values():
        if not is_field(field):
            raise Unreadable(f"{quoted(field)} is not one of: {', '.join(FIELDS)}, {IGNORE}.")
    return {fold(name) or name: field for name, field in options.columns.items()}


def _check_overrides(options: Options, reading: Reading) -> None:
    names = {fold(name) for c in reading.columns for name in (c.label, letter_of(c.index))}
    for name in options.columns:
        if fold(name) not in names:
            reading.warn(f"The file has no column {quoted(name)}.")


def _map_heats(sheets: list[Sheet], options: Options, reading: Reading) -> None:
    columns = [(sheet, c) for sheet in sheets for c in sheet.columns if c.field == "heat"]
    cells = dict.fromkeys(
        cell
        for sheet, column in columns
        for row in sheet.rows
        if isinstance(cell := row.cell(column.index), str) and len(cell) <= MAX_CELL_LENGTH
    )
    words = dict.fromkeys(heat_word(cell) for cell in cells if not is_blank(cell))
    foreign = [word for word in words if word not in HEATS and word.isprintable()]
    chosen = {heat_word(word): heat for word, heat in options.heats.items()}
    # Under our own header an unknown word is a slip. In another pack, hot is the careful guess.
    ours = any(fold(column.label) == "heat" for _, column in columns)
    for word, guess in guess_heats(foreign[: limits.MAX_HEAT_WORDS]).items():
        reading.heats[word] = heat = chosen.get(word) or guess or (None if ours else "hot")
        if heat and word not in chosen:
            reading.warn(f"The heat {quoted(word)} was read as {heat}.")


def _cells(sheets: list[Sheet], *fields: str) -> list[str]:
    """Of these fields, in any language."""
    return [
        cell
        for sheet in sheets
        for column in sheet.columns
        if (translated(column.field) or (column.field,))[0] in fields
        for row in sheet.rows
        if isinstance(cell := row.cell(column.index), str) and len(cell) <= MAX_CELL_LENGTH
    ]


def _names(sheets: list[Sheet]) -> set[str]:
    origins = {origin for sheet in sheets for origin in sheet.origins.values()}
    names = {name for origin in origins for name in origin.names}
    names |= {column.level for sheet in sheets for column in sheet.columns}
    return names | {sheet.title for sheet in sheets} | set(_cells(sheets, "set"))


def _map_placeholders(sheets: list[Sheet], options: Options, reading: Reading) -> None:
    are_ours = all(sheet.is_exported for sheet in sheets)
    for spelling, guess in placeholders.find(_cells(sheets, *WORDS)).items():
        meaning = options.placeholders.get(spelling) or ("keep" if are_ours else guess)
        reading.placeholders[spelling] = meaning
        if not are_ours and spelling not in options.placeholders:
            reading.warn(
                f"The placeholder {quoted(spelling)}: {placeholders.MEANINGS[meaning].lower()}."
            )


def _warn_of_gaps(reading: Reading) -> None:
    if count := reading.rows_without_card:
        reading.warn(f"Rows left out, with nothing in the columns that are read: {count:,}.")
    if count := reading.rows_without_reward:
        reading.warn(f"Cards with an empty reward, which get their heat's default: {count:,}.")


def _warn_of_repeats(reading: Reading) -> None:
    counts = Counter((name, card.text) for name, card in reading.entries)
    repeated = [text for (_, text), count in counts.items() if count > 1]
    if repeated:
        others = f", and so do {len(repeated) - 1:,} more" if len(repeated) > 1 else ""
        reading.warn(f"{quoted(repeated[0])} stands more than once in its set{others}.")


def _warn_of_topics(reading: Reading, known: frozenset[str]) -> None:
    if unknown := sorted({tag for _, card in reading.entries for tag in card.topics} - known):
        listed = ", ".join(map(quoted, unknown[:10])) + ("…" if len(unknown) > 10 else ".")
        reading.warn(f"Players cannot avoid these tags, which are not on the topic list: {listed}")
    if unreviewed := sum(not card.reviewed for _, card in reading.entries):
        reading.warn(
            f"Cards whose topics are not reviewed: {unreviewed:,}. They are kept from every player"
            " who avoids any topic."
        )
