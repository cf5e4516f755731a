"""Card ids: stable through edits and versions, and shared by copies until they are reworded."""

import re
import secrets

from decks.models import Deck
from games.content import Card


def new_id(deck: Deck) -> str:
    return f"{deck.pk}-{secrets.token_hex(6)}"


def lineage(card_id: str) -> str:
    """What an id keeps when a deck makes a borrowed card its own."""
    return re.sub(r"^\d+-", "", card_id)


def id_after_edit(deck: Deck, old: Card, new: Card) -> str:
    """A reworded copy becomes a card of its own, lest its takedown hit the original."""
    is_reworded = (old.text, old.penalty_text) != (new.text, new.penalty_text)
    return f"{deck.pk}-{lineage(old.id)}" if is_reworded else old.id
