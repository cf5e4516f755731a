"""The bodies that the rooms' routes take."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from games.content import MAX_POINTS, Sex
from games.refusals import Malformed
from hotseat.rooms.names import MAX_NAME_LENGTH, MAX_PRIZE_LENGTH, tidy
from hotseat.rooms.transitions.moves import MAX_ID_LENGTH

# Looser than a name's own bound, to leave room for what tidying drops.
MAX_TYPED_NAME = 4 * MAX_NAME_LENGTH


def _check_length(name: object) -> object:
    if isinstance(name, str) and len(name) > MAX_TYPED_NAME:
        raise Malformed("malformed", "A name needs 1 to %(most)s characters.", most=MAX_NAME_LENGTH)
    return name


Seat = Annotated[int, Field(ge=0, le=1_000_000)]
Seats = Annotated[list[Seat], Field(max_length=64)]
Teams = Annotated[list[Seats], Field(max_length=8)]
Name = Annotated[str, Field(max_length=MAX_TYPED_NAME), BeforeValidator(_check_length)]
Prize = Annotated[str, Field(max_length=MAX_PRIZE_LENGTH), AfterValidator(tidy)]
Word = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00]*$")]
Sets = Annotated[
    list[Annotated[list[Word], Field(min_length=1, max_length=12)]],
    Field(min_length=1, max_length=2, description="One list of `deck/set` for each team"),
]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)

    def given(self) -> dict[str, Any]:
        """The fields that were sent, with lists made immutable."""
        return {name: _frozen(getattr(self, name)) for name in self.model_fields_set}


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class Change(Body):
    """A mistyped field must not pass for a change that was made."""

    model_config = ConfigDict(extra="forbid")


class Device(Body):
    adult: bool = False
    cookie: bool = Field(False, description="Set the seat's cookie instead of answering its token")


class Named(Device):
    name: Name


class Person(Named):
    sex: Sex | None = None
    prize: Prize | None = None


class NewRoom(Person):
    game: Word
    rules: dict[str, Any] | None = None
    preset: Word | None = None
    sets: Sets | None = None
    bots: list[Word] = Field([], max_length=8)


class NewSeat(Person):
    watch: bool = False
    next_game: bool = Field(False, description="A watcher who wants a seat in the next game")


class Return(Device):
    secret: Word


class Start(Body):
    starter: Seat | None = None
    teams: Teams | None = None


class SetupChange(Change, Start):
    rules: dict[str, Any] | None = None
    preset: Word | None = None
    sets: Sets | None = None
    order: Seats = []


class Move(Body):
    id: str = Field(min_length=1, max_length=MAX_ID_LENGTH)
    action: dict[str, Any]


class DetailsChange(Change):
    name: Name = ""
    next_game: bool = Field(False, description="For a watcher: whether to get the next free seat")
    sex: Sex = "unspecified"
    prize: Prize = ""


class NewBot(Body):
    strength: Word
    character: Word | None = None


class OneSeat(Body):
    seat: Seat


class Correction(OneSeat):
    points: int = Field(ge=-MAX_POINTS, le=MAX_POINTS)


class Lock(Body):
    locked: bool


class ClaimAnswer(Body):
    approve: bool


class ScreenChoice(Body):
    hide_text: bool = False
