"""The frames that a client may send, and the server's short answers."""

from typing import Annotated, Any

import msgspec
from django.utils import translation
from msgspec import Meta, Struct

from games.refusals import Malformed, Refusal, TooLarge
from hotseat.rooms.transitions.moves import MAX_ID_LENGTH

MAX_FRAME_SIZE = 16_384


class Frame(Struct, tag=str.lower):
    pass


class Hello(Frame):
    token: str | None = None
    seat: int | None = None
    # Asked for, since a client that predates them expects no such frames.
    reactions: bool = False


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


def error(refusal: Refusal, frame_id: str | None, language: str) -> str:
    with translation.override(language):
        message = refusal.phrase.render(translation.gettext)
    return answer("error", id=frame_id, code=refusal.code, message=message)
