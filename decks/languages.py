"""The languages that a card can be translated into: those that Django has a name for."""

import re

from django.conf.global_settings import LANGUAGES

NAMES = dict(LANGUAGES) | {"zh": "Chinese"}


def is_language(code: str) -> bool:
    """In lower case, with or without a region: `it`, `pt-br`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:-(?:[a-z]{2}|[a-z]{4}))?", code)
    return bool(match and match[1] in NAMES)


def language_name(code: str) -> str:
    return NAMES.get(code, code)


def code_problem(code: str) -> str | None:
    return (
        None if is_language(code) else f"{code[:20]!r} is not a language code, such as it or pt-br."
    )
