"""The base of every game's house rules."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from msgspec import Raw
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from games.refusals import Malformed, Phrase


class Rules(BaseModel):
    """Each field has a title, a description and bounds: forms and docs are made from them."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, options: object) -> Self:
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            first = error.errors()[0]
            raise Malformed(
                "invalid_rules",
                "%(field)s: %(reason)s",
                field=".".join(["rules", *map(str, first["loc"])]),
                reason=reason_for(first),
            ) from None

    @cached_property
    def _encoded(self) -> Raw:
        return Raw(self.model_dump_json().encode())

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Without what was cached from the old values."""
        copy = super().model_copy(update=update, deep=deep)
        for name in copy.__dict__.keys() - type(self).model_fields.keys():
            del copy.__dict__[name]
        return copy


def encoded(rules: Rules) -> Raw:
    """Rules are stored with every move, and never change. As a method, this would take a name
    that a game may have given to a field."""
    return rules._encoded


class Preset(NamedTuple):
    name: str
    rules: dict[str, Any]


def reason_for(error: ErrorDetails) -> Phrase | str:
    """Whatever a form can get wrong is a phrase. A validator raises `ValueError(Phrase(...))`."""
    match error["type"], error.get("ctx"):
        case "value_error", {"error": ValueError(args=[Phrase() as phrase])}:
            return phrase
        case "greater_than_equal", {"ge": least}:
            return Phrase("The lowest value is %(least)s.", least=f"{least:.15g}")
        case "less_than_equal", {"le": most}:
            return Phrase("The highest value is %(most)s.", most=f"{most:.15g}")
        case "string_too_short", {"min_length": 1}:
            return Phrase("This cannot be left empty.")
        case "string_too_long", {"max_length": most}:
            return Phrase("There is room for %(most)s characters.", most=most)
        case (("string_pattern_mismatch" | "string_unicode"), _):
            return Phrase("That holds a hidden character. Retype it instead of pasting.")
        case "too_long", {"max_length": most}:
            return Phrase("Choose no more than %(most)s.", most=most)
        case "too_short", {"min_length": 1}:
            return Phrase("Choose at least one.")
        case (("int_type" | "int_from_float" | "int_parsing" | "int_parsing_size"), _):
            return Phrase("This must be a whole number.")
    return error["msg"]
