"""Translations of the names that an organiser gives to bonuses and rules."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from games.custom_rules import NO_CONTROL_CHARACTERS
from games.refusals import gettext_noop

# A game stores its rules with every move.
MAX_LANGUAGES = 20
MAX_LABELS = 40
MAX_LABEL_LENGTH = 60

Code = Annotated[str, StringConstraints(min_length=2, max_length=12, pattern=NO_CONTROL_CHARACTERS)]
Label = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True,
        min_length=1,
        max_length=MAX_LABEL_LENGTH,
        pattern=NO_CONTROL_CHARACTERS,
    ),
]
# By language code, and then by the original name: one that is changed loses its translations.
LabelTranslations = dict[Code, Annotated[dict[Label, Label], Field(max_length=MAX_LABELS)]]


def translations_field() -> Any:
    return Field(
        default={},
        max_length=MAX_LANGUAGES,
        title=gettext_noop("Translations"),
        description=gettext_noop("The names that you gave, in other languages."),
        json_schema_extra={"format": "translations"},
    )
