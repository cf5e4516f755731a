"""The shapes that several deck routes share."""

from typing import Any

from django.http import HttpRequest
from msgspec.structs import asdict
from pydantic import BaseModel, ConfigDict, Field

from decks import access
from decks.cards import make_card
from decks.models import Deck, DraftCard
from decks.roles import User, caller_of
from games.content import Card, Heat, Partner, Pick


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def given(self, *but: str) -> dict[str, Any]:
        """What the client sent, so that a patch leaves the rest alone."""
        return self.model_dump(include=self.model_fields_set - set(but))


class CardTranslation(Body):
    text: str
    penalty_text: str = ""


class CardFields(Body):
    set: str = Field(default="", description="By default, the first set of the card's heat.")
    text: str = ""
    penalty_text: str = ""
    heat: Heat = "cold"
    reward: int | None = None
    refusal: int | None = Field(default=None, description="Null is the standard formula.")
    penalty: int | None = Field(default=None, description="Null is the standard formula.")
    partner: Partner = "none"
    pick: Pick = "choice"
    clothes: int = 0
    topics: tuple[str, ...] = ()
    reviewed: bool = Field(default=False, description="Whether `topics` is complete.")
    seconds: int | None = None
    translations: dict[str, CardTranslation] = Field(default={}, description="By language code.")
    outdated: tuple[str, ...] = Field(
        default=(), description="The translations that are not shown. Leave one out to confirm it."
    )


class NewCard(CardFields):
    text: str

    def card(self, set_heats: dict[str, str]) -> Card:
        heat = {"heat": set_heats[self.set]} if self.set in set_heats else {}
        return make_card(**heat | self.given("set"))


class DeckCard(BaseModel):
    id: str
    set: str
    text: str
    penalty_text: str
    heat: Heat
    reward: int
    refusal: int
    penalty: int
    partner: Partner
    pick: Pick
    clothes: int
    topics: list[str]
    reviewed: bool
    seconds: int | None
    translations: dict[str, CardTranslation] = {}
    outdated: list[str] = []
    revision: int | None = Field(default=None, description="Only a draft's cards have one.")

    @classmethod
    def of(cls, set_name: str, card: Card, revision: int | None = None) -> "DeckCard":
        return cls(set=set_name, revision=revision, **asdict(card))

    @classmethod
    def of_row(cls, row: DraftCard) -> "DeckCard":
        return cls.of(row.set.name, row.as_card(), row.revision)


class DeckSet(BaseModel):
    name: str
    heat: Heat
    cards: int
    total_reward: int


def editor_and_deck(request: HttpRequest, slug: str) -> tuple[User, Deck]:
    user = caller_of(request).require_account()
    return user, access.editable_deck(user, slug)
