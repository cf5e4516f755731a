"""A deck's title, description and set names in other languages."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, TypedDict

from decks.cards import MAX_SET_NAME, MAX_SETS, MAX_TRANSLATIONS
from decks.languages import code_problem
from decks.validation import Invalid, text_problem

LONGEST = {"title": 100, "description": 1000}


class Titles(TypedDict, total=False):
    title: str
    description: str
    # By the set's own name.
    sets: dict[str, str]


class _Place(NamedTuple):
    code: str
    field: str
    set: str = ""


def checked_titles(given: object) -> dict[str, Titles]:
    """By language code, without whatever is empty."""
    if not isinstance(given, dict) or len(given) > MAX_TRANSLATIONS:
        raise Invalid({"translations": f"Give at most {MAX_TRANSLATIONS} languages, by code."})
    for code, titles in given.items():
        if problem := code_problem(code):
            raise Invalid({"translations": problem})
        for place, problem in _problems(titles):
            if problem:
                raise Invalid({f"translations.{code}{place}": problem})
    return {code: filled for code, titles in given.items() if (filled := _filled(titles))}


def _problems(titles: object) -> Iterator[tuple[str, str | None]]:
    if not isinstance(titles, dict) or titles.keys() - {*LONGEST, "sets"}:
        yield "", "Give only title, description and sets."
        return
    sets = titles.get("sets", {})
    if not isinstance(sets, dict) or len(sets) > MAX_SETS:
        yield ".sets", f"Give at most {MAX_SETS} names, each under its set's own name."
        return
    for field, longest in LONGEST.items():
        yield f".{field}", _problem(titles.get(field, ""), longest)
    for name, label in sets.items():
        yield ".sets", _problem(name, MAX_SET_NAME)
        yield f".sets.{name}", _problem(label, MAX_SET_NAME)


def _problem(text: object, longest: int) -> str | None:
    return text_problem(text, longest) if isinstance(text, str) else "This must be text."


def _filled(titles: Mapping[str, Any]) -> Any:
    tidy = {k: _filled(v) if isinstance(v, dict) else v.strip() for k, v in titles.items()}
    return {key: value for key, value in tidy.items() if value}


def merged_titles(old: Mapping[str, Titles], new: Mapping[str, Titles]) -> dict[str, Titles]:
    merged = dict(old)
    for code, titles in new.items():
        was = old.get(code, {})
        merged[code] = was | titles | {"sets": was.get("sets", {}) | titles.get("sets", {})}
    return checked_titles(merged)


def with_set_renamed(known: Mapping[str, Titles], old: str, new: str | None) -> dict[str, Titles]:
    """With None, the set's translated names are dropped."""
    renamed = {}
    for code, titles in known.items():
        sets = dict(titles.get("sets", {}))
        if (label := sets.pop(old, "")) and new:
            sets[new] = label
        renamed[code] = titles | {"sets": sets}
    return checked_titles(renamed)


def apart_from(known: Mapping[str, Titles], others: Mapping[str, Titles]) -> dict[str, Titles]:
    """Without those that `others` has too, in whatever words."""
    taken = _by_place(others)
    return _gathered({at: text for at, text in _by_place(known).items() if at not in taken})


def left_behind(
    old: Mapping[str, Titles], new: Mapping[str, Titles], reworded: Collection[str]
) -> dict[str, Titles]:
    """The translations of a `reworded` title or description that did not change with it."""
    same = _by_place(old).items() & _by_place(new).items()
    return _gathered({at: text for at, text in sorted(same) if at.field in reworded})


def of_set(known: Mapping[str, Titles], name: str) -> dict[str, Titles]:
    return _gathered({at: text for at, text in _by_place(known).items() if at.set == name})


def _by_place(known: Mapping[str, Any]) -> dict[_Place, str]:
    places: dict[_Place, str] = {}
    for code, titles in known.items():
        places |= {_Place(code, field): titles[field] for field in LONGEST if field in titles}
        for name, label in titles.get("sets", {}).items():
            places[_Place(code, "sets", name)] = label
    return places


def _gathered(places: Mapping[_Place, str]) -> dict[str, Titles]:
    known: dict[str, Any] = {}
    for at, text in places.items():
        titles = known.setdefault(at.code, {})
        (titles.setdefault("sets", {}) if at.set else titles)[at.set or at.field] = text
    return known
