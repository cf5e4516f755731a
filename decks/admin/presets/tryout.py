"""Beside the form: what the rules in it come to, from the game's own engine."""

from collections.abc import Mapping
from typing import Any

from django import forms

from decks import library
from games.custom_rules import Fact
from games.engine import AnyEngine
from games.rules import Rules


def _field(fact: Fact) -> forms.Field:
    label = fact.label.capitalize()
    if fact.kind == "topic":
        topics = {topic["slug"]: topic["name"] for topic in library.topics()}
        return forms.ChoiceField(label=label, choices={"": "None"} | topics, required=False)
    if not fact.choices:
        bounds = {"min_value": fact.lowest, "max_value": fact.highest}
        return forms.IntegerField(label=label, initial=fact.usual, **bounds)  # type: ignore[arg-type]
    values = {str(value): value for value in fact.choices}
    return forms.TypedChoiceField(
        label=label,
        choices={str(value): words.capitalize() for value, words in fact.choices.items()},
        coerce=values.__getitem__,
        initial=fact.usual if fact.kind == "number" else next(iter(values)),
    )


class SituationForm(forms.Form):
    """Always bound, so that there is always something to try."""

    prefix = "try"
    use_required_attribute = False

    def __init__(self, posted: Mapping[str, Any] | None, engine: AnyEngine) -> None:
        fields = {name: _field(fact) for name, fact in engine.situation.items()}
        sent = posted or {}
        super().__init__({f"try-{n}": sent.get(f"try-{n}", f.initial) for n, f in fields.items()})
        self.fields = fields


def explained(engine: AnyEngine, rules: Rules, situation: SituationForm) -> dict[str, Any]:
    if situation.is_valid():
        tried = engine.try_out(rules, situation.cleaned_data)
    else:
        tried = [f"{field.label}: {why}" for field in situation for why in field.errors]
    return {
        "in_words": [*map(str, library.with_topic_names(engine.describe_rules(rules)))],
        "example": [str(phrase) for phrase in engine.scoring_example(rules)],
        "tried": tried,
        "notes": [{"row": row, "text": text} for row, text in engine.rule_warnings(rules)],
    }
