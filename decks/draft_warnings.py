"""What an organiser would want to know about a draft before publishing it. Nothing here blocks."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from decks import library
from decks.card_checks import MAX_CARDS_AT_ONCE, checks
from decks.cards import as_runs, summarise
from decks.services.reading import Row
from decks.similarity import near_duplicates
from decks.translating import names_a_missing_partner

COLD_CLOTHES_LIMIT = 1


class Concern(NamedTuple):
    label: str
    why: str
    find: Callable[[Sequence[Row]], list[Row]]


def _taken_down(rows: Sequence[Row]) -> list[Row]:
    gone = library.taken_down()
    return [row for row in rows if row.card.id in gone]


def _against_policy(rows: Sequence[Row]) -> list[Row]:
    advise = checks.adviser()
    return [row for row in rows[:MAX_CARDS_AT_ONCE] if advise(row.card).concerns]


def _alike(rows: Sequence[Row]) -> list[Row]:
    return [rows[index] for index in sorted(near_duplicates([row.card.text for row in rows]))]


def _unlisted_topics(rows: Sequence[Row]) -> list[Row]:
    listed = {topic["slug"] for topic in library.topics()}
    return [row for row in rows if not listed.issuperset(row.card.topics)]


def _undressed_when_cold(rows: Sequence[Row]) -> list[Row]:
    return [r for r in rows if r.card.heat == "cold" and r.card.clothes > COLD_CLOTHES_LIMIT]


CONCERNS = {
    "taken-down": Concern("Taken down", "A moderator took them out of every game.", _taken_down),
    "policy": Concern(
        "Policy concerns", "Their words may break a rule of the card policy.", _against_policy
    ),
    "unreviewed": Concern(
        "Topics not reviewed",
        "They count as off limits for every player who avoids any topic.",
        lambda rows: [row for row in rows if not row.card.reviewed],
    ),
    "unlisted": Concern(
        "Topics not on the list",
        "Players cannot avoid a topic until an admin lists it.",
        _unlisted_topics,
    ),
    "outdated": Concern(
        "Outdated translations",
        "They were reworded, so players get the original until a translation is confirmed.",
        lambda rows: [row for row in rows if row.card.outdated],
    ),
    "no-partner": Concern(
        "Solo, yet naming a partner",
        "Nobody is picked for a solo card, so {partner} never becomes a name.",
        lambda rows: [row for row in rows if names_a_missing_partner(row.card)],
    ),
    "alike": Concern("Near-duplicates", "They read much like another card.", _alike),
    "undressed": Concern(
        "Cold, yet undressed", "Cold cards usually ask for a shirt at most.", _undressed_when_cold
    ),
    "no-forfeit": Concern(
        "No forfeit",
        "A forfeit gives a shy player a way to stay in the game.",
        lambda rows: [row for row in rows if not row.card.penalty_text],
    ),
}


def concerns(rows: Sequence[Row]) -> Iterator[tuple[str, Concern, list[Row]]]:
    for key, concern in CONCERNS.items():
        if found := concern.find(rows):
            yield key, concern, found


def unchecked(rows: Sequence[Row]) -> int:
    """How many cards the warning about the policy leaves out."""
    return len(rows[MAX_CARDS_AT_ONCE:])


def uneven_heats(rows: Sequence[Row]) -> list[str]:
    """The heats whose sets could not be played against each other in an even match."""
    shapes: dict[str, set[tuple[int, int]]] = {}
    for summary in summarise(as_runs((row.set_name, row.card) for row in rows)):
        shapes.setdefault(summary["heat"], set()).add((summary["cards"], summary["total_reward"]))
    return [heat for heat, found in shapes.items() if len(found) > 1]
