"""What the rooms' routes answer. `snapshots` writes a snapshot: this describes it."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from games.content import Heat, Sex
from hotseat.rooms.state import Presence, Status


class Ticket(BaseModel):
    code: str
    seat: int | None = Field(description="Null for a watcher")
    token: str | None = Field(description="Null where a cookie was asked for, or on a shared phone")


class Door(BaseModel):
    game: str
    status: Status
    adults_only: bool
    locked: bool
    can_sit: bool
    profile: list[str] = Field(description="What these cards and rules need to know of a player")
    left_as: str | None = Field(description="The name under which this browser gets a seat back")
    can_forget: bool = Field(description="This browser has left, and is not forgotten yet")
    event: str | None = Field(description="Its event's code, for a browser that has left this room")


class OwnSet(BaseModel):
    name: str
    heat: Heat
    cards: int
    total_reward: int


class OwnCardCounts(BaseModel):
    sets: list[OwnSet]
    in_play: int = Field(description="In the chosen sets, or approved by the host")
    unreviewed: int = Field(description="Of those, how many have topics that nobody vouched for")
    left_out: int = Field(description="How many more the house rules keep out of the game")


class RoomSetup(BaseModel):
    rules: dict[str, Any]
    preset: str | None
    table_rules: str
    sets: list[list[str]]
    teams: list[list[int]] | None
    order: list[int]
    starter: int | None
    max_seats: int
    max_heat: Heat
    own_cards: OwnCardCounts | None = Field(description="Null where a table can have none")
    played_sets: list[str] = Field(description="Those that this party has played, the latest last")


class CardLanguage(BaseModel):
    code: str
    name: str = Field(description="In that language")
    complete: bool = Field(description="Whether every chosen card has it")


class SetupInWords(RoomSetup):
    in_words: list[str]
    profile: list[str] = Field(description="What these cards and rules need to know of a player")
    deck_titles: dict[str, str] = Field(description="By slug, for the public decks in `sets`")
    set_titles: dict[str, str] = Field({}, description="Public sets' names, where translated")
    languages: list[CardLanguage] = []


class SeatInRoom(BaseModel):
    seat: int
    name: str
    bot: bool
    character: str | None = Field(description="A bot's, from the game's `characters`")
    presence: Presence
    carrier: int | None = Field(description="The seat whose phone this one shares")
    has_prize: bool


class Watcher(BaseModel):
    id: int
    name: str
    screen: bool
    hide_text: bool
    next_game: bool


class Countdown(BaseModel):
    kind: str
    ends_at: float = Field(description="In the server's Unix time")
    seconds: float


class OpenClaim(BaseModel):
    id: int
    seat: int


class WatcherClaim(BaseModel):
    id: int
    watcher: int


class RoomAnnouncement(BaseModel):
    n: int
    text: str


class RoundAtTable(BaseModel):
    number: int
    ends_at: float | None = Field(description="In the server's Unix time")


class SeatPoints(BaseModel):
    seat: int
    points: int


class Result(BaseModel, extra="allow"):
    reason: str
    winners: list[int]
    scores: list[SeatPoints]


class SeriesStanding(SeatPoints):
    wins: int


class PartySeries(BaseModel):
    games: int
    standings: list[SeriesStanding]
    first_to: int | None
    winners: list[int] = Field(description="Empty until somebody has `first_to` wins")


class Own(BaseModel):
    id: int
    carries: list[int] = Field(description="The seats on this phone, its owner's first")
    carried: list[int] = Field(description="The seats that have left it, and are not forgotten")


class Snapshot(BaseModel):
    code: str
    game: str
    version: int
    status: Status
    game_number: int = Field(description="0 before the first start, and one more at each")
    you: int | None
    host: int | None
    can_host: bool
    can_direct: bool = Field(description="May change the set-up, correct scores and end a game")
    me: Own
    seats: list[SeatInRoom]
    watchers: list[Watcher]
    view: dict[str, Any]
    actions: list[dict[str, Any]]
    awaited: list[int]
    clock: Countdown | None
    paused_at: float | None
    locked: bool
    claims: list[OpenClaim]
    watcher_claims: list[WatcherClaim]
    announcement: RoomAnnouncement | None
    event: str | None
    round: RoundAtTable | None = Field(description="The event's round that is still to finish here")
    corrections: list[SeatPoints]
    reviews_version: int = Field(description="Rises when the cards that wait for the host change")
    setup: RoomSetup | None = Field(description="In the lobby only")
    result: Result | None
    series: PartySeries
    forgotten_seats: list[int] = Field(description="Erase whatever you keep of these players")
    shown_plays: list[int] = Field(description="The people who show their plays in the story")


class Details(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    name: str
    sex: Sex
    prize: str


class Barred(BaseModel):
    id: int
    name: str


class Bans(BaseModel):
    items: list[Barred]
    count: int


class Link(BaseModel):
    url: str


class ScreenTicket(Link):
    token: str = Field(description="For a TV that is a script. The page makes it from the link.")


class ScreenLink(ScreenTicket):
    id: int
