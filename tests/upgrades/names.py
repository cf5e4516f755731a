"""The Python names that programs may rely on, and whether a later version still offers them."""

import ast
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module
from inspect import Parameter
from typing import TypeVar

PACKAGES = ("games", "decks", "hotseat")
OFFERED_MODULES = re.compile(
    r"""games\.\w+(\.engine|\.rules)?
    | (\w+\.)+models(\.\w+)?
    | decks(\.files|\.moderation)?\.services(\.\w+)?
    | decks\.files\.reading
    | hotseat\.(asgi|cli|settings)""",
    re.VERBOSE,
)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def offered_names():
    """For each module, its names. A callable's is followed by its parameters."""
    paths = [(import_module(package).__path__, f"{package}.") for package in PACKAGES]
    modules = sorted(found.name for path in paths for found in pkgutil.walk_packages(*path))
    return {
        name: list(_entries(import_module(name)))
        for name in modules
        if OFFERED_MODULES.fullmatch(name)
    }


def _entries(module):
    for name in sorted(_defined_in(module)):
        value = getattr(module, name)
        if name.startswith("_") or name == "logger" or isinstance(value, TypeVar):
            continue
        yield name + _parameters(value)
        if inspect.isclass(value):
            ours = [base for base in value.__mro__ if base.__module__.split(".")[0] in PACKAGES]
            for member in sorted(_members(ours)):
                yield f"{name}.{member}{_parameters(getattr(value, member, None))}"


def _defined_in(module):
    names = set(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(node.name)
            case ast.Assign() | ast.AnnAssign():
                targets = (each for each in ast.walk(node) if isinstance(each, ast.Name))
                names |= {each.id for each in targets if isinstance(each.ctx, ast.Store)}
    return names & vars(module).keys()


def _members(classes):
    names = {name for each in classes for name in (*vars(each), *inspect.get_annotations(each))}
    return {name for name in names if not name.startswith("_")}


def _parameters(value):
    is_made = inspect.isclass(value) and not issubclass(value, Enum)
    is_ours = str(getattr(value, "__module__", "")).split(".")[0] in PACKAGES
    if not (is_ours and (is_made or inspect.isroutine(value))):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return ""
    bare = [Parameter(p.name, p.kind, default=p.empty if _needed(p) else ...) for p in parameters]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _needed(parameter):
    return parameter.default is Parameter.empty


def why_broken(module, entry):
    """None if `entry` is still there, and takes every call that it took."""
    path, bracket, parameters = entry.partition("(")
    name, _, member = path.partition(".")
    try:
        value = getattr(module, name)
        if member and (bracket or member not in _members(getattr(value, "__mro__", ()))):
            value = getattr(value, member)
        if bracket:
            _take_calls(inspect.signature(eval(f"lambda {parameters[:-1]}: None")), value)
    except (AttributeError, TypeError) as error:
        return f"{entry}: {error}"
    return None


def _take_calls(released, function):
    now = inspect.signature(function)
    old = [p for p in released.parameters.values() if p.kind not in VARIADIC]
    kinds = {p.kind for p in now.parameters.values()}
    if any(p.kind in VARIADIC and p.kind not in kinds for p in released.parameters.values()):
        raise TypeError("it takes no further arguments")
    by_name = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
    for given in (old, [p for p in old if _needed(p)]):
        for named in (by_name, by_name[1:]):
            call = now.bind(
                *(p.name for p in given if p.kind not in named),
                **{p.name: p.name for p in given if p.kind in named},
            )
            for name, sent in call.arguments.items():
                if now.parameters[name].kind is Parameter.POSITIONAL_OR_KEYWORD and sent != name:
                    raise TypeError(f"{sent} now arrives as {name}")
