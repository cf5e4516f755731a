"""A command counts once, however often it is sent. Its receipt is committed with its effect."""

import hashlib

from msgspec.structs import replace

from hotseat.rooms.state import AnyRoom
from hotseat.rooms.transitions.timer import Transition

REMEMBERED = 200
_SIZE = 6


def receipt_for(secret: str) -> bytes:
    """The row holds nothing that `secret` is made of, so it cannot tell whose receipt this is."""
    return hashlib.blake2b(secret.encode(), digest_size=_SIZE).digest()


def once(receipt: bytes, transition: Transition) -> Transition:
    def apply(room: AnyRoom, now: float) -> AnyRoom:
        if receipt in room.applied:
            return room
        after = transition(room, now)
        if after is room:
            return room
        return replace(after, applied=(room.applied + receipt)[-REMEMBERED * _SIZE :])

    return apply
