"""Which row is the header, and which of a card's fields each column holds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from decks.files.tables import Cell, Row, Table, letter_of, quoted
from decks.languages import NAMES as LANGUAGE_NAMES
from decks.languages import is_language

# Where two columns name one field, the name that stands earlier here wins.
SYNONYMS = {
    "set": "set, set name, card set, pile",
    "heat": "heat, heat level, level, rating, intensity, difficulty, spiciness, spice level,"
    " severity, max rating, age rating, content rating, min age, tier, hotness, intensity level",
    "text": "text, card text, challenge, challenge text, dare, dare text, question, question text,"
    " prompt, content, task, truth, card, statement, instruction, sentence, phrase, body, desc,"
    " description, summary, value, q",
    "penalty_text": "penalty text, forfeit, forfeit text, punishment",
    "reward": "reward, reward points, point, score, pts",
    "refusal": "refusal, refusal points, refuse, refusal cost, points lost by refusing",
    "penalty": "penalty, penalty points, forfeit points, forfeit cost, points lost by the forfeit",
    "partner": "partner, with partner, needs partner, requires partner",
    "pick": "pick, partner pick, partner choice, picked by, who picks the partner",
    "clothes": "clothes, clothing, clothing level, clothes level",
    "topics": "topic, tag, category, categories",
    "seconds": "second, timer, duration, time limit, time, sec, timer seconds, duration seconds",
    "minutes": "minute, min",
    "reviewed": "reviewed, topics reviewed",
    "outdated": "outdated, outdated translations",
}
FIELDS = tuple(SYNONYMS)
IGNORE = "ignore"
# How far down a title and notes may push the header.
SEARCHED_ROWS = 30
KINDS = ("truth", "dare", "question", "challenge", "task", "prompt", "card")
WORDS = ("text", "penalty_text")
NOT_LANGUAGES = ("alt", "key", "len", "md", "new", "old", "raw", "src", "tts", "url")
LINES_OF_TITLE = 2

Overrides = Mapping[str, str]


def fold(words: str) -> str:
    """The same for any case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", words).casefold())


NAMES = {fold(name): field for field, names in SYNONYMS.items() for name in names.split(",")}
CODES = {fold(name): code for code, name in LANGUAGE_NAMES.items()}
RANKS = {name: rank for rank, name in enumerate(NAMES)}


@dataclass
class Column:
    index: int
    label: str
    field: str
    example: str = ""
    lettered: bool = True
    is_twin: bool = False
    # Where each level has a column of cards, the name that gives this one's heat.
    level: str = ""

    @property
    def key(self) -> str:
        """What an override calls this column."""
        return self.label if fold(self.label) and not self.is_twin else letter_of(self.index)

    def __str__(self) -> str:
        letter = letter_of(self.index)
        if not self.label:
            return f"column {letter}"
        return f"column {quoted(self.label)}" + (f" ({letter})" if self.lettered else "")


def known_name(label: str) -> str:
    """The synonym that a header stands for, without a plural or a remark in brackets."""
    for name in (fold(label), fold(re.split(r"[(\[]", label)[0])):
        for form in (name, name.removesuffix("s")):
            if form in NAMES:
                return form
    return ""


def field_named(label: str) -> str:
    in_minutes = re.search(r"(?:\b|_)(?:in )?min(?:ute)?s?\b", label, re.IGNORECASE)
    field = NAMES.get(known_name(label[: in_minutes.start()] if in_minutes else label), "")
    if in_minutes and field == "seconds":
        return "minutes"
    return _translated_field(label) or NAMES.get(known_name(label), IGNORE)


def language_named(label: str) -> str:
    code = label.strip().lower().replace("_", "-")
    return code if is_language(code) else CODES.get(fold(label), "")


