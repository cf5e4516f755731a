"""The cards of a deck's draft."""

from django.db.models import QuerySet
from django.http import HttpRequest
from msgspec.structs import asdict
from ninja import Router
from ninja.pagination import paginate
from pydantic import Field

from decks.api.paging import Listing
from decks.api.repeats import once
from decks.api.schemas import CardFields, DeckCard, NewCard, editor_and_deck
from decks.cards import make_card
from decks.models import Deck, DraftCard
from decks.services.drafts import Edit, edit_cards
from decks.validation import is_storable
from games.refusals import NotFound

router = Router()


class CardPatch(CardFields):
    revision: int = Field(description="The revision that you read.")


def _row(deck: Deck, card_id: str) -> DraftCard:
    if not is_storable(card_id) or not (row := deck.cards.filter(card_id=card_id).first()):
        raise NotFound("unknown_card", "The draft has no such card.")
    return row


@router.get("/decks/{slug}/cards", response=Listing[DeckCard])
@paginate(each=DeckCard.of_row)
def list_draft_cards(request: HttpRequest, slug: str) -> QuerySet[DraftCard]:
    _, deck = editor_and_deck(request, slug)
    return deck.cards.select_related("set")


@router.post("/decks/{slug}/cards", response={201: DeckCard})
def add_card(request: HttpRequest, slug: str, body: NewCard) -> DeckCard:
    user, deck = editor_and_deck(request, slug)
    edits = [Edit(body.card(deck.set_heats()), body.set)]
    row = once(request, deck.cards.all(), lambda: edit_cards(user=user, deck=deck, edits=edits)[0])
    return DeckCard.of_row(row)


@router.patch("/decks/{slug}/cards/{card_id}", response=DeckCard)
def edit_card(request: HttpRequest, slug: str, card_id: str, body: CardPatch) -> DeckCard:
    user, deck = editor_and_deck(request, slug)
    card = make_card(**asdict(_row(deck, card_id).as_card()) | body.given("set", "revision"))
    [row] = edit_cards(user=user, deck=deck, edits=[Edit(card, body.set, card_id, body.revision)])
    return DeckCard.of_row(row)


@router.delete("/decks/{slug}/cards/{card_id}", response={204: None})
def delete_card(request: HttpRequest, slug: str, card_id: str, revision: int | None = None) -> None:
    """With `revision`, only if nobody has changed the card since."""
    user, deck = editor_and_deck(request, slug)
    row = _row(deck, card_id)
    edit = Edit(None, card_id=card_id, revision=row.revision if revision is None else revision)
    edit_cards(user=user, deck=deck, edits=[edit])
