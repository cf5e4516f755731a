"""The games router: the catalogue, each game's rules schema, and replay."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema
from ninja.pagination import LimitOffsetPagination, paginate

from games import catalogue
from games.engine import Json
from games.registry import ENGINES, engine_for
from games.replay import ReplayRequest, replay

router = Router(tags=["games"])


class Game(Schema):
    id: str
    name: str
    summary: str
    adults_only: bool
    min_players: int
    max_players: int
    bots: list[str]
    characters: list[dict[str, str]] = []
    reactions: list[dict[str, str]] = []
    has_guide: bool = False
    uses_decks: bool
    cards: bool = False
    limits: bool = False
    teams: bool = False
    profile: list[str] = []
    can_share_phone: bool
    has_pages: bool = False
    rules_schema: dict[str, Any]


class ReplayedSeat(Schema):
    seat: int
    view: dict[str, Any]
    actions: list[dict[str, Any]]


class Replayed(Schema):
    seats: list[ReplayedSeat]
    awaited: list[int]
    result: dict[str, Any] | None


@router.get("/games", response=list[Game], auth=None)
@paginate(LimitOffsetPagination)
def list_games(request: HttpRequest) -> list[Json]:
    """The games that this server plays."""
    return [catalogue.describe(engine) for engine in ENGINES.values()]


@router.get("/games/{game}", response=Game, auth=None)
def read_game(request: HttpRequest, game: str) -> Json:
    return catalogue.describe(engine_for(game))


@router.get("/games/{game}/rules", response=dict[str, Any], auth=None)
def read_rules_schema(request: HttpRequest, game: str) -> Json:
    """The JSON Schema of the game's house rules."""
    return catalogue.rules_schema(engine_for(game))


@router.post("/games/{game}/replay", response=Replayed, auth=None)
def replay_game(request: HttpRequest, game: str, body: ReplayRequest) -> Json:
    """Play a game from a seed and its actions, and answer with each seat's view."""
    return replay(engine_for(game), body)
