"""How two sets of house rules differ, in the form's own words."""

from collections.abc import Mapping
from typing import Any

from decks import library
from decks.differences import FieldChange
from games.custom_rules import CustomRule
from games.refusals import Refusal
from games.registry import engine_for
from games.rules import Rules


def option_changes(before: Rules, after: Rules) -> list[FieldChange]:
    return [
        FieldChange.of(str(field.title), _in_words(before, name), _in_words(after, name))
        for name, field in type(after).model_fields.items()
        if getattr(before, name) != getattr(after, name)
    ]


def _in_words(rules: Rules, name: str) -> object:
    value, extra = getattr(rules, name), type(rules).model_fields[name].json_schema_extra
    if isinstance(value, tuple) and value and isinstance(value[0], CustomRule):
        return " ".join(map(str, library.with_topic_names(rule.in_words() for rule in value)))
    labels: Any = extra.get("labels", {}) if isinstance(extra, dict) else {}
    plain = rules.model_dump(mode="json", include={name})[name]
    if labels and isinstance(plain, list):
        return [labels.get(each, each) for each in plain]
    return labels.get(str(plain), plain)


def stored_changes(
    game: str, before: Mapping[str, Any], after: Mapping[str, Any]
) -> list[FieldChange]:
    model = engine_for(game).rules_model
    try:
        return option_changes(model.parse(before), model.parse(after))
    except Refusal:
        # A game that was updated since may no longer know an old option.
        return [FieldChange.of("Options", dict(before), dict(after))]
