"""A deck as a PDF, for whoever may read it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.utils import translation
from msgspec.structs import replace

from decks import access, library
from decks.access import Viewer
from decks.cards import placed, set_label, whole_sets
from decks.languages import code_problem
from decks.models import Deck
from decks.printing import fonts
from decks.printing.sheets import Job, make_pdf
from decks.printing.wording import WORDING
from decks.services.reading import cards_of, titled
from decks.subprocesses import run_in_subprocess
from decks.titles import Titles
from decks.translating import in_language, nearest, without_names, wordings
from decks.validation import Invalid
from games.content import Card, CardSet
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
    language: str = "",
) -> Printout:
    """In `language`, as far as the deck is translated into it."""
    if problem := language and code_problem(language):
        raise Invalid({"language": problem})
    sets = _chosen(whole_sets(cards_of(user=user, deck=deck, version=version)), set_names)
    title = title_for(user, deck)
    titles: Titles = {}
    if language:
        known = titled(user=user, deck=deck, version=version).translations
        titles = known.get(nearest(known, language), {})
    title = titles.get("title", title)
    with translation.override(language or deck.language):
        words = {key: translation.gettext(english) for key, english in WORDING.items()}
        names = {each.name: set_label(each.name, words) for each in sets}
        sets = _worded(sets, language, names | titles.get("sets", {}))
    job = Job(title, sets, paper, for_teams, backs, words)
    return Printout(run_in_subprocess(make_pdf, job), font_warning(title, sets))


def _worded(sets: list[CardSet], language: str, set_names: dict[str, str]) -> list[CardSet]:
    topics = {topic["slug"]: topic["name"] for topic in library.topics()}

    def worded(card: Card) -> Card:
        card = in_language(card, language)
        return replace(
            card,
            text=without_names(card.text),
            penalty_text=without_names(card.penalty_text),
            topics=tuple(topics.get(tag, tag) for tag in card.topics),
            translations={},
        )

    return [CardSet(set_names[s.name], tuple(map(worded, s.cards))) for s in sets]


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
    texts = [
        "".join((name, *card.topics, *(w["text"] + w["penalty_text"] for w in wordings(card))))
        for name, card in placed(sets)
    ]
    missing = fonts.unprintable([title, *texts])
    if not missing:
        return ""
    affected = len(texts) - sum(map(set(missing).isdisjoint, texts))
    return (
        f"This server cannot print these characters, and will put “{fonts.STAND_IN}” in their"
        f" place: {' '.join(missing[:30])}{' …' if len(missing) > 30 else ''}"
        f" (cards affected: {affected:,})."
    )
