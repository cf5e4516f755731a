"""An OpenAPI schema as a flat set of the things that a client may rely on."""


def promises(schema):
    found = set()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            found |= set(_names(schema, _parts(operation), f"{method.upper()} {path}"))
    return found


def _parts(operation):
    """The operation as one object, whose properties are its parameters, body and answers."""
    parts = {each["name"]: each["schema"] for each in operation.get("parameters", [])}
    for name, message in {
        "body": operation.get("requestBody", {}),
        **operation["responses"],
    }.items():
        if message:
            kinds = message.get("content", {}).values()
            parts[str(name)] = {"anyOf": [kind.get("schema", {}) for kind in kinds]}
    return {"properties": parts}


def _names(schema, node, place, within=()):
    yield place
    if not isinstance(node, dict):
        return
    if (reference := node.get("$ref")) and reference not in within:
        target = schema["components"]["schemas"][reference.rpartition("/")[2]]
        yield from _names(schema, target, place, (*within, reference))
    for value in node.get("enum", [node["const"]] if "const" in node else []):
        yield f"{place} = {value}"
    for name, child in node.get("properties", {}).items():
        yield from _names(schema, child, f"{place} > {name}", within)
    choices = [child for key in ("anyOf", "oneOf", "allOf") for child in node.get(key, [])]
    for child in (*choices, node.get("items"), node.get("additionalProperties")):
        yield from _names(schema, child, place, within)


def is_part_of(old, new):
    """Later versions may add keys to an answer."""
    if isinstance(old, dict):
        return all(key in new and is_part_of(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_part_of, old, new))
    return old == new
