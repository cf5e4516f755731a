"""The shapes of Spicy's actions."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from games.engine import Json
from games.refusals import Malformed
from games.spicy.cards import CARDS, NUMBER_OF


class Action(Struct, frozen=True, kw_only=True, tag=str.lower):
    at: int


class Laying(Action, frozen=True, kw_only=True):
    card: str
    extras: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    announce: bool = False

    def __post_init__(self) -> None:
        if not all(card in CARDS for card in self.cards):
            raise Malformed("malformed", "There is no such card.")

    @property
    def cards(self) -> tuple[str, ...]:
        return (*self.extras, self.card)


class Play(Laying, frozen=True, kw_only=True):
    claim: str

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.claim not in NUMBER_OF:
            raise Malformed("malformed", "A claim is a spice and a number, such as chili-4.")


class Copy(Laying, frozen=True):
    pass


class Pass(Action, frozen=True):
    pass


class Allow(Action, frozen=True):
    pass


class Challenge(Action, frozen=True, kw_only=True):
    trait: str

    def __post_init__(self) -> None:
        if self.trait not in ("number", "spice", "both"):
            raise Malformed("malformed", "A challenge names the number or the spice.")


AnyAction = Play | Copy | Pass | Allow | Challenge
_BY_TYPE: dict[str, type[AnyAction]] = {
    kind.__name__.lower(): kind for kind in (Play, Copy, Pass, Allow, Challenge)
}


def parse(action: Json) -> AnyAction:
    try:
        return msgspec.convert(action, _BY_TYPE[action["type"]])
    except (KeyError, TypeError, UnicodeError):
        raise Malformed("malformed", "There is no such move in this game.") from None
    except msgspec.ValidationError as error:
        raise Malformed(
            "malformed", "That move is not well formed: %(detail)s", detail=str(error)
        ) from None
