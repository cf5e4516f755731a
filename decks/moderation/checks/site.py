"""The checks as this site has them."""

from collections.abc import Callable
from functools import lru_cache

from decks import library
from decks.card_checks import Advice, Lacking
from decks.cards import CLOTHES
from decks.moderation import policy
from decks.moderation.checks import catalogue
from decks.moderation.checks.checker import Checker, Edit
from decks.moderation.models import CheckEdit
from games.content import Card


def current() -> Checker:
    """One query, so that every process sees an edit at once. Keep the answer for a whole page."""
    rows = CheckEdit.objects.order_by("id").values_list(*Edit._fields)
    return _checker(tuple(Edit(row[0], row[1], tuple(row[2]), tuple(row[3])) for row in rows))


@lru_cache(maxsize=2)
def _checker(edits: tuple[Edit, ...]) -> Checker:
    return Checker(edits)


def adviser() -> Callable[[Card], Advice]:
    # Players can avoid only the topics that are listed.
    checker, listed = current(), {topic["slug"] for topic in library.topics()}

    def advise(card: Card) -> Advice:
        found = checker.check(card)
        topics = [topic for topic in found.topics if topic in listed and topic not in card.topics]
        return Advice(
            [f"{each.label}? It says “{'”, “'.join(each.words)}”." for each in found.concerns],
            Lacking(topics, found.clothes if found.clothes > card.clothes else 0),
        )

    return advise


def subjects() -> dict[str, str]:
    """All that a phrase can point to, with its name."""
    return (
        {rule: policy.REASONS[rule] for rule in catalogue.WEIGHTS}
        | {catalogue.TOPIC + topic["slug"]: f"Topic: {topic['name']}" for topic in library.topics()}
        | {
            f"{catalogue.CLOTHES}{level}": f"Clothes: {name}"
            for level, name in CLOTHES.items()
            if level
        }
    )
