"""A deck as a PDF, for whoever may read it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils import translation

from decks import access
from decks.access import Viewer
from decks.cards import placed, whole_sets
from decks.models import Deck
from decks.printing import fonts
from decks.printing.sheets import Job, make_pdf
from decks.printing.wording import WORDING
from decks.services.reading import cards_of
from decks.subprocesses import run_in_subprocess
from games.content import CardSet
from games.refusals import NotFound, Refusal, TooLarge

MAX_PRINTED_CARDS = 2000


class Printout(NamedTuple):
    pdf: bytes
    warning: str


def print_deck(
    *,
    user: Viewer,
    deck: Deck,
    version: int | None = None,
    set_names: Collection[str] = (),
    paper: str = "a4",
    for_teams: bool = True,
    backs: bool = True,
) -> Printout:
    sets = _chosen(whole_sets(cards_of(user=user, deck=deck, version=version)), set_names)
    title = title_for(user, deck)
    with translation.override(deck.language):
        words = {key: translation.gettext(english) for key, english in WORDING.items()}
    job = Job(title, sets, paper, for_teams, backs, words)
    return Printout(run_in_subprocess(make_pdf, job), font_warning(title, sets))


def title_for(user: Viewer, deck: Deck) -> str:
    """Outsiders know a deck by the title that was reviewed."""
    return (deck if access.can_edit(user, deck) else deck.library_version or deck).title


def _chosen(sets: list[CardSet], names: Collection[str]) -> list[CardSet]:
    if set(names) - {card_set.name for card_set in sets}:
        raise NotFound("unknown_set", "That deck has no such set.")
    chosen = [card_set for card_set in sets if not names or card_set.name in names]
    count = sum(len(card_set.cards) for card_set in chosen)
    if not count:
        raise Refusal("empty_deck", "There are no cards to print.")
    if count > MAX_PRINTED_CARDS:
        raise TooLarge(
            "too_large",
            "One PDF holds at most %(most)s different cards. Choose fewer sets.",
            most=MAX_PRINTED_CARDS,
        )
    return chosen


def font_warning(title: str, sets: Sequence[CardSet]) -> str:
    texts = [f"{name}{c.text}{c.penalty_text}{''.join(c.topics)}" for name, c in placed(sets)]
    missing = fonts.unprintable([title, *texts])
    if not missing:
        return ""
    affected = len(texts) - sum(map(set(missing).isdisjoint, texts))
    return (
        f"This server cannot print these characters, and will put “{fonts.STAND_IN}” in their"
        f" place: {' '.join(missing[:30])}{' …' if len(missing) > 30 else ''}"
        f" (cards affected: {affected:,})."
    )
