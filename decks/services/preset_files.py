"""A preset as a file. It is also a valid body for creating one through the API."""

import json
import re
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from decks import access
from decks.access import Actor
from decks.models import Preset
from decks.services import presets
from decks.validation import Invalid
from games.refusals import Refusal

MAX_BYTES = 200_000


class PresetFile(BaseModel):
    # What the API answers about a preset can be imported too, so other keys are ignored.
    model_config = ConfigDict(extra="ignore")

    game: str
    name: str
    rules: dict[str, Any]
    table_rules: str = ""


def write(preset: Preset) -> bytes:
    fields = {name: getattr(preset, name) for name in PresetFile.model_fields}
    return f"{json.dumps(fields, ensure_ascii=False, indent=2)}\n".encode()


def import_preset(*, user: Actor, data: bytes) -> Preset:
    """The same file again gives the preset that it made before, and no twin."""
    access.require_organiser(user)
    read = _read(data)
    own = Preset.objects.filter(owner=access.account_of(user))
    if twin := next((each for each in own if _read(write(each)) == read), None):
        return twin
    try:
        return presets.create_preset(user=user, **read.model_dump())
    except Refusal as refusal:
        # People count rows from 1.
        why = re.sub(r"^rules\.custom_rules\.(\d+)\S*", _rule_number, str(refusal))
        raise Invalid({"file": why}) from None


def _rule_number(path: re.Match[str]) -> str:
    return f"Rule {int(path[1]) + 1}:"


def _read(data: bytes) -> PresetFile:
    if len(data) > MAX_BYTES:
        raise Invalid({"file": "That file is too large to be house rules."})
    try:
        return PresetFile.model_validate_json(data.decode("utf-8-sig"))
    except (ValidationError, UnicodeError):
        raise Invalid({"file": "That is not a file of house rules."}) from None
