"""The small language that checks are written in, and its matcher.

A phrase is never turned into a regular expression. Its parts are looked up word by word and
joined over a bounded gap, so matching takes linear time in the text, whatever the phrase.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

GAP = 4
MAX_PARTS = 12
MAX_LENGTH = 400
MAX_AFFIX = 24
NAME, NUMBER = "^", "#"
STEMMERS = {"en": "english", "it": "italian", "de": "german", "es": "spanish", "fr": "french"}

# Accents and invisible characters do not end a word.
_INSIDE = "\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff"
_LETTER = r"[^\W\d_]"
_SPELT_OUT = rf"{_LETTER}(?:[ .\-]{_LETTER}(?![\w'’])){{3,}}"
_WORD = re.compile(rf"{_SPELT_OUT}|\d+|{_LETTER}(?:{_LETTER}|[{_INSIDE}])*")
_SENTENCE_END = re.compile(r"[.!?;\n]")
_ATOM = re.compile(rf"[\^#]|=?\*?(?:\d+|{_LETTER}+)\*?")
_JOINERS = re.compile(r"[_'’\-]")


class BadPhrase(ValueError):
    pass


class Word(NamedTuple):
    letters: str
    start: int
    end: int
    # Counts words, and leaps at the end of a sentence so that no phrase runs across it.
    place: int
    is_name: bool


def fold(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold()))


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    place = end = 0
    for match in _WORD.finditer(text):
        opens = not words or bool(_SENTENCE_END.search(text, end, match.start()))
        place, end = place + (GAP + 2 if opens else 1), match.end()
        is_name = not opens and match[0][0].isupper() and match[0][-1].islower()
        words.append(Word(fold(match[0]), match.start(), end, place, is_name))
    # In A Text Like This, capitals say nothing.
    if len(words) > 3 and not any(text[word.start].islower() for word in words):
        return [word._replace(is_name=False) for word in words]
    return words


def _stem_key(language: str, letters: str) -> str:
    """Short stems are shared by unrelated words, so those words count only as they are."""
    if language not in STEMMERS or len(letters) > 2 * MAX_AFFIX:
        return f"={letters}"
    # A stemmer keeps state, so threads cannot share one.
    stem = snowballstemmer.stemmer(STEMMERS[language]).stemWord(letters)
    return f"~{stem}" if len(stem) >= (3 if language == "en" else 4) else f"={letters}"


Run = tuple[str, ...]


class Part(NamedTuple):
    choices: frozenset[Run]
    # How many words may stand between the part before and this one.
    gap: int


class Phrase(NamedTuple):
    # All of them must be in the text.
    clauses: tuple[tuple[Part, ...], ...]
    is_exception: bool
    # How many more words an exception covers.
    reach: int
    line: str
    # If this is anywhere in the text, the phrase does not count.
    unless: tuple[Part, ...]


class Grammar:
    """Reads the phrases of one language, which may name its word lists."""

    def __init__(self, language: str, lists: Mapping[str, Sequence[str]]) -> None:
        self.language = language
        self._lists = {
            f"@{name}": frozenset(map(self._run, words)) for name, words in lists.items()
        }

    def read(self, line: str) -> Phrase:
        if len(line) > MAX_LENGTH:
            raise BadPhrase(f"A phrase has at most {MAX_LENGTH} characters.")
        body, _, rest = unicodedata.normalize("NFC", line).removeprefix("!").partition("~")
        unless = tuple(self._parts(rest))
        clauses = tuple(tuple(self._parts(clause)) for clause in body.split("&"))
        if not all(clauses):
            raise BadPhrase("A phrase needs words, on both sides of any “&”.")
        if sum(map(len, clauses)) + len(unless) > MAX_PARTS:
            raise BadPhrase(f"A phrase has at most {MAX_PARTS} parts.")
        return Phrase(
            clauses, line.startswith("!"), GAP if line.endswith("..") else 0, line, unless
        )

    def _parts(self, clause: str) -> Iterator[Part]:
        gap = 0
        for piece in clause.split():
            if piece != "..":
                yield Part(frozenset().union(*map(self._choices, piece.split("|"))), gap)
            gap = GAP if piece == ".." else 0

    def _choices(self, choice: str) -> frozenset[Run]:
        if not choice.startswith("@"):
            return frozenset([self._run(choice)])
        if choice not in self._lists:
            raise BadPhrase(f"There is no word list called “{choice}”.")
        return self._lists[choice]

    def _run(self, choice: str) -> Run:
        atoms = _JOINERS.split(choice)
        if not all(_ATOM.fullmatch(atom) and atom.count("*") < 2 for atom in atoms):
            raise BadPhrase(f"“{choice}” is not a word. Leave out the punctuation.")
        return tuple(map(self._key, atoms))

    def _key(self, atom: str) -> str:
        if atom in (NAME, NUMBER):
            return atom
        letters = fold(atom)
        if "*" in atom:
            return f"{letters[:MAX_AFFIX]}*" if atom.endswith("*") else f"*{letters[-MAX_AFFIX:]}"
        return f"={letters}" if atom.startswith("=") else _stem_key(self.language, letters)


# The places of a match's first and last word.
Span = tuple[int, int]


class Hit(NamedTuple):
    label: str
    spans: list[Span]
    # One word, or a guess from capitals, means little in a text of another language.
    travels: bool
    line: str


class Matcher:
    """Finds labelled phrases of one language. An exception cancels its own label's matches."""

    def __init__(self, language: str, phrases: Iterable[tuple[str, Phrase]]) -> None:
        self._language = language
        self._by_opening: dict[frozenset[Run], list[tuple[str, Phrase]]] = defaultdict(list)
        parts = set()
        for label, phrase in phrases:
            self._by_opening[phrase.clauses[0][0].choices].append((label, phrase))
            parts |= {part.choices for clause in phrase.clauses for part in clause}
            parts |= {part.choices for part in phrase.unless}
        self._by_key: dict[str, list[tuple[Run, frozenset[Run]]]] = defaultdict(list)
        for choices in parts:
            for run in choices:
                self._by_key[run[0]].append((run, choices))
        self._known = {key for choices in parts for run in choices for key in run}
        self._keys = lru_cache(maxsize=20_000)(self._look_up)

    def _look_up(self, letters: str, is_name: bool) -> tuple[str, ...]:
        keys = {f"={letters}", _stem_key(self._language, letters)}
        for size in range(1, min(len(letters), MAX_AFFIX) + 1):
            keys |= {f"{letters[:size]}*", f"*{letters[-size:]}"}
        keys |= {NAME} if is_name else {NUMBER} if letters.isdigit() else set()
        return tuple(keys & self._known)

    def find(self, words: Sequence[Word]) -> Iterator[Hit]:
        found = self._parts_in(words)
        matches, excused = [], set()
        for opening in found:
            for label, phrase in self._by_opening.get(opening, ()):
                if phrase.unless and _join(phrase.unless, found):
                    continue
                clauses = [_join(clause, found) for clause in phrase.clauses]
                if all(clauses) and phrase.is_exception:
                    excused |= {
                        (label, place)
                        for first, last in clauses[0]
                        for place in range(first, last + phrase.reach + 1)
                    }
                elif all(clauses):
                    matches.append((label, phrase, clauses))
        for label, phrase, clauses in matches:
            left = [
                [span for span in spans if not any((label, end) in excused for end in span)]
                for spans in clauses
            ]
            if all(left):
                is_long = any(last > first for first, last in left[0])
                by_capitals = any((NAME,) in part.choices for part in phrase.clauses[0])
                spans = [span for spans in left for span in spans]
                yield Hit(label, spans, is_long and not (by_capitals or phrase.unless), phrase.line)

    def _parts_in(self, words: Sequence[Word]) -> dict[frozenset[Run], set[Span]]:
        keys = {word.place: self._keys(word.letters, word.is_name) for word in words}
        found: dict[frozenset[Run], set[Span]] = {}
        for place, here in keys.items():
            for key in here:
                for run, choices in self._by_key.get(key, ()):
                    if len(run) == 1 or all(k in keys.get(n, ()) for n, k in enumerate(run, place)):
                        found.setdefault(choices, set()).add((place, place + len(run) - 1))
        return found


def _join(parts: Sequence[Part], found: Mapping[frozenset[Run], set[Span]]) -> list[Span]:
    """One match for each place where one ends, so their number cannot multiply."""
    for part in parts:
        if part.choices not in found:
            return []
    starts = {last: first for first, last in sorted(found[parts[0].choices], reverse=True)}
    for part in parts[1:]:
        starts = {
            last: starts[before]
            for first, last in sorted(found[part.choices])
            for before in range(first - part.gap - 1, first)
            if before in starts
        }
    return [(first, last) for last, first in starts.items()]
