"""Immutable state to bytes and back."""

from functools import cache
from typing import Any, TypeVar

import msgspec

from games.rules import Rules, encoded

T = TypeVar("T")


def _encode_rules(value: object) -> object:
    if isinstance(value, Rules):
        return encoded(value)
    raise NotImplementedError(type(value))


def _decode_rules(kind: type[Rules], value: object) -> Rules:
    return kind.model_validate(value)


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_decode_rules)


dump = msgspec.json.Encoder(enc_hook=_encode_rules).encode


def load(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    key: type = kind
    state: T = _decoder(key).decode(data)
    return state
