"""Refusals that name the fields at fault, for forms and the API alike."""

import re
from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import models

from games.refusals import Malformed, Refusal

# Databases, spreadsheets or UTF-8 itself cannot hold these.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Invalid(Malformed):
    def __init__(self, problems: Mapping[str, str], where: str = "") -> None:
        self.problems = dict(problems)
        listed = " ".join(f"{where}{field}: {problem}" for field, problem in problems.items())
        super().__init__("invalid", "%(problems)s", problems=listed)


class EditConflict(Refusal):
    def __init__(self, what: object) -> None:
        super().__init__(
            "edit_conflict",
            "Someone else changed “%(what)s” while you were editing, so nothing was saved.",
            what=str(what),
        )


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def text_problem(text: str, longest: int) -> str | None:
    if len(text) > longest:
        return f"This has {len(text)} characters, and {longest} is the most that fits."
    if not is_storable(text):
        return "This contains a control character. Retype it, or paste it as plain text."
    return None


def check_text(field: str, text: str, longest: int) -> None:
    if problem := text_problem(text, longest):
        raise Invalid({field: problem})


def check_model(instance: models.Model) -> None:
    """Validate each field, leaving uniqueness to the caller."""
    for field in instance._meta.fields:
        if field.max_length and isinstance(value := getattr(instance, field.attname), str):
            check_text(field.name, value, field.max_length)
    try:
        instance.clean_fields()
    except ValidationError as error:
        raise Invalid({name: " ".join(why) for name, why in error.message_dict.items()}) from None
