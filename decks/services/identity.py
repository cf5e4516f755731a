"""Card ids: stable through edits and versions, and shared by copies until they are reworded."""

import secrets

from decks.models import Deck
from games.content import Card


def new_id(deck: Deck) -> str:
    return f"{deck.pk}-{secrets.token_hex(6)}"


def id_after_edit(deck: Deck, old: Card, new: Card) -> str:
    """A reworded copy becomes a card of its own, lest its takedown hit the original."""
    is_borrowed = not old.id.startswith(f"{deck.pk}-")
    is_reworded = (old.text, old.penalty_text) != (new.text, new.penalty_text)
    return new_id(deck) if is_borrowed and is_reworded else old.id
