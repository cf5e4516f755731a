"""What each game says about itself, in the caller's language."""

from functools import cache
from typing import Any

from django.contrib.staticfiles import finders
from django.template import TemplateDoesNotExist, TemplateSyntaxError, loader
from django.utils.translation import gettext

from games.compatibility import adapted
from games.engine import AnyEngine, Json
from games.registry import ENGINES
from games.rules import Rules

PAGES = ("table.js", "how_to.html", "rules.html")


def describe(engine: AnyEngine) -> Json:
    # A program may ask about an engine that it has not registered.
    if ENGINES.get(engine.id) is not engine:
        engine = adapted(engine)
    return facts(engine) | {"rules_schema": rules_schema(engine)}


def facts(engine: AnyEngine) -> Json:
    return {
        "id": engine.id,
        "name": engine.name,
        "summary": gettext(engine.summary),
        "adults_only": engine.adults_only,
        "min_players": engine.min_players,
        "max_players": engine.max_players,
        "bots": list(engine.bots),
        "characters": [
            {"id": id, "name": each.name, "temperament": gettext(each.temperament)}
            for id, each in engine.characters.items()
        ],
        "reactions": [{"id": id, "label": gettext(text)} for id, text in engine.reactions.items()],
        # The guide's page has no age gate.
        "has_guide": not engine.adults_only and engine.guide() is not None,
        "uses_decks": engine.cards is not None,
        "cards": engine.cards is not None,
        "limits": engine.limits is not None,
        "teams": engine.teams is not None,
        "profile": list(engine.profile),
        "can_share_phone": engine.can_share_phone,
        "has_pages": not missing_pages(engine.id),
    }


@cache
def missing_pages(game: str) -> list[str]:
    """Of the files that a game needs to be played in a browser, those missing or faulty."""
    return [name for name in PAGES if not _exists(f"games/{game}/{name}")]


def _exists(path: str) -> bool:
    try:
        return bool(loader.get_template(path) if path.endswith(".html") else finders.find(path))
    except (TemplateDoesNotExist, TemplateSyntaxError):
        return False


def rules_schema(engine: AnyEngine) -> Json:
    model: type = engine.rules_model
    schema: Json = _translated(_english_schema(model))
    return schema


@cache
def _english_schema(model: type[Rules]) -> Json:
    schema: Json = model.model_json_schema()
    return schema


def _translated(node: Any, key: str = "") -> Any:
    if key in ("title", "description") and isinstance(node, str):
        return gettext(node)
    if key in ("labels", "hints"):
        return {value: gettext(words) for value, words in node.items()}
    if isinstance(node, dict):
        return {name: _translated(child, name) for name, child in node.items()}
    return [_translated(child) for child in node] if isinstance(node, list) else node
