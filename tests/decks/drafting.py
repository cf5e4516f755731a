"""Short ways to write and read a draft."""

from msgspec.structs import replace

from decks.access import SYSTEM
from decks.cards import make_card, placed
from decks.services import bulk, drafts, reading
from games.content import CardSet


def cards(name, *texts, **fields):
    return CardSet(name, tuple(make_card(text=text, **fields) for text in texts))


def fill(deck, *sets, replace=False):
    return bulk.write_cards(user=SYSTEM, deck=deck, sets=sets, replace=replace)


def draft(deck):
    """The draft's cards by their text, in order."""
    return {card.text: card for _, card in placed(reading.read_draft(user=SYSTEM, deck=deck))}


def change(deck, old_text, user=SYSTEM, **fields):
    row = deck.cards.get(text=old_text)
    edit = drafts.Edit(replace(row.as_card(), **fields), "", row.card_id, row.revision)
    return drafts.edit_cards(user=user, deck=deck, edits=[edit])[0]


def texts(card_set):
    return [card.text for card in card_set.cards]
