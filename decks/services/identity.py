"""Card ids: stable through edits and versions, and shared by copies until they are reworded."""

import re
import secrets

from decks import access
from decks.models import Deck, DraftCard, Takedown
from games.content import Card

_WORDS = ("text", "penalty_text", "translations")


def new_id(deck: Deck) -> str:
    return f"{deck.pk}-{secrets.token_hex(6)}"


def lineage(card_id: str) -> str:
    """What an id keeps when a deck makes a borrowed card its own."""
    return re.sub(r"^\d+-", "", card_id)


def id_after_edit(deck: Deck, old: Card, new: Card) -> str:
    """A reworded copy becomes a card of its own, lest its takedown hit the original."""
    is_reworded = any(getattr(old, name) != getattr(new, name) for name in _WORDS)
    return f"{deck.pk}-{lineage(old.id)}" if is_reworded else old.id


def taken_down_ids(deck: Deck) -> dict[tuple[str, str], str]:
    """By challenge and forfeit, since files hold no ids. Only from drafts that the owner edits."""
    drafts = access.editable_decks(deck.owner or access.SYSTEM)
    rows = DraftCard.objects.filter(deck__in=drafts, card_id__in=Takedown.objects.values("card_id"))
    found = rows.values_list("text", "penalty_text", "card_id")
    return {(text, forfeit): card_id for text, forfeit, card_id in found}
