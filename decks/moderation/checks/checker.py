"""Runs the checks, with a site's edits, on a card's words in all its languages."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from decks.moderation import policy
from decks.moderation.checks.catalogue import ANY, CLOTHES, LANGUAGES, TOPIC, WEIGHTS, shipped
from decks.moderation.checks.phrases import Matcher, Word, words_of
from decks.translating import texts_of
from games.content import Card


class Edit(NamedTuple):
    """What a site has changed about one subject in one language."""

    language: str
    subject: str
    switched_off: tuple[int, ...]
    added: tuple[str, ...]


class Mark(NamedTuple):
    subject: str
    start: int
    end: int
    language: str
    phrase: str


class Concern(NamedTuple):
    reason: str
    words: list[str]

    @property
    def label(self) -> str:
        return policy.REASONS[self.reason]


class Findings(NamedTuple):
    # The gravest first.
    concerns: list[Concern]
    topics: list[str]
    clothes: int = 0

    @property
    def risk(self) -> int:
        return sum(WEIGHTS[concern.reason] for concern in self.concerns)


class Checker:
    def __init__(self, edits: Sequence[Edit] = ()) -> None:
        self._lines = {language: _lines(language, edits) for language in (*LANGUAGES, ANY)}
        self.marks = lru_cache(maxsize=20_000)(self._marks)

    @cached_property
    def fingerprint(self) -> str:
        """It changes with an admin's edit, and with an upgrade that changes the checks."""
        data = [(shipped(language).lists, lines) for language, lines in self._lines.items()]
        return hashlib.sha256(repr(data).encode()).hexdigest()[:16]

    def check(self, card: Card) -> Findings:
        said: dict[str, dict[str, None]] = defaultdict(dict)
        for text in texts_of(card):
            marks = self.marks(text)
            for subject in {mark.subject for mark in marks}:
                own = _merged(mark for mark in marks if mark.subject == subject)
                said[subject] |= dict.fromkeys(text[start:end] for start, end in own)
        concerns = [Concern(rule, list(said[rule])) for rule in WEIGHTS if rule in said]
        clothes = max(map(int, _named(CLOTHES, said)), default=0)
        return Findings(concerns, sorted(_named(TOPIC, said)), clothes)

    def _marks(self, text: str) -> tuple[Mark, ...]:
        words = words_of(text)
        at, likely = {word.place: word for word in words}, _likely_languages(words)
        return tuple(
            Mark(hit.label, at[first].start, at[last].end, language, hit.line)
            for language, matcher in self._matchers.items()
            for hit in matcher.find(words)
            if language in (*likely, ANY) or (hit.travels and hit.label in WEIGHTS)
            for first, last in hit.spans
        )

    @cached_property
    def _matchers(self) -> dict[str, Matcher]:
        return {language: _matcher(language, lines) for language, lines in self._lines.items()}


def _lines(language: str, edits: Sequence[Edit]) -> tuple[tuple[str, str], ...]:
    own = [edit for edit in edits if edit.language == language]
    off = {(edit.subject, number) for edit in own for number in edit.switched_off}
    kept = (
        (subject, line)
        for subject, lines in shipped(language).phrases.items()
        for number, line in lines.items()
        if (subject, number) not in off
    )
    return (*kept, *((edit.subject, line) for edit in own for line in edit.added))


@lru_cache(maxsize=12)
def _matcher(language: str, lines: tuple[tuple[str, str], ...]) -> Matcher:
    read = shipped(language).grammar.read
    return Matcher(language, ((subject, read(line)) for subject, line in lines))


def language_of(text: str) -> str:
    """A guess from its everyday words, or "" if it has none."""
    likely = _likely_languages(words_of(text))
    return likely[0] if len(likely) < len(LANGUAGES) else ""


def _likely_languages(words: Sequence[Word]) -> list[str]:
    """The likeliest first. With no sign of any, all of them."""
    letters = {word.letters for word in words}
    scores = {language: len(letters & shipped(language).common) for language in LANGUAGES}
    best = max(scores.values())
    close = [language for language, score in scores.items() if 3 * score >= 2 * best]
    return sorted(close, key=lambda language: -scores[language])


def _merged(marks: Iterable[Mark]) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for start, end in sorted((mark.start, mark.end) for mark in marks):
        if stretches and start <= stretches[-1][1]:
            start, earlier_end = stretches.pop()
            end = max(end, earlier_end)
        stretches.append((start, end))
    return stretches


def _named(prefix: str, subjects: Iterable[str]) -> list[str]:
    return [subject.removeprefix(prefix) for subject in subjects if subject.startswith(prefix)]
