"""A form for any game's house rules, made from the JSON Schema of its rules model."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from pydantic import ValidationError

from decks import library
from games.engine import Json
from games.rules import Rules, reason_for

NO_TOPIC = "(none)"


class TopicsField(forms.MultipleChoiceField):
    """Where null means unreviewed, an empty list takes a tick of its own."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, *, may_be_unreviewed: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.may_be_unreviewed = may_be_unreviewed

    def clean(self, value: Any) -> list[str] | None:
        ticked = super().clean(value)
        if self.may_be_unreviewed and not ticked:
            return None
        return [topic for topic in ticked if topic != NO_TOPIC]


class OwnRulesField(forms.JSONField):
    """The sentence editor writes the whole list here, so no rule is known by its position."""

    widget = forms.Textarea(attrs={"data-own-rules": True})

    def clean(self, value: Any) -> Any:
        return super().clean(value) or []


class CarriedField(forms.JSONField):
    """An option that has a page of its own, such as the translations."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> Any:
        return super().clean(value) or {}


def _label(schema: Json, value: str) -> str:
    label: str = schema.get("labels", {}).get(value, value)
    hint = schema.get("hints", {}).get(value)
    return (
        format_html('<span>{} <span class="hint">{}</span></span>', label, hint) if hint else label
    )


def _field(option: Json, *, is_required: bool) -> forms.Field:
    kinds = option.get("anyOf", [option])
    schema = kinds[0] | option
    may_be_empty = {"type": "null"} in kinds or (schema["type"] == "string" and not is_required)
    common = {"label": schema["title"], "help_text": schema.get("description"), "required": False}
    needed = common | {"required": not may_be_empty}
    bounds = {"min_value": schema.get("minimum"), "max_value": schema.get("maximum")}
    values = schema.get("items", schema).get("enum", [])
    choices = {value: _label(schema, value) for value in values}
    match schema["type"]:
        case "boolean":
            return forms.BooleanField(**common)
        case "integer" if "labels" in schema:
            levels = {value: words.capitalize() for value, words in schema["labels"].items()}
            return forms.TypedChoiceField(choices=levels, coerce=int, **needed)
        case "integer":
            return forms.IntegerField(**bounds, **needed)
        case "number":
            return forms.FloatField(**bounds, **needed)
        case "array" if schema.get("format") == "rules":
            return OwnRulesField(**common)
        case "array" if schema.get("format") == "topics":
            return TopicsField(may_be_unreviewed=may_be_empty, **common)
        case "object":
            return CarriedField(**common)
        case "array":
            boxes = forms.CheckboxSelectMultiple
            return forms.MultipleChoiceField(choices=choices, widget=boxes, **common)
        case _ if choices:
            return forms.ChoiceField(choices=choices, **needed)
    return forms.CharField(max_length=schema.get("maxLength"), **needed)


def _holds_rows(option: Json) -> bool:
    return "$ref" in option.get("items", {}) and option.get("format") != "rules"


class OptionsForm(forms.Form):
    """The options of one object, but for those that are lists of objects themselves."""

    def __init__(self, *args: Any, schema: Json, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, option in schema["properties"].items():
            if not _holds_rows(option):
                self.fields[name] = _field(option, is_required=name in schema.get("required", ()))
                self.fields[name].initial = option.get("default")
                if switch := option.get("only_with"):
                    self.fields[name].widget.attrs["data-only-with"] = switch
        for name, field in self.fields.items():
            if isinstance(field, TopicsField):
                self._offer_topics(name, field)
        if "topic" in self.fields:
            choices = {"": "Any"} | _topic_choices([self["topic"].value()])
            self.fields["topic"].widget = forms.Select(choices=list(choices.items()))

    def _offer_topics(self, name: str, field: TopicsField) -> None:
        if field.may_be_unreviewed and self.initial.get(name) == []:
            self.initial = {**self.initial, name: [NO_TOPIC]}
        nothing = {NO_TOPIC: "No topic"} if field.may_be_unreviewed else {}
        field.choices = list((nothing | _topic_choices(self[name].value() or ())).items())


def _topic_choices(chosen: Iterable[str | None]) -> dict[str, str]:
    """A typed topic could match no card, and nothing would say so. One that is set stays listed."""
    listed = {topic["slug"]: topic["name"] for topic in library.topics()}
    return listed | {slug: slug for slug in chosen if slug and slug not in (*listed, NO_TOPIC)}


class Rows:
    """An option that is a list of objects, such as bonuses."""

    def __init__(self, data: Any, name: str, schema: Json, initial: list[Json]) -> None:
        option = schema["properties"][name]
        self.title, self.description = option["title"], option["description"]
        self.row_schema = schema["$defs"][option["items"]["$ref"].rpartition("/")[2]]
        self.problems: list[str] = []
        factory = forms.formset_factory(
            OptionsForm, extra=0 if initial else 1, can_delete=True, max_num=option["maxItems"]
        )
        self.formset = factory(
            data,
            prefix=name,
            initial=None if data else initial,
            form_kwargs={"schema": self.row_schema},
        )

    def kept(self) -> list[OptionsForm]:
        rows = self.formset.forms
        return [row for row in rows if row.cleaned_data and not row.cleaned_data["DELETE"]]

    def values(self) -> list[Json]:
        names = self.row_schema["properties"]
        return [{name: row.cleaned_data[name] for name in names} for row in self.kept()]


def _part_of_rule(path: list[int | str]) -> str:
    match path:
        case ["name"]:
            return "Name: "
        case ["when", int(place), *_]:
            return f"Condition {place + 1}: "
        case ["then", *_]:
            return "Effect: "
    return ""


class RulesEditor:
    def __init__(self, data: Any, model: type[Rules], saved: Mapping[str, Any]) -> None:
        schema = model.model_json_schema()
        self.model = model
        self.form = OptionsForm(data, schema=schema, initial=saved, prefix="rules")
        self.rows = {
            name: Rows(data, name, schema, saved.get(name, []))
            for name, option in schema["properties"].items()
            if _holds_rows(option)
        }
        options = schema["properties"].items()
        self.own_name = next((name for name, o in options if o.get("format") == "rules"), "")
        self.own_schema = schema["properties"].get(self.own_name)
        # What is wrong with the invented rules, for the sentence editor to show under each.
        self.faults: list[Json] = []

    @property
    def own_rules(self) -> forms.BoundField | None:
        return self.form[self.own_name] if self.own_name else None

    @property
    def options(self) -> list[forms.BoundField]:
        return [field for field in self.form if field.name != self.own_name]

    def rules(self) -> Rules | None:
        """None if anything is wrong, which the field at fault then says."""
        checks = [self.form.is_valid(), *(rows.formset.is_valid() for rows in self.rows.values())]
        if not all(checks):
            return None
        lists = {name: rows.values() for name, rows in self.rows.items()}
        try:
            return self.model.model_validate(self.form.cleaned_data | lists)
        except ValidationError as error:
            self._blame(error)
            return None

    def _blame(self, error: ValidationError) -> None:
        for fault in error.errors():
            why = str(reason_for(fault)).removeprefix("Value error, ")
            match fault["loc"]:
                case (self.own_name, int(row), *path):
                    self._blame_own_rule(row, f"{_part_of_rule(path)}{why}")
                case (str(name), int(index), str(field), *_) if name in self.rows:
                    self.rows[name].kept()[index].add_error(field, why)
                case (str(name), *_) if name in self.rows:
                    self.rows[name].problems.append(why)
                case (str(name), *_):
                    self.form.add_error(name, why)
                case _:
                    self.form.add_error(None, why)

    def _blame_own_rule(self, row: int, why: str) -> None:
        self.faults.append({"row": row, "text": why, "isFault": True})
        self.form.add_error(self.own_name, f"Rule {row + 1}: {why}")

    def problems(self) -> Iterator[str]:
        for form in (self.form, *(row for rows in self.rows.values() for row in rows.formset)):
            yield from (f"{field.label}: {why}" for field in form for why in field.errors)
        for rows in self.rows.values():
            yield from (f"{rows.title}: {why}" for why in rows.problems)
