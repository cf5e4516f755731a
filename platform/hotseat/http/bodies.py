"""Reading a request's JSON within limits."""

from typing import Any

import msgspec
from django.http import HttpRequest
from ninja.parser import Parser

from games.refusals import Malformed, TooLarge

MAX_NESTING = 32


def limit_body(request: HttpRequest, most: int) -> None:
    declared = request.META.get("CONTENT_LENGTH", "")
    size = int(declared) if declared.isdecimal() else len(request.body)
    if size > most:
        raise TooLarge("too_large", "That is more than %(most)s bytes.", most=most)


class StrictParser(Parser):
    """Unlike `json`, msgspec refuses NaN and lone surrogates, which no database would take."""

    def parse_body(self, request: HttpRequest) -> Any:
        try:
            data = msgspec.json.decode(request.body)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Malformed("malformed", "That cannot be read: %(why)s", why=error) from None
        except RecursionError:
            raise _too_deep() from None
        _check_nesting(data)
        return data


def _check_nesting(data: object) -> None:
    level = [data]
    for _ in range(MAX_NESTING + 1):
        groups = [item for item in level if isinstance(item, dict | list)]
        if not groups:
            return
        level = [item for g in groups for item in (g.values() if isinstance(g, dict) else g)]
    raise _too_deep()


def _too_deep() -> Malformed:
    return Malformed("too_deep", "JSON may nest %(most)s levels deep.", most=MAX_NESTING)
