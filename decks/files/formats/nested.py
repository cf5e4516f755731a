"""Lists and objects in any ordinary nesting, from JSON or YAML, as one table of cards."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from decks.cards import MAX_CARDS
from decks.files.headers import (
    IGNORE,
    WORDS,
    Overrides,
    field_named,
    fold,
    is_kind,
    known_name,
    language_named,
    translated,
)
from decks.files.heat import heat_in_name, is_level
from decks.files.limits import MAX_COLUMNS, Unreadable, require_at_most
from decks.files.tables import BadCell, Cell, Origin, Row, Table, filled_rows, quoted
from decks.titles import LONGEST, Titles, checked_titles
from decks.validation import Invalid

Fields = dict[str, Any]

WRAPPERS = {
    *("data", "items", "list", "entries", "results", "content", "deck", "decks", "pack", "packs"),
    *("categories", "levels", "sets", "groups", "modes", "game", "truthordare", "statements"),
}
ABOUT_THE_PACK = {
    *("meta", "metadata", "info", "settings", "config", "authors", "credits", "contributors"),
    *("players", "languages", "rules", "instructions", "placeholders", "variables", "keywords"),
}
LABELS = ("name", "title", "label", "category")
SIDE_TEXTS = ("description", "desc", "summary", "instruction")
NO_CARDS = "No cards were found. The file must hold lists of cards, at any depth."


class _UnknownLanguage(Exception):
    """Only `read` knows the card's number."""


def read(document: object, overrides: Overrides) -> Table:
    if not isinstance(document, dict | list):
        raise Unreadable(NO_CARDS)
    if isinstance(document, list) and document and all(map(_is_row, document)):
        return Table(filled_rows([*map(_cell, row)] for row in document))
    walker = _Walker(overrides)
    cards = []
    try:
        for card in walker.walk(document, {}, Origin(), is_root=True):
            cards.append(card)
            require_at_most(MAX_CARDS, len(cards), "cards")
    except _UnknownLanguage as error:
        raise Unreadable(f"row {len(cards) + 1}: {error}") from None
    titles = _titles(document, walker.notes)
    keys = list(dict.fromkeys(key for fields, _ in cards for key in fields))
    require_at_most(MAX_COLUMNS, len(keys), "different keys")
    return Table(
        filled_rows([_cell(fields.get(key)) for key in keys] for fields, _ in cards),
        header=Row(0, keys or ["text"]),
        warnings=list(walker.notes)[:10],
        origins={number: origin for number, (_, origin) in enumerate(cards, 1)},
        titles=titles,
    )


def _titles(document: object, notes: dict[str, None]) -> dict[str, Titles]:
    """Beside `cards`, `translations` are the deck's own. Other packs keep other things there."""
    if not (isinstance(document, dict) and "cards" in document):
        return {}
    given = document.get("translations") or {}
    if not isinstance(given, dict) or not all(
        isinstance(each, dict) and each.keys() & {*LONGEST, "sets"} for each in given.values()
    ):
        notes['"translations" was ignored: it holds no title, description or sets.'] = None
        return {}
    try:
        return checked_titles(given)
    except Invalid as error:
        raise Unreadable(" ".join(map(": ".join, error.problems.items()))) from None


