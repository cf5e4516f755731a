"""Runs the shipped checks on a card's words in all its languages."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Final, NamedTuple

from decks.moderation import policy
from decks.moderation.checks.catalogue import ANY, LANGUAGES, TOPIC, WEIGHTS, shipped
from decks.moderation.checks.phrases import Matcher, Word, words_of
from games.content import Card

_TEXTS: Final = ("text", "penalty_text")


class Mark(NamedTuple):
    subject: str
    start: int
    end: int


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

    @property
    def risk(self) -> int:
        return sum(WEIGHTS[concern.reason] for concern in self.concerns)


def check(card: Card) -> Findings:
    translated = [each[name] for each in card.translations.values() for name in _TEXTS]
    said: dict[str, dict[str, None]] = defaultdict(dict)
    for text in filter(None, (card.text, card.penalty_text, *translated)):
        marks = list(_marks(words_of(text)))
        for subject in {mark.subject for mark in marks}:
            own = _merged(mark for mark in marks if mark.subject == subject)
            said[subject] |= dict.fromkeys(text[start:end] for start, end in own)
    concerns = [Concern(rule, list(said[rule])) for rule in WEIGHTS if rule in said]
    return Findings(concerns, sorted(_named(TOPIC, said)))


def _marks(words: Sequence[Word]) -> Iterator[Mark]:
    at, likely = {word.place: word for word in words}, _likely_languages(words)
    for language in (*LANGUAGES, ANY):
        for hit in _matcher(language).find(words):
            if language in (*likely, ANY) or (hit.travels and hit.label in WEIGHTS):
                for first, last in hit.spans:
                    yield Mark(hit.label, at[first].start, at[last].end)


@cache
def _matcher(language: str) -> Matcher:
    data = shipped(language)
    lines = ((subject, line) for subject in data.phrases for line in data.phrases[subject])
    return Matcher(language, ((subject, data.grammar.read(line)) for subject, line in lines))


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
