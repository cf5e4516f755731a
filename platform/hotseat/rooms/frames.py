"""The frames that a client may send, and the server's answers."""

from functools import lru_cache
from hashlib import blake2b
from itertools import repeat
from typing import Annotated, Any

import msgspec
from django.utils import translation
from msgspec import Meta, Struct

from games.refusals import Malformed, Refusal, TooLarge
from hotseat.rooms.snapshots import Parts
from hotseat.rooms.transitions.moves import MAX_ID_LENGTH

MAX_FRAME_SIZE = 16_384


class Frame(Struct, tag=str.lower):
    pass


class Hello(Frame):
    token: str | None = None
    seat: int | None = None
    # Asked for, since a client that predates them expects no such frames.
    reactions: bool = False
    updates: bool = False
    # From the last update that held a result, which then need not come again.
    result_tag: str = ""


class Action(Frame):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)]
    action: dict[str, Any]


class Ping(Frame):
    pass


class Switch(Frame):
    seat: int


class Visibility(Frame):
    visible: bool


class React(Frame):
    reaction: str


class _Identified(Struct):
    id: Annotated[str, Meta(max_length=MAX_ID_LENGTH)]


ClientFrame = Hello | Action | Ping | Switch | Visibility | React
_decode = msgspec.json.Decoder(ClientFrame).decode
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


def parse(text: str | None) -> ClientFrame:
    if text is not None and len(text) > MAX_FRAME_SIZE:
        raise TooLarge("too_large", "That is more than %(most)s bytes.", most=MAX_FRAME_SIZE)
    try:
        frame: ClientFrame = _decode(text or "")
    except _UNREADABLE as error:
        raise Malformed("malformed", "That cannot be read: %(why)s", why=str(error)[:200]) from None
    return frame


def id_in(text: str | None) -> str | None:
    """A refused frame's id, if one can be made out, so that its sender stops waiting."""
    try:
        return msgspec.json.decode(text or "", type=_Identified).id
    except _UNREADABLE:
        return None


def answer(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


def snapshot(parts: Parts) -> str:
    return parts.whole('"type":"snapshot",')


def update(parts: Parts, sent: Parts | None, result_tag: str) -> str:
    """Only the parts that the client lacks. A new socket may still have the result."""
    changed = {
        name: part
        for name, part, old in zip(parts._fields, parts, sent or repeat(None), strict=False)
        if part != old
    }
    tag = ""
    if "result" in changed:
        if (new_tag := _tag_of(parts.result)) == result_tag and not sent:
            del changed["result"]
        tag = f'"result_tag":"{new_tag}",'
    fields = ",".join([f'"{name}":{{{part}}}' for name, part in changed.items()])
    return f'{{"type":"update",{tag}"parts":{{{fields}}}}}'


@lru_cache(maxsize=2)
def _tag_of(result: str) -> str:
    return blake2b(result.encode(), digest_size=8).hexdigest()


def error(refusal: Refusal, frame_id: str | None, language: str) -> str:
    with translation.override(language):
        message = refusal.phrase.render(translation.gettext)
    return answer("error", id=frame_id, code=refusal.code, message=message)
