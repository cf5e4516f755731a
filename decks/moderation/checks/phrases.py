"""The small language that checks are written in, and its matcher.

A phrase is never turned into a regular expression. Its parts are looked up word by word and
joined over a bounded gap, so matching takes linear time in the text, whatever the phrase. Places
are the bits of an integer, so a part is joined at all of them at once.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import Stemmer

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
    stem = Stemmer.Stemmer(STEMMERS[language]).stemWord(letters)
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
# Bit n stands for the word at place n.
Places = int
# Where each part starts, by how many words it takes there.
Found = dict[frozenset[Run], dict[int, Places]]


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
        self._by_key: dict[str, dict[Run, list[frozenset[Run]]]] = defaultdict(dict)
        for choices in parts:
            for run in choices:
                self._by_key[run[0]].setdefault(run, []).append(choices)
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
        phrases = [
            (label, phrase)
            for opening in found
            for label, phrase in self._by_opening.get(opening, ())
            if not (phrase.unless and _join(phrase.unless, found).places)
        ]
        excused: dict[str, Places] = defaultdict(int)
        for label, phrase in phrases:
            if phrase.is_exception and (joined := _join_all(phrase, found)):
                excused[label] |= _spread(joined[0].places, phrase.reach + 1)
        for label, phrase in phrases:
            if not phrase.is_exception and (joined := _join_all(phrase, found, excused[label])):
                by_capitals = any((NAME,) in part.choices for part in phrase.clauses[0])
                travels = joined[0].is_long and not (by_capitals or phrase.unless)
                spans = [span for clause in joined for span in _spans(clause.places)]
                yield Hit(label, spans, travels, phrase.line)

    def _parts_in(self, words: Sequence[Word]) -> Found:
        places: dict[str, Places] = defaultdict(int)
        for word in words:
            for key in self._keys(word.letters, word.is_name):
                places[key] |= 1 << word.place
        found: Found = {}
        for key, here in places.items():
            for run, parts in self._by_key.get(key, {}).items():
                starts = here
                for step, later in enumerate(run[1:], 1):
                    starts &= places.get(later, 0) >> step
                for choices in parts if starts else ():
                    by_size = found.setdefault(choices, {})
                    by_size[len(run)] = by_size.get(len(run), 0) | starts
        return found


class Joined(NamedTuple):
    # Every word of every match.
    places: Places = 0
    # Whether a match has more than one word.
    is_long: bool = False


def _join_all(phrase: Phrase, found: Found, excused: Places = 0) -> list[Joined]:
    """Nothing, unless every clause matches."""
    joined = [_join(clause, found, excused) for clause in phrase.clauses]
    return joined if all(clause.places for clause in joined) else []


def _join(parts: Sequence[Part], found: Found, excused: Places = 0) -> Joined:
    """Forwards to find where matches can end, then back to keep only what leads there."""
    reached: list[dict[int, Places]] = []
    lasts = 0
    for part in parts:
        allowed = _spread(lasts << 1, part.gap + 1) if reached else ~excused
        reached.append({size: at & allowed for size, at in found.get(part.choices, {}).items()})
        if not (lasts := _union(at << size - 1 for size, at in reached[-1].items())):
            return Joined()
    places, following, gap = 0, (lasts & ~excused) << 1, 0
    for part, starts in zip(reversed(parts), reversed(reached), strict=True):
        firsts = 0
        for size, at in starts.items():
            for length in range(size, size + gap + 1):
                if kept := at & following >> length:
                    firsts |= kept
                    places |= _spread(kept, length)
        following, gap = firsts, part.gap
    longer = _union(at for size, at in reached[0].items() if size > 1)
    return Joined(places, len(parts) > 1 or bool(longer & following))


def _union(each: Iterable[Places]) -> Places:
    return reduce(or_, each, 0)


def _spread(starts: Places, length: int) -> Places:
    """The places of stretches of this length."""
    done = 1
    while done < length:
        starts |= starts << min(done, length - done)
        done *= 2
    return starts


def _spans(places: Places) -> Iterator[Span]:
    return ((ones.start(), ones.end() - 1) for ones in re.finditer("1+", f"{places:b}"[::-1]))
