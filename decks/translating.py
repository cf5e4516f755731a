"""A card's words in other languages, and the players' names in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from django.utils.translation import gettext
from msgspec.structs import replace

from games.content import Card, Translation

Standing = Literal["done", "missing", "outdated"]
PLACEHOLDERS = ("{drawer}", "{partner}")
WORDS: tuple[Literal["text", "penalty_text"], ...] = ("text", "penalty_text")


def original_of(card: Card) -> Translation:
    return Translation(text=card.text, penalty_text=card.penalty_text)


def wordings(card: Card) -> list[Translation]:
    """The original, and every translation, outdated or not."""
    return [original_of(card), *card.translations.values()]


def placeholder_problem(original: str, translated: str) -> str | None:
    """An empty translation has no problem, since players get the original."""
    for name in PLACEHOLDERS if translated else ():
        if name in original and name not in translated:
            return f"The original has {name}, so the translation needs it too."
        if name in translated and name not in original:
            return f"The original has no {name}, so the translation may not have it."
    return None


def names_a_missing_partner(card: Card) -> bool:
    return card.partner == "none" and "{partner}" in f"{card.text} {card.penalty_text}"


def is_reworded(old: Card, new: Card) -> bool:
    return any(getattr(old, name).split() != getattr(new, name).split() for name in WORDS)


def after_edit(old: Card, new: Card) -> Card:
    """Rewording a card outdates its translations, but for those that change with it."""
    marked = new.translations.keys() if is_reworded(old, new) else new.outdated
    newly = set(new.outdated) - set(old.outdated)
    outdated = (
        code
        for code, words in new.translations.items()
        if code in newly or (code in marked and words == old.translations.get(code))
    )
    return replace(new, outdated=tuple(sorted(outdated)))


def outdating(known: Iterable[Card]) -> Callable[[Card], Card]:
    """A card that was reworded in a file arrives as a new one, with its old translations."""
    originals: dict[tuple[str, str], set[str]] = defaultdict(set)
    for each in known:
        for code, words in each.translations.items():
            originals[code, words["text"]].add(each.text)

    def marked(card: Card) -> Card:
        stale = {
            code
            for code, words in card.translations.items()
            if card.text not in originals.get((code, words["text"]), (card.text,))
        }
        return replace(card, outdated=tuple(sorted({*stale, *card.outdated}))) if stale else card

    return marked


def standing(card: Card, code: str) -> Standing:
    if code in card.outdated:
        return "outdated"
    words = card.translations.get(code)
    return "done" if words and (words["penalty_text"] or not card.penalty_text) else "missing"


def translated_counts(cards: Iterable[Card]) -> dict[str, int]:
    """How many of these cards players can read in each language."""
    return dict(sorted(Counter(c for card in cards for c in card.shown_translations).items()))


def nearest(codes: Iterable[str], wanted: str) -> str | None:
    """That language, or else the same one with another region or none."""
    alike = [code for code in codes if code.partition("-")[0] == wanted.partition("-")[0]]
    return min(alike, key=lambda code: (code != wanted, len(code)), default=None)


def in_language(card: Card, code: str) -> Card:
    """Whatever has no translation to show stays in the original."""
    if not (words := card.shown_translations.get(nearest(card.shown_translations, code) or "")):
        return card
    forfeit = card.penalty_text and (words["penalty_text"] or card.penalty_text)
    return replace(card, text=words["text"], penalty_text=forfeit)


def without_names(text: str) -> str:
    """For paper and lists, where nobody has drawn the card. It uses the active language."""
    # Translators: these stand for a player's name in a card, as in "Dance with your partner".
    stand_ins = {"{drawer}": gettext("the drawer"), "{partner}": gettext("your partner")}

    def stand_in(match: re.Match[str]) -> str:
        words = stand_ins[match[2]]
        return words if match[1] is None else f"{match[1]}{words[0].upper()}{words[1:]}"

    return re.sub(r"(^[¡¿“\"«]?|[.!?]\s+[¡¿]?)?(\{drawer\}|\{partner\})", stand_in, text)


def texts_of(card: Card) -> list[str]:
    """Its challenge and forfeit, in all its languages."""
    return [
        text for each in wordings(card) for text in (each["text"], each["penalty_text"]) if text
    ]