class _Walker:
    def __init__(self, overrides: Overrides) -> None:
        self.field = cache(lambda key: overrides.get(fold(key)) or field_named(key))
        self.notes: dict[str, None] = {}

    def walk(
        self, node: Any, given: Fields, origin: Origin, *, is_root: bool = False
    ) -> Iterator[tuple[Fields, Origin]]:
        """Each card, with the fields that the groups round it pass down."""
        if isinstance(node, list):
            for item in node:
                yield from self.walk(item, given, origin)
        elif not isinstance(node, dict):
            yield (given | {"text": node} if node else {}), origin
        elif _by_language(node):
            yield self._joined(given, {"text": node}), origin
        elif len(node) > 1 and all(_is_id(key) and type(each) is str for key, each in node.items()):
            yield from self.walk(list(node.values()), given, origin)
        elif groups := self._groups(node, is_root):
            yield from self._walk_groups(node, groups, given, origin, is_root)
        elif is_root and not self._has_text(node, firmly=True):
            raise Unreadable(NO_CARDS)
        else:
            yield self._joined(given, node), origin

    def _is_text(self, key: str) -> bool:
        field = self.field(key)
        return (translated(field) or (field,))[0] == "text"

    def _has_text(self, node: Any, *, firmly: bool = False) -> bool:
        return isinstance(node, dict) and any(
            self._is_text(key)
            and (isinstance(value, str) or _by_language(value))
            # In "cards": 52, the number is a count.
            and not (is_kind(key) and str(value).isdigit())
            and not (firmly and known_name(key) in SIDE_TEXTS)
            for key, value in node.items()
        )

    def _groups(self, node: Fields, is_root: bool) -> Fields:
        """The members that hold cards. An object without any is itself a card."""
        inner = {key: value for key, value in node.items() if self._may_hold_cards(key, value)}
        usual = {key for key in inner if is_kind(key) or is_level(key)}
        if self._has_text(node, firmly=True) and not any(map(is_kind, usual)):
            return {}
        usual |= {key for key in inner if fold(key) in WRAPPERS}
        if not (usual or is_root) and self._has_text(node):
            return {}
        is_plain = not any(map(is_kind, usual)) or any(map(is_level, usual))
        for key, value in inner.items():
            items = list(value.values()) if isinstance(value, dict) else value
            if key not in usual and (
                fold(key) in ABOUT_THE_PACK
                or not (is_plain or any(map(self._looks_like_a_card, items)))
                or (isinstance(value, dict) and self._is_only_settings(value))
            ):
                self.notes[f"{quoted(key)} was ignored: it holds no cards."] = None
                inner[key] = None
        return {key: value for key, value in inner.items() if value is not None}

    def _looks_like_a_card(self, item: object) -> bool:
        return item.count(" ") > 1 if isinstance(item, str) else self._has_text(item, firmly=True)

    def _is_only_settings(self, node: Fields) -> bool:
        is_flat = not any(isinstance(value, dict | list) for value in node.values())
        return is_flat and not (
            self._has_text(node) or _by_language(node) or all(map(_is_id, node))
        )

    def _may_hold_cards(self, key: str, value: object) -> bool:
        if not isinstance(value, dict | list) or key in ("text", "translations"):
            return False
        if _by_language(value):
            return self.field(key) == IGNORE and fold(key) not in LABELS
        is_values = isinstance(value, list) and not any(isinstance(v, dict | list) for v in value)
        return not (is_values and self.field(key) == "topics")

    def _walk_groups(
        self, node: Fields, groups: Fields, given: Fields, origin: Origin, is_root: bool
    ) -> Iterator[tuple[Fields, Origin]]:
        own = {key: value for key, value in node.items() if key not in groups}
        label = next((key for name in LABELS for key in own if fold(key) == name), None)
        # A pack's own title and playing time say nothing about its cards.
        kept_back = (IGNORE, "text", *(("seconds", "minutes") if is_root else ()))
        passed = {
            key: value
            for key, value in own.items()
            if (key != label and self.field(key) not in kept_back and not self._is_text(key))
            or _is_hot_flag(key, value)
        }
        for key in (key for key, value in passed.items() if isinstance(value, list)):
            self.notes[f"The list {quoted(key)} was read as topics, not as cards."] = None
        given = self._joined(given, passed)
        if label and not is_root:
            name = own[label]
            name = name.get("en") or next(iter(name.values())) if _by_language(name) else name
            origin = _within(origin, name) if isinstance(name, str) else origin
        named = [key for key in groups if not (is_kind(key) or fold(key) in WRAPPERS)]
        if paired := self._paired(groups, given, origin):
            yield from paired
            return
        are_levels = all(map(is_level, named))
        for key, value in groups.items():
            if key not in named or self._is_card(value):
                yield from self.walk(value, given, origin)
            elif are_levels:
                yield from self.walk(value, self._joined(given, {"level": key}), origin)
            else:
                yield from self.walk(value, given, _within(origin, key))

    def _paired(self, groups: Fields, given: Fields, origin: Origin) -> list[tuple[Fields, Origin]]:
        """Lists of one length, each under a language, are the same cards in the same order."""
        if len(groups) < 2 or not all(map(language_named, groups)):
            return []
        lists = [list(self.walk(value, given, origin)) for value in groups.values()]
        if len(set(map(len, lists))) > 1:
            raise Unreadable(
                f"The lists under {', '.join(map(quoted, groups))} differ in length, so they cannot"
                " be paired as translations. Make them equal, or import one language at a time."
            )
        self.notes["The languages’ cards were paired by their order."] = None
        cards = []
        for twins in zip(*lists, strict=True):
            fields, place = twins[0]
            card = {key: value for key, value in fields.items() if self.field(key) not in WORDS}
            for code, (each, _) in zip(map(language_named, groups), twins, strict=True):
                card |= {f"{key}_{code}": each[key] for key in each if self.field(key) in WORDS}
            cards.append((card, place))
        return cards

    def _is_card(self, node: Any) -> bool:
        """Then its key is only an id."""
        return _by_language(node) or (self._has_text(node) and not self._groups(node, False))

    def _joined(self, given: Fields, own: Fields) -> Fields:
        """A card's own fields win over its groups'. Each language gets a key of its own."""
        flat: Fields = {}
        for key, value in own.items():
            if _by_language(value) and self.field(key) in WORDS:
                flat |= {f"{key}_{language_named(code)}": text for code, text in value.items()}
            elif isinstance(value, dict) and (key == "translations" or language_named(key)):
                for code, words in (value if key == "translations" else {key: value}).items():
                    if not language_named(code):
                        raise _UnknownLanguage(
                            f"under “translations”, {quoted(code)} is not a language code."
                        )
                    words = words if isinstance(words, dict) else {"text": words}
                    flat |= {f"{name}_{code}": text for name, text in words.items()}
            else:
                flat[key] = value
        filled = {self.field(key) for key, value in flat.items() if value is not None} - {IGNORE}
        return {key: value for key, value in given.items() if self.field(key) not in filled} | flat


def _within(origin: Origin, name: str) -> Origin:
    if is_kind(name):
        return origin
    return Origin((*origin.names, name), f"{origin.group} · {name}" if origin.group else name)


def _by_language(value: object) -> bool:
    return (
        isinstance(value, dict)
        and bool(value.keys() - {"id", "no"})
        and all(language_named(key) and isinstance(text, str) for key, text in value.items())
        # "id" is Indonesian too, but a card's id is never a sentence.
        and " " in value.get("id", " ")
    )


def _is_hot_flag(key: str, value: object) -> bool:
    """Such as "nsfw": true. YAML's values arrive as text."""
    is_flag = isinstance(value, bool | str) and str(value).lower() in ("true", "false", "yes", "no")
    return is_flag and heat_in_name(key) == "hot"


def _is_row(item: object) -> bool:
    return isinstance(item, list) and not any(isinstance(cell, dict | list) for cell in item)


def _is_id(key: str) -> bool:
    return key[-1:].isdigit()


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    if isinstance(value, dict) and isinstance(name := value.get("name"), str):
        return name
    return BadCell("it holds a nested list or object, not a value.")
