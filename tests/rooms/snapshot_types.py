"""Writes the browser's snapshot types from docs/openapi.json. Run it as a script."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
TARGET = ROOT / "platform/hotseat/web/static/web/js/snapshot.d.ts"
HEADER = "// Written from the API's schemas by `python tests/rooms/snapshot_types.py`. Do not edit.\n"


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
    schemas = json.loads((ROOT / "docs/openapi.json").read_text())["components"]["schemas"]
    names = ["Snapshot", "SetupInWords"]
    for name in names:
        used = re.findall(r"#/components/schemas/(\w+)", json.dumps(schemas[name]))
        names += sorted(set(used) - set(names))
    return HEADER + "".join(declaration(name, schemas[name]) for name in names)


if __name__ == "__main__":
    TARGET.write_text(source())
