from contextlib import suppress
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router
from ninja.pagination import paginate
from pydantic import BaseModel, Field

from decks import access, library
from decks.api.paging import Listing, Paging
from decks.api.repeats import once
from decks.api.schemas import Body, DeckCard, DeckSet, NewCard, editor_and_deck
from decks.cards import as_runs, placed
from decks.models import Deck
from decks.roles import Caller, caller_of
from decks.services import bulk, decks, owned, planning, reading
from decks.validation import EditConflict

router = Router()


class DeckTitles(Body):
    title: str = ""
    description: str = ""
    sets: dict[str, str] = Field(default={}, description="By the set's own name.")


class DeckSummary(BaseModel):
    slug: str
    title: str
    description: str
    language: str
    translations: dict[str, DeckTitles] = Field(default={}, description="By language code.")
    sets: list[DeckSet] = Field(description="Of the version that the caller would play.")
    translated_cards: dict[str, dict[str, int]] = Field(
        default={}, description="By set and language code, how many cards are translated."
    )
    version: int | None = Field(description="Null until the deck is published.")
    public: bool
    editable: bool
    open_to_suggestions: bool
    revision: int


class DeckDetail(DeckSummary):
    editors: list[str] | None = Field(default=None, description="Shown to editors only.")
    draft_revision: int | None = Field(default=None, description="Shown to editors only.")
    outdated_titles: dict[str, DeckTitles] | None = Field(
        default=None, description="Translations whose original was reworded. Shown to editors only."
    )
    cards: list[DeckCard] | None = Field(
        default=None, description="One page. Null without an account or a seat with age confirmed."
    )
    card_count: int | None = None


class DeckFilters(BaseModel):
    playable: bool = Field(default=False, description="Leave out decks that are not published.")


class DeckQuery(Paging):
    version: int | None = Field(default=None, ge=1)


class DeckName(Body):
    title: str = ""
    slug: str = Field(default="", description="By default it is made from the title.")


class NewDeck(DeckName):
    title: str
    description: str = ""
    language: str = "en"
    open_to_suggestions: bool = False
    translations: dict[str, DeckTitles] = {}
    cards: list[NewCard] = []


class DeckPatch(Body):
    revision: int = Field(description="The revision that you read.")
    title: str = ""
    description: str = ""
    language: str = "en"
    open_to_suggestions: bool = False
    translations: dict[str, DeckTitles] = {}
    editors: list[str] = Field(default=[], max_length=100)


@router.get("/decks", response=Listing[DeckSummary])
@paginate(page=lambda request, rows: library.describe_decks(rows, caller_of(request).account))
def list_decks(request: HttpRequest, query: Query[DeckFilters]) -> QuerySet[Deck]:
    visible = access.visible_decks(caller_of(request).account)
    return visible.exclude(published=None) if query.playable else visible


@router.get("/decks/{slug}", response=DeckDetail)
def read_deck(request: HttpRequest, slug: str, query: Query[DeckQuery]) -> dict[str, Any]:
    """The cards are those of a published version, or of the draft while there is none."""
    caller = caller_of(request)
    return _detail(caller, access.visible_deck(caller.account, slug), query)


def _detail(caller: Caller, deck: Deck, query: DeckQuery) -> dict[str, Any]:
    [detail] = library.describe_decks([deck], caller.account)
    if detail["editable"]:
        detail |= {"editors": owned.editor_names(deck), "draft_revision": deck.draft_revision}
        detail["outdated_titles"] = deck.outdated_titles
    if not (caller.account or caller.adult_guest):
        return detail
    if not (deck.published_id or query.version):
        access.require_editor(caller.account, deck)
        rows = deck.cards.select_related("set")[query.offset :][: query.limit]
        return detail | {"cards": [*map(DeckCard.of_row, rows)], "card_count": deck.cards.count()}
    cards = placed(reading.read_version(user=caller.account, deck=deck, number=query.version))
    page = [DeckCard.of(name, card) for name, card in cards[query.offset :][: query.limit]]
    return detail | {"cards": page, "card_count": len(cards)}


@router.post("/decks", response={201: DeckDetail})
def create_deck(request: HttpRequest, body: NewDeck) -> dict[str, Any]:
    user = caller_of(request).require_account()
    sets = as_runs((each.set or f"{each.heat}-1", each.card({})) for each in body.cards)
    planning.check_sets(sets)
    create = partial(decks.create_deck, user=user, **body.given("cards"))
    deck = once(request, Deck.objects.filter(owner=user), create)
    # A repeat finishes a request that broke off here, and leaves a written draft alone.
    with suppress(EditConflict):
        bulk.write_cards(user=user, deck=deck, sets=sets, seen=0)
    return _detail(caller_of(request), deck, DeckQuery())


@router.patch("/decks/{slug}", response=DeckDetail)
def edit_deck(request: HttpRequest, slug: str, body: DeckPatch) -> dict[str, Any]:
    user, deck = editor_and_deck(request, slug)
    decks.update_deck(user=user, deck=deck, **body.given())
    return _detail(caller_of(request), deck, DeckQuery())


@router.delete("/decks/{slug}", response={204: None})
def delete_deck(request: HttpRequest, slug: str) -> None:
    user, deck = editor_and_deck(request, slug)
    owned.delete(user=user, item=deck)


@router.post("/decks/{slug}/copy", response={201: DeckDetail})
def copy_deck(request: HttpRequest, slug: str, body: DeckName | None = None) -> dict[str, Any]:
    user = caller_of(request).require_account()
    named = body.given() if body else {}
    deck, own = access.visible_deck(user, slug), Deck.objects.filter(owner=user)
    copy = decks.copy_deck(user=user, deck=deck, once=partial(once, request, own), **named)
    return _detail(caller_of(request), copy, DeckQuery())
