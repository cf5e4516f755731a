"""Telling guests apart without keeping who they are."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac


def key_of(*parts: object) -> str:
    """A hash under the site's secret, which is not in the database."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()[:32]


class Writer(NamedTuple):
    # Whose list a card is on: a seat's, even after a move to another phone.
    author: str
    # What limits and blocks apply to: the browser, whichever room or seat it writes from.
    guest: str

    @classmethod
    def in_room(cls, code: str, member_id: int, guest: str) -> "Writer":
        return cls(key_of(code, member_id), key_of(guest))

    @classmethod
    def in_public(cls, guest: str, deck_slug: str) -> "Writer":
        return cls(key_of(guest, deck_slug), key_of(guest))


class Table(NamedTuple):
    """What a review must know about the room that a card came from."""

    room: str = ""
    event: str = ""
    cold_only: bool = False
