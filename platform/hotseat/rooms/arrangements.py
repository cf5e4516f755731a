"""A host's choices for the next game, checked. All of this blocks."""

from msgspec.structs import replace

from decks import library
from decks.services.presets import check_rule_languages
from games.engine import AnyEngine, Json
from hotseat.accounts.models import User
from hotseat.rooms import hooks
from hotseat.rooms.state import Arrangement


def first_arrangement(engine: AnyEngine, options: Json, account: User | None) -> Arrangement:
    default = hooks.content.default_arrangement(engine)
    return replace(default, **choose(engine, default, options, account))


def choose(engine: AnyEngine, current: Arrangement, options: Json, account: User | None) -> Json:
    """The fields that change. Rules that come with a preset adjust it, and alone replace all."""
    changes: Json = {}
    rules = options.get("rules")
    if slug := options.get("preset"):
        preset = library.load_preset(slug, account, engine.id)
        changes |= {"preset": slug, "table_rules": preset["table_rules"]}
        rules = preset["rules"] | (rules or {})
    elif "preset" in options:
        changes |= {"preset": None, "table_rules": ""}
    if rules is not None:
        parsed = engine.rules_model.parse(rules)
        changes["rules"] = parsed.model_dump(mode="json", exclude_defaults=True)
        check_rule_languages(changes["rules"])
    return changes | hooks.content.choose(engine, current, options, account)
