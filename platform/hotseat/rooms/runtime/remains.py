"""What can still be told from a damaged row: whether somebody had a place in that room."""

import re

from hotseat.rooms.runtime import rows

# As a member or a ban, and a leaver, are stored. A claim, which any stranger can make, is neither.
_PLACES = (
    re.compile(
        rb'"name":"(?:[^"\\]|\\.)*"(?:,"seat":\d+)?'
        rb'(?:,"token":"(?P<token>\w+))?"?(?:,"guest":"(?P<guest>\w+))?'
    ),
    re.compile(rb'"guest":"(?P<guest>\w+)","token":"(?P<token>\w+)'),
)


def guests_with(code: str, token: str, browser: str) -> set[str]:
    """Those whose place has one of these digests. A guest whose own digest is lost is empty."""
    stored = rows.raw(code)
    return {
        (place["guest"] or b"").decode()
        for pattern in _PLACES
        for place in pattern.finditer(stored)
        if place["token"] == token.encode() or place["guest"] == browser.encode()
    }
