"""Presets and topics."""

from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router, Schema
from ninja.pagination import paginate
from pydantic import BaseModel, Field

from decks import access, library
from decks.api.paging import Listing
from decks.api.repeats import once
from decks.api.schemas import Body
from decks.models import Preset
from decks.roles import caller_of
from decks.services import owned, presets
from decks.shipped_presets import translated_name
from games.registry import engine_for

router = Router()


class HouseRules(Schema):
    slug: str
    name: str
    game: str
    rules: dict[str, Any] = Field(description="The options that differ from the game's defaults.")
    table_rules: str
    is_public: bool
    revision: int

    @staticmethod
    def resolve_name(preset: Preset) -> str:
        return translated_name(preset)


class PresetFilters(BaseModel):
    game: str | None = None


class NewPreset(Body):
    game: str
    name: str
    slug: str = ""
    rules: dict[str, Any] = {}
    table_rules: str = ""


class PresetPatch(Body):
    revision: int = Field(description="The revision that you read.")
    name: str = ""
    rules: dict[str, Any] = Field(default={}, description="Replaces all the options.")
    table_rules: str = ""
    editors: list[str] = Field(default=[], max_length=100)


class ListedTopic(BaseModel):
    slug: str
    name: str


@router.get("/presets", response=Listing[HouseRules])
@paginate
def list_presets(request: HttpRequest, query: Query[PresetFilters]) -> QuerySet[Preset]:
    visible = access.visible_presets(caller_of(request).account)
    return visible.filter(game=engine_for(query.game).id) if query.game else visible


@router.post("/presets", response={201: HouseRules})
def create_preset(request: HttpRequest, body: NewPreset) -> Preset:
    user = caller_of(request).require_account()
    create = partial(presets.create_preset, user=user, **body.model_dump())
    return once(request, Preset.objects.filter(owner=user), create)


@router.get("/presets/{game}/{slug}", response=HouseRules)
def read_preset(request: HttpRequest, game: str, slug: str) -> Preset:
    return access.visible_preset(caller_of(request).account, game, slug)


@router.patch("/presets/{game}/{slug}", response=HouseRules)
def edit_preset(request: HttpRequest, game: str, slug: str, body: PresetPatch) -> Preset:
    user = caller_of(request).require_account()
    preset = access.visible_preset(user, game, slug)
    presets.update_preset(user=user, preset=preset, **body.given())
    return preset


@router.delete("/presets/{game}/{slug}", response={204: None})
def delete_preset(request: HttpRequest, game: str, slug: str) -> None:
    user = caller_of(request).require_account()
    owned.delete(user=user, item=access.visible_preset(user, game, slug))


@router.get("/topics", response=Listing[ListedTopic])
@paginate
def list_topics(request: HttpRequest) -> list[dict[str, str]]:
    return library.topics()
