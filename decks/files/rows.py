"""A sheet's rows to cards."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from decks.cards import MAX_SET_NAME, MAX_TRANSLATIONS, set_label, set_named
from decks.files import placeholders, values
from decks.files.headers import WORDS, Column, field_label, fold, label_of, translated
from decks.files.heat import HEATS, heat_word
from decks.files.layout import Sheet, are_separate_cards
from decks.files.limits import require_at_most
from decks.files.report import Entry, Fault, Options, Reading
from decks.files.tables import BadCell, Cell, Row, quoted
from decks.languages import code_problem
from decks.translating import placeholder_problem
from games.content import (
    DEFAULT_REWARD,
    Card,
    Heat,
    Translation,
    standard_penalty,
    standard_refusal,
)

Parser = Callable[[str], Any]
Values = dict[str, Any]

# Here "-" and "n/a" are words like any other. In the other columns they mean an empty cell.
WORDED: dict[str, Parser] = {
    "set": values.set_name,
}
PARSERS: dict[str, Parser] = {
    "reward": values.stakes,
    "refusal": values.loss,
    "penalty": values.loss,
    "partner": values.partner,
    "pick": values.pick,
    "clothes": values.clothes,
    "topics": values.topics,
    "seconds": values.seconds,
    "minutes": values.minutes,
    "reviewed": values.boolean,
    "outdated": lambda cell: tuple(re.findall(r"[^\s,;]+", cell.lower())),
}
MAX_CELL_LENGTH = 2000


class RowReader:
    def __init__(
        self, sheet: Sheet, reading: Reading, options: Options, named_heats: dict[str, Heat | None]
    ) -> None:
        self.options = options
        self.named_heats = named_heats
        self.topics = options.topics
        self.spellings = {topic.lower(): topic for topic in options.topics}
        self.vouches = any(c.field == "topics" and fold(c.label) == "topics" for c in sheet.columns)
        self.is_exported = sheet.is_exported
        by_index = sorted(sheet.columns, key=lambda column: column.index)
        pairs = [pair for column in by_index if (pair := translated(column.field))]
        self.languages = list(dict.fromkeys(code for _, code in pairs))
        require_at_most(MAX_TRANSLATIONS, len(self.languages), "languages")
        # The language of a card that has only translations.
        wanted = (options.language, options.language.partition("-")[0], "en", *self.languages)
        self.main = next((code for code in wanted if code in self.languages), "")
        self.sheet = sheet
        self.reading = reading
        self.set_heats = reading.sets
        self.slots = [(column, _slot(column, sheet)) for column in sheet.columns]
        in_order = sorted(self.slots, key=lambda pair: pair[0].index)
        self.text_slots = {
            slot: column.level for column, slot in in_order if column.field == "text"
        }
        # Most columns repeat a few values, so each is parsed once.
        parsers = PARSERS | {"heat": self._heat, "topics": self._topics}
        self.parsers: dict[str, Parser] = {
            **{field: lru_cache(512)(_unless_blank(parse)) for field, parse in parsers.items()},
            **WORDED,
            **dict.fromkeys((*WORDS, *map("_".join, pairs)), self._text),
        }

    def read(self, row: Row) -> None:
        before = self.reading.fault_count
        found = self._values(row)
        if not found and self.sheet.columns[0].lettered:
            self.reading.rows_without_card += 1
            return
        if "reward" not in found and self.sheet.column("reward"):
            self.reading.rows_without_reward += 1
        translations = self._translations(row, found)
        by_level: dict[str, list[str]] = {}
        for slot, level in (self.text_slots or {"text": ""}).items():
            if slot in found:
                by_level.setdefault(level, []).append(found[slot])
        if not by_level:
            self._fault(row, "text", "the card has no text.")
        for level, texts in (by_level or {"": []}).items():
            name, heat = self._placed(row, found, level)
            stakes = self._stakes(row, found, heat)
            for text in texts if self.reading.fault_count == before else ():
                fields = found | self._partner(text, found) | {"translations": translations}
                card = _card(text, fields, heat, stakes, self._is_reviewed(found))
                self.reading.entries.append(Entry(name, card))
                self.reading.joint_losses.append(len(found.get("reward", (0,))) - 1)

    def _text(self, cell: str) -> str:
        return values.text(placeholders.rewrite(cell, self.reading.placeholders))

    def _topics(self, cell: str) -> tuple[str, ...]:
        """In the site's own spelling, which is what players' limits hold."""
        tags = values.topics(cell, keep_case=self.is_exported)
        known = (t if t in self.topics else self.spellings.get(t.lower(), t) for t in tags)
        return tuple(dict.fromkeys(known))

    def _partner(self, text: str, found: Values) -> Values:
        is_named = "{partner}" in text + found.get("penalty_text", "") and not self.is_exported
        return {"partner": "either"} if is_named and found.get("partner", "none") == "none" else {}

    def _translations(self, row: Row, found: Values) -> dict[str, Translation]:
        for field in WORDS:
            if field not in found and f"{field}_{self.main}" in found and not self.is_exported:
                found[field] = found.pop(f"{field}_{self.main}")
                if self.main != self.options.language:
                    self.reading.warn(f"The cards’ own language was taken to be {self.main}.")
        translations = {}
        for code in self.languages:
            text, forfeit = found.get(f"text_{code}", ""), found.get(f"penalty_text_{code}", "")
            if text:
                translations[code] = Translation(text=text, penalty_text=forfeit)
            elif forfeit:
                self._fault(row, f"penalty_text_{code}", "a translation needs its challenge too.")
        self._check_translations(row, found, translations)
        return translations

    def _check_translations(
        self, row: Row, found: Values, translations: dict[str, Translation]
    ) -> None:
        outdated = found.get("outdated") or ()
        for code in outdated:
            if problem := code_problem(code):
                self._fault(row, "outdated", problem)
        # A translation that was deleted takes its mark with it.
        found["outdated"] = tuple(sorted(translations.keys() & outdated))
        for code in (code for code in translations if code not in outdated):
            for field in WORDS:
                original, words = found.get(field), found.get(f"{field}_{code}")
                if original and words and (problem := placeholder_problem(original, words)):
                    self._fault(row, f"{field}_{code}", problem[0].lower() + problem[1:])

    def _is_reviewed(self, found: Values) -> bool:
        """Another pack's "roleplay" says nothing about touching, so it vouches for nothing."""
        tagged = self.vouches and "topics" in found and self.topics.issuperset(found["topics"])
        return bool(found.get("reviewed", tagged))

    def _fault(self, row: Row, where: str | Column, reason: str) -> None:
        column = self.sheet.column(where) if isinstance(where, str) else where
        self.reading.add_fault(Fault(reason, row.number, column, self.sheet.name))

    def _values(self, row: Row) -> Values:
        """The row's filled cells by field. A faulty one is there, as None."""
        found: Values = {}
        for column, slot in self.slots:
            cell = row.cell(column.index)
            if not cell:
                continue
            if slot in found:
                self.reading.warn(
                    f"The {column} was ignored where another holds the {field_label(column.field)}."
                )
                continue
            try:
                value = self.parsers[column.field](_words(cell, column.field))
            except ValueError as error:
                self._fault(row, column, str(error))
                found[slot] = None
            else:
                if value is not None:
                    found[slot] = value
        self._check_width(row)
        return found

    def _check_width(self, row: Row) -> None:
        width = self.sheet.width
        if width and any(row.cells[width:]):
            reason = "it lies beyond the header. Quote any cell that holds the separator."
            self._fault(row, Column(len(row.cells) - 1, "", ""), reason)

    def _heat(self, cell: str) -> Heat:
        word = heat_word(cell)
        heat = HEATS.get(word) or self.reading.heats.get(word)
        if heat is None:
            raise ValueError(f"{quoted(cell)} is not cold or hot. Say which of them it means.")
        return heat

    def _placed(self, row: Row, found: Values, level: str) -> tuple[str, Heat]:
        """The card's set and heat. A group with both heats is split, but a named set is not."""
        origin, named = self.sheet.origin(row, level), found.get("set") or ""
        named = self._in_deck(named)
        if level and named:
            origin, named = origin._replace(group=named), ""
        name = named or self._in_deck(label_of(origin.group)[: MAX_SET_NAME - 10].strip())
        usual = self.set_heats.get(named) or self.options.known_sets.get(name)
        stated = found.get("heat") or self._heat_by_name((level,)) or usual
        stated = stated or self._heat_by_name((*origin.names, named))
        heat: Heat = stated or "cold"
        is_guessed = stated is None
        if not named:
            name = name or f"{heat}-1"
            while self.set_heats.setdefault(name, heat) != heat:
                name = f"{name}-{heat}"
        elif found.get("heat", heat) and self.set_heats.setdefault(name, heat) != heat:
            reason = (
                f"the set {quoted(set_label(name))} is {usual}, and a set holds cards of one heat."
            )
            if name not in self.options.set_heats:
                self._fault(row, "heat", reason)
        self.reading.rows_without_heat += is_guessed and name not in self.options.set_heats
        chosen = self.options.set_heats.get(name, heat)
        return (f"{chosen}-1" if name == f"{heat}-1" else name), chosen

    def _in_deck(self, label: str) -> str:
        """Whoever reads Cold 1 in the studio means that set by it."""
        name, known = set_named(label), self.options.known_sets
        return name if name in known and label not in known else label

    def _heat_by_name(self, names: tuple[str, ...]) -> Heat | None:
        for name in reversed(names):
            if heat := self.named_heats.get(name):
                if heat not in name.lower():
                    self.reading.warn(f"{quoted(name)} was read as {heat}, by its name.")
                return heat
        return None

    def _stakes(self, row: Row, found: Values, heat: Heat) -> tuple[int, int, int]:
        reward, *losses = found.get("reward") or (DEFAULT_REWARD[heat],)
        for field, loss in zip(("refusal", "penalty"), losses, strict=False):
            if found.setdefault(field, loss) not in (loss, None):
                self._fault(row, field, f"the reward's cell gives {loss} for this.")
        refusal = found.get("refusal", standard_refusal(heat, reward))
        penalty = found.get("penalty", standard_penalty(refusal or 0))
        # A refusal that is derived from a faulty reward proves nothing about the penalty.
        is_known = "refusal" in found or found.get("reward", reward) is not None
        is_known = is_known and ("refusal" in found or not self.options.merging)
        if is_known and None not in (refusal, penalty) and penalty > refusal:
            reason = f"the forfeit cost ({penalty}) may not be more than the refusal ({refusal})."
            self._fault(row, self.sheet.column("penalty") or "reward", reason)
        return reward, refusal, penalty


