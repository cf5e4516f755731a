"""Gives the starter's translations to a site that installed the deck without them."""

import logging

from django.db import transaction
from msgspec.structs import replace

from decks import audit
from decks.access import SYSTEM
from decks.cards import as_runs, placed
from decks.models import AuditEntry, Deck, Version
from decks.services import bulk, decks, reading, versions
from decks.starter.shipped import STARTER
from decks.titles import Titles, merged_titles
from games.content import Card, CardSet
from games.refusals import Refusal

logger = logging.getLogger(__name__)

TRANSLATED = "starter.translate"
NOTE = "Italian, German, Spanish and French for the cards that are as shipped"


def translate_starter() -> None:
    """Once, so that a translation which an editor removes stays removed."""
    if AuditEntry.objects.filter(action=TRANSLATED).exists():
        return
    deck = Deck.objects.filter(slug=STARTER.slug, language="en").first()
    if deck is None or not _is_ours(deck):
        return
    try:
        with transaction.atomic():
            _translate(deck)
            audit.record(actor=SYSTEM, action=TRANSLATED, target=deck)
    except Refusal as refusal:
        logger.warning("The starter deck was left without its translations. %s", refusal)


def _is_ours(deck: Deck) -> bool:
    """Somebody's own deck may have the slug."""
    created = audit.history_of(deck).filter(action="deck.create", actor_id=None)
    return created.filter(after__description=STARTER.description).exists()


def _translate(deck: Deck) -> None:
    """The draft, the latest version and the library's may all differ, and each keeps its words."""
    sets, titles = STARTER.read()
    by_words = {(card.text, card.penalty_text): card for _, card in placed(sets)}
    latest, public, is_pending = deck.published, deck.library_version, deck.has_unpublished_changes

    def translated(runs: list[CardSet]) -> list[CardSet]:
        return as_runs(
            (name, _with_translations(card, by_words.get((card.text, card.penalty_text))))
            for name, card in placed(runs)
        )

    draft = translated(reading.read_draft(user=SYSTEM, deck=deck))
    bulk.overwrite(SYSTEM, deck, draft, action="deck.import", reason=NOTE)
    decks.update_deck(
        user=SYSTEM, deck=deck, revision=deck.revision, translations=_titles_for(deck, titles)
    )
    successors = {}
    for old in filter(None, dict.fromkeys((public, latest))):
        if old == latest and not is_pending:
            successors[old] = versions.publish(user=SYSTEM, deck=deck, note=NOTE)
        else:
            successors[old] = versions.reissue(
                user=SYSTEM,
                deck=deck,
                version=old,
                runs=translated(old.runs()),
                translations=_titles_for(old, titles),
                note=NOTE,
            )
    # Last, or `publish` would take an unreviewed version for the library's next one.
    if public and deck.library_version != successors[public]:
        decks.put_in_library(user=SYSTEM, deck=deck, version=successors[public])


def _with_translations(card: Card, shipped: Card | None) -> Card:
    """The id stays, so a takedown still finds the card."""
    return replace(card, translations=shipped.translations | card.translations) if shipped else card


def _titles_for(named: Deck | Version, shipped: dict[str, Titles]) -> dict[str, Titles]:
    fitting = {code: titles.copy() for code, titles in shipped.items()}
    for titles in fitting.values():
        if named.title != STARTER.title:
            del titles["title"]
        if named.description != STARTER.description:
            del titles["description"]
    return merged_titles(fitting, named.translations)
