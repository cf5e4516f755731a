"""What changed between two lists of cards, in words for an organiser."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from decks.cards import CLOTHES, HEATS, PARTNERS, PICKS, placed, set_label
from decks.languages import language_name
from decks.models import Deck, Version
from decks.services.identity import lineage
from games.content import Card, CardSet

Kind = Literal["added", "changed", "removed"]


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


class FieldChange(NamedTuple):
    label: str
    before: str
    after: str

    @classmethod
    def of(cls, label: str, before: object, after: object) -> "FieldChange":
        return cls(label, _text(before), _text(after))

    def pieces(self) -> Iterator[Piece]:
        """Word by word, so that a small edit of a long text stands out."""
        old, new = re.findall(r"\s*\S+", self.before), re.findall(r"\s*\S+", self.after)
        for verdict, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
            if verdict == "equal":
                yield Piece("same", "".join(old[a:b]))
                continue
            if a < b:
                yield Piece("removed", "".join(old[a:b]))
            if c < d:
                yield Piece("added", "".join(new[c:d]))


class Change(NamedTuple):
    kind: Kind
    set_name: str
    card: Card
    fields: tuple[FieldChange, ...] = ()


def in_words(set_name: str, card: Card) -> dict[str, str]:
    return {
        "Challenge": card.text,
        "Forfeit": card.penalty_text,
        "Set": set_label(set_name),
        "Heat": HEATS[card.heat],
        "Reward": str(card.reward),
        "Refusal": str(card.refusal),
        "Forfeit cost": str(card.penalty),
        "Partner": PARTNERS[card.partner],
        "Picked by": PICKS[card.pick],
        "Clothes": CLOTHES[card.clothes],
        "Topics": ", ".join(card.topics) or "none",
        "Topics reviewed": "yes" if card.reviewed else "no",
        "Timer": f"{card.seconds} s" if card.seconds else "none",
        **{
            f"{label} in {language_name(code)}": text
            for code, words in card.translations.items()
            for label, text in (("Challenge", words["text"]), ("Forfeit", words["penalty_text"]))
        },
        "Outdated translations": ", ".join(map(language_name, card.outdated)),
    }


def title_changes(old: Deck | Version, new: Deck | Version) -> tuple[FieldChange, ...]:
    return _changes(titles_in_words(old), titles_in_words(new))


def titles_in_words(named: Deck | Version) -> dict[str, str]:
    words = {"Title": named.title, "Description": named.description}
    for code, titles in named.translations.items():
        sets = {f"Set “{set_label(name)}”": label for name, label in titles.get("sets", {}).items()}
        own = {"Title": titles.get("title"), "Description": titles.get("description"), **sets}
        words |= {f"{what} in {language_name(code)}": text for what, text in own.items() if text}
    return words


def field_changes(old: tuple[str, Card], new: tuple[str, Card]) -> tuple[FieldChange, ...]:
    return _changes(in_words(*old), in_words(*new))


def _changes(before: dict[str, str], after: dict[str, str]) -> tuple[FieldChange, ...]:
    pairs = (FieldChange(key, before.get(key, ""), after.get(key, "")) for key in before | after)
    return tuple(change for change in pairs if change.before != change.after)


def compare(old: Iterable[CardSet], new: Iterable[CardSet]) -> list[Change]:
    """Cards are matched by id. Their order is no change, since every game shuffles them."""
    unmatched = {lineage(card.id): (name, card) for name, card in placed(old)}
    changes = []
    for name, card in placed(new):
        was = unmatched.pop(lineage(card.id), None)
        if was is None:
            changes.append(Change("added", name, card))
        elif was != (name, card) and (fields := field_changes(was, (name, card))):
            changes.append(Change("changed", name, card, fields))
    return changes + [Change("removed", name, card) for name, card in unmatched.values()]