def _translated_field(label: str) -> str:
    """`text_it`, for "text_it", "Question (IT)" or "Challenge in Italian"."""
    for cut in re.finditer(r" in |[ _.(\[-]+|(?<=[a-z])(?=[A-Z])", label[:80]):
        field = NAMES.get(known_name(label[: cut.start()]))
        if field in WORDS and (code := language_named(label[cut.end() :].rstrip(")]"))):
            return f"{field}_{code}"
    return ""


def unknown_language(label: str) -> str:
    """`zz`, for "text_zz". Ignoring such a column would lose a whole translation."""
    pattern = r"(?:penalty_)?text_([a-z]{2,3}(?:[-_][a-z]{2,4})?)"
    code = match[1] if (match := re.fullmatch(pattern, label.lower())) else ""
    return "" if code in NOT_LANGUAGES or language_named(code) else code


def translated(field: str) -> tuple[str, str] | None:
    """The words and the language that a field such as `text_it` holds."""
    words, _, code = field.rpartition("_")
    return (words, code) if words in WORDS and is_language(code) else None


def field_label(field: str) -> str:
    return {"penalty": "forfeit cost", "penalty_text": "forfeit"}.get(field, field)


def is_field(field: str) -> bool:
    return field in (*FIELDS, IGNORE) or translated(field) is not None


def is_kind(word: Cell) -> bool:
    return isinstance(word, str) and fold(word[:20]).removesuffix("s") in KINDS


def label_of(cell: Cell) -> str:
    return (
        "".join(filter(str.isprintable, " ".join(cell[:80].split()))) if type(cell) is str else ""
    )


def fields_in(row: Row, overrides: Overrides) -> set[str]:
    labels = filter(None, map(label_of, row.cells))
    fields = {overrides.get(fold(label)) or field_named(label) for label in labels} - {IGNORE}
    return {(translated(field) or (field,))[0] for field in fields}


def _holds_a_kind(row: Row, below: Sequence[Row]) -> bool:
    """“Dare” beside a card's words, above more truths and dares, is a value and no header."""
    kinds = [index for index, cell in enumerate(row.cells) if is_kind(cell)]
    return row.filled > 1 and any(below and all(is_kind(r.cell(i)) for r in below) for i in kinds)


def find_header(rows: Sequence[Row], overrides: Overrides) -> Row | None:
    """The row that names the most fields, of those that name the text or several others."""
    best, most, widest_above = None, 0, 0
    for place, row in enumerate(rows[:SEARCHED_ROWS]):
        fields = fields_in(row, overrides)
        # One known word may be a value: "dare" in a column of kinds, or far down a list of cards.
        stands_out = widest_above < row.filled or (widest_above == 1 and place <= LINES_OF_TITLE)
        may_be_header = len(fields) > 1 or ("text" in fields and stands_out)
        may_be_header = may_be_header and not _holds_a_kind(row, rows[place + 1 : place + 4])
        follows_title = best is rows[0] and best.filled == 1 and row is rows[1]
        if may_be_header and (len(fields) > most or follows_title):
            best, most = row, len(fields)
        widest_above = max(widest_above, row.filled)
    return best


def map_columns(
    table: Table, header: Row, body: Sequence[Row], overrides: Overrides
) -> list[Column]:
    """The columns that have a name or a value."""
    columns, chosen = [], set()
    for index in range(max(len(row.cells) for row in (header, *body))):
        label = label_of(header.cell(index))
        example = next((cell for row in body if (cell := row.cell(index))), "")
        override = overrides.get(fold(label)) or overrides.get(fold(letter_of(index)))
        if override:
            chosen.add(index)
        if label or example:
            field = override or field_named(label)
            columns.append(Column(index, label, field, label_of(example), table.header is None))
    labels = Counter(fold(column.label) for column in columns)
    for column in columns:
        column.is_twin = labels[fold(column.label)] > 1
    columns.sort(key=lambda c: (c.index not in chosen, RANKS.get(known_name(c.label), len(RANKS))))
    return columns
