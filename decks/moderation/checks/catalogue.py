"""The checks that we ship, as the files in `shipped/` hold them.

Sites switch a phrase off by its number, so a phrase keeps its number when it is reworded, and
the number of a deleted phrase is never used again.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from decks.moderation.checks.phrases import Grammar, fold

ANY = "any"
LANGUAGES = {"en": "English", "it": "Italian", "de": "German", "es": "Spanish", "fr": "French"}
# How much a concern adds to a card's risk.
WEIGHTS = {
    "minors": 100,
    "coercion": 40,
    "danger": 30,
    "recording": 20,
    "bystanders": 15,
    "drinking": 12,
    "real_people": 10,
}
TOPIC, CLOTHES = "topic-", "clothes-"


class Shipped(NamedTuple):
    # Everyday words, which tell this language from the others.
    common: frozenset[str]
    lists: dict[str, list[str]]
    # By subject: a rule's id, `topic-SLUG` or `clothes-LEVEL`.
    phrases: dict[str, dict[int, str]]
    grammar: Grammar


@cache
def shipped(language: str) -> Shipped:
    path = Path(__file__).with_name("shipped") / f"{language}.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    lists = {name: words.split() for name, words in data["lists"].items()}
    if language != ANY:
        lists = shipped(ANY).lists | lists
    phrases = {
        prefix + name: _numbered(lines)
        for table, prefix in (("rules", ""), ("topics", TOPIC), ("clothes", CLOTHES))
        for name, lines in data.get(table, {}).items()
    }
    common = frozenset(map(fold, data.get("common", "").split()))
    return Shipped(common, lists, phrases, Grammar(language, lists))


def _numbered(lines: str) -> dict[int, str]:
    pairs = (line.split(". ", 1) for line in lines.strip().splitlines())
    return {int(number): phrase for number, phrase in pairs}
