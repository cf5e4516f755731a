"""Runs an engine that uses, for purposes of its own, names which `Engine` has gained since 0.1.0.

The platform gets a stand-in that has the defaults under those names, and passes the rest on. The
engine itself is left alone, so its methods still find what its author put there.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from games.custom_rules import Fact
from games.engine import AnyEngine, Engine
from games.features import Character, Features, Guide
from games.rules import Preset

# Whether an engine's value is what the platform expects under that name.
Check = Callable[[AnyEngine, str], bool]


def _is_worked_out(engine: AnyEngine, name: str) -> bool:
    ours = vars(Features)[name]
    return getattr(type(engine), name) is ours and getattr(engine, name) is ours.func(engine)


def _is_profile(engine: AnyEngine, name: str) -> bool:
    fields = getattr(engine, name)
    return isinstance(fields, tuple | list) and set(fields) <= {"sex", "prize"}


def _mapping_of(kind: type) -> Check:
    def check(engine: AnyEngine, name: str) -> bool:
        value = getattr(engine, name)
        return isinstance(value, Mapping) and all(isinstance(each, kind) for each in value.values())

    return check


def _takes_our_arguments(engine: AnyEngine, name: str) -> bool:
    _, *arguments = inspect.signature(getattr(Engine, name)).parameters
    inspect.signature(getattr(engine, name)).bind(*arguments)
    return True


def _gives_a_guide(engine: AnyEngine, name: str) -> bool:
    return isinstance(engine.guide(), Guide | None)


# Every name that `Engine` gains belongs here.
LATER_NAMES: dict[str, Check] = {
    **dict.fromkeys(("cards", "limits", "teams"), _is_worked_out),
    "profile": _is_profile,
    "presets": _mapping_of(Preset),
    "situation": _mapping_of(Fact),
    "characters": _mapping_of(Character),
    "reactions": _mapping_of(str),
    "guide": _gives_a_guide,
    **dict.fromkeys(
        (
            *("bot", "bot_view", "has_scored", "story", "try_out", "rule_warnings", "profile_for"),
            *("deals", "deal_last", "open_hot_piles", "without_warm_up", "set_absent"),
        ),
        _takes_our_arguments,
    ),
}


def own_names(engine: AnyEngine) -> list[str]:
    """The later names under which this engine keeps something else."""

    def fits(name: str) -> bool:
        try:
            return LATER_NAMES[name](engine, name)
        except Exception:
            # Whatever it is, the platform could not use it either.
            return False

    return [name for name in LATER_NAMES if not fits(name)]


def adapted(engine: AnyEngine) -> AnyEngine:
    """The engine itself, unless it needs a stand-in."""
    if not (own := own_names(engine)):
        return engine
    kind = type(engine)
    # A variant of a shipped game falls back on that game's presets, bots and so on.
    base = next(
        each
        for each in kind.__mro__[1:]
        if issubclass(each, Engine) and each.__module__.startswith("games.")
    )

    def is_passed_on(name: str) -> bool:
        # An inherited default runs on the stand-in, where it meets none of the engine's own names.
        default = inspect.getattr_static(base if name in LATER_NAMES else Engine, name, None)
        is_feature = LATER_NAMES.get(name) is _is_worked_out
        return not (name in own or is_feature or inspect.getattr_static(engine, name) is default)

    names = (name for name in (*dir(Engine), *Engine.__annotations__) if not name.startswith("_"))
    members: dict[str, Any] = {
        **{name: staticmethod(getattr(engine, name)) for name in names if is_passed_on(name)},
        # A game's static files and templates are found beside this module.
        "__module__": kind.__module__,
        "__getattr__": staticmethod(lambda name: getattr(engine, name)),
    }
    stand_in: AnyEngine = type(kind.__name__, (base,), members)()
    return stand_in
