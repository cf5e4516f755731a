"""Writes the browser's snapshot types from the API's schemas. Run it as a script."""

import json
import os
from pathlib import Path

import django
from pydantic.json_schema import models_json_schema

ROOT = Path(__file__).parents[2]
TARGET = ROOT / "platform/hotseat/web/static/web/js/snapshot.d.ts"
HEADER = "// Written by `python tests/rooms/snapshot_types.py`. Do not edit.\n"


def type_of(schema):
    match schema:
        case {"$ref": path}:
            return path.rpartition("/")[2]
        case {"anyOf": options}:
            return " | ".join(map(type_of, options))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"type": "array", "items": items}:
            return f"({inner})[]" if "|" in (inner := type_of(items)) else f"{inner}[]"
        case {"type": "object", "additionalProperties": dict(values)}:
            return f"Record<string, {type_of(values)}>"
        case {"type": "object"}:
            return "Record<string, unknown>"
    return schema["type"].replace("integer", "number")


def declaration(name, schema):
    if "properties" not in schema:
        return f"export type {name} = {type_of(schema)};\n"
    fields = "".join(f"  {key}: {type_of(each)};\n" for key, each in schema["properties"].items())
    return f"export interface {name} {{\n{fields}}}\n"


def source():
    # Only now, since the API's modules need Django's settings.
    from hotseat.rooms.api.responses import SetupInWords, Snapshot

    _, schema = models_json_schema([(Snapshot, "serialization"), (SetupInWords, "serialization")])
    return HEADER + "".join(declaration(*each) for each in schema["$defs"].items())


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hotseat.settings")
    django.setup()
    TARGET.write_text(source())
