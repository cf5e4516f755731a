from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router, Schema
from ninja.pagination import paginate
from pydantic import BaseModel, Field

from decks.api.paging import Listing
from decks.api.schemas import Body, DeckCard, DeckSet, editor_and_deck
from decks.differences import Change, Kind, compare
from decks.models import Version
from decks.services import reading, versions

router = Router()


class DeckVersion(Schema):
    number: int
    note: str
    published_by: str
    published_at: datetime
    summary: list[DeckSet]


class SeenDraft(Body):
    draft_revision: int | None = Field(
        default=None, description="Refuse if the draft has changed since this revision."
    )


class Publication(SeenDraft):
    note: str = ""


class Comparison(BaseModel):
    old: int | None = Field(default=None, description="A version. Leave it out for the draft.")
    new: int | None = Field(default=None, description="A version. Leave it out for the draft.")


class ChangedField(BaseModel):
    label: str
    before: str
    after: str


class CardChange(BaseModel):
    kind: Kind
    card: DeckCard
    fields: list[ChangedField]

    @classmethod
    def of(cls, change: Change) -> "CardChange":
        fields = [ChangedField(**field._asdict()) for field in change.fields]
        return cls(kind=change.kind, card=DeckCard.of(change.set_name, change.card), fields=fields)


@router.post("/decks/{slug}/publish", response=DeckVersion)
def publish_deck(request: HttpRequest, slug: str, body: Publication | None = None) -> Version:
    """If nothing has changed, this answers the latest version again."""
    user, deck = editor_and_deck(request, slug)
    return versions.publish(user=user, deck=deck, **body.given() if body else {})


@router.get("/decks/{slug}/versions", response=Listing[DeckVersion])
@paginate
def list_versions(request: HttpRequest, slug: str) -> QuerySet[Version]:
    _, deck = editor_and_deck(request, slug)
    return deck.versions.defer("content")


@router.post("/decks/{slug}/versions/{number}/restore", response={204: None})
def restore_version(
    request: HttpRequest, slug: str, number: int, body: SeenDraft | None = None
) -> None:
    user, deck = editor_and_deck(request, slug)
    versions.restore(user=user, deck=deck, number=number, **body.given() if body else {})


@router.get("/decks/{slug}/difference", response=Listing[CardChange])
@paginate(each=CardChange.of)
def compare_versions(request: HttpRequest, slug: str, query: Query[Comparison]) -> list[Change]:
    user, deck = editor_and_deck(request, slug)
    old, new = (reading.read_whole(user=user, deck=deck, number=n) for n in (query.old, query.new))
    return compare(old, new)
