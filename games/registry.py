"""The games that this server plays: the shipped two, then those of installed packages."""

import inspect
import re
from collections.abc import MutableMapping
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from games.compatibility import adapted, own_names
from games.engine import AnyEngine, Engine
from games.refusals import NotFound
from games.spicify.engine import SpicifyEngine
from games.spicy.engine import SpicyEngine


class _Engines(dict[str, AnyEngine]):
    """Adapts each engine as it arrives, since a program may also add one by hand."""

    def __setitem__(self, game: str, engine: AnyEngine) -> None:
        if names := own_names(engine):
            OWN_NAMES[game] = names
        super().__setitem__(game, adapted(engine))

    # The dict's own versions pass `__setitem__` by.
    update = MutableMapping.update
    setdefault = MutableMapping.setdefault


ENGINES: dict[str, AnyEngine] = _Engines(
    {engine.id: engine for engine in (SpicyEngine(), SpicifyEngine())}
)
# By game, the names that are the engine's own affair. A system check lists these.
OWN_NAMES: dict[str, list[str]] = {}
# Why each faulty plug-in was left out. A system check reports these.
PROBLEMS: list[str] = []


def engine_for(game: str) -> AnyEngine:
    if game not in ENGINES:
        raise NotFound("unknown_game", "There is no such game.")
    return ENGINES[game]


def folders(name: str) -> list[Path]:
    """The folders of that name, such as `static`, that lie beside an engine's module."""
    beside = (Path(inspect.getfile(type(engine))).with_name(name) for engine in ENGINES.values())
    return [folder for folder in dict.fromkeys(beside) if folder.is_dir()]


def _load(point: EntryPoint) -> AnyEngine:
    engine = point.load()()
    if not isinstance(engine, Engine):
        raise TypeError("it is no subclass of games.engine.Engine")
    if missing := [name for name in Engine.__annotations__ if not hasattr(engine, name)]:
        raise TypeError(f"it has no {', '.join(missing)}")
    if not re.fullmatch(r"[a-z0-9_-]{1,32}", engine.id):
        raise ValueError("its id must be 1 to 32 small letters, digits, hyphens or underscores")
    if engine.id in ENGINES:
        raise ValueError(f"another game has the id {engine.id!r}")
    # The catalogue lists every game's schema, so one that cannot be made would break it for all.
    engine.rules_model.parse({}).model_json_schema()
    return engine


for _point in sorted(entry_points(group="hotseat.games"), key=lambda p: (p.name, p.value)):
    try:
        _engine = _load(_point)
        ENGINES[_engine.id] = _engine
    except Exception as error:
        PROBLEMS.append(f"The game {_point.value} was left out. {type(error).__name__}: {error}")