def _slot(column: Column, sheet: Sheet) -> str:
    """Where a row's values keep this column's. A truth beside a dare is a card of its own."""
    first = sheet.column("text")
    if first and first is not column and are_separate_cards(first, column):
        return f"text {column.index}"
    return column.field


def _unless_blank(parse: Parser) -> Parser:
    return lambda cell: None if values.is_blank(cell) else parse(cell)


def _words(cell: Cell, field: str) -> str:
    if isinstance(cell, BadCell):
        raise ValueError(cell.reason)
    if isinstance(cell, list) and field not in ("topics", "outdated"):
        raise ValueError("it holds a list, not one value.")
    words = ",".join(cell) if isinstance(cell, list) else cell
    if len(words) > MAX_CELL_LENGTH:
        raise ValueError(f"it has {len(words):,} characters, which is far too many.")
    return words


def _card(
    text: str, found: Values, heat: Heat, stakes: tuple[int, int, int], reviewed: bool
) -> Card:
    return Card(
        text=text,
        penalty_text=found.get("penalty_text", ""),
        heat=heat,
        reward=stakes[0],
        refusal=stakes[1],
        penalty=stakes[2],
        partner=found.get("partner", "none"),
        pick=found.get("pick", "choice"),
        clothes=found.get("clothes", 0),
        topics=found.get("topics", ()),
        reviewed=reviewed,
        translations=found["translations"],
        outdated=found["outdated"],
        seconds=(found.get("seconds") or 0) + (found.get("minutes") or 0) or None,
    )
