"""Card ids: stable through edits and versions, and shared by copies until they are reworded."""

import re
import secrets
from itertools import product

from rapidfuzz import fuzz

from decks import access
from decks.models import Deck, DraftCard, Takedown
from decks.similarity import plain
from decks.translating import original_of, texts_of, wordings
from games.content import Card

_STILL_ALIKE = 60


def new_id(deck: Deck) -> str:
    return f"{deck.pk}-{secrets.token_hex(6)}"


def lineage(card_id: str) -> str:
    """What an id keeps when a deck makes a borrowed card its own."""
    return re.sub(r"^\d+-", "", card_id)


def id_after_edit(deck: Deck, old: Card, new: Card) -> str:
    """A reworded copy becomes a card of its own, lest its takedown hit the original."""
    if _is_wholly_reworded(old, new) and Takedown.objects.filter(card_id=old.id).exists():
        return new_id(deck)
    own = f"{deck.pk}-{lineage(old.id)}"
    if own == old.id or original_of(old) != original_of(new):
        return own
    # Translating a card is no way round its takedown.
    stays = old.translations == new.translations or Takedown.objects.filter(card_id=old.id).exists()
    return old.id if stays else own


def translated_copies(card: Card) -> list[str]:
    """The ids of the copies that hold all of this card's words, and more translations."""
    rows = DraftCard.objects.filter(card_id__endswith=f"-{lineage(card.id)}", **original_of(card))
    found = rows.exclude(card_id=card.id).values_list("card_id", "translations")
    return sorted({id_ for id_, more in found if card.translations.items() <= more.items()})


def _is_wholly_reworded(old: Card, new: Card) -> bool:
    """Nothing is left of any text that a takedown could have been about."""
    pairs = product(texts_of(old), texts_of(new))
    return all(fuzz.token_set_ratio(plain(a), plain(b)) < _STILL_ALIKE for a, b in pairs)


def taken_down_ids(deck: Deck) -> dict[tuple[str, str], str]:
    """By challenge and forfeit, in any language, since files hold no ids.

    Only from drafts that the owner edits.
    """
    drafts = access.editable_decks(deck.owner or access.SYSTEM)
    rows = DraftCard.objects.filter(deck__in=drafts, card_id__in=Takedown.objects.values("card_id"))
    return {
        (words["text"], words["penalty_text"]): row.card_id
        for row in rows.select_related("set")
        for words in wordings(row.as_card())
    }
