"""Plays a game from its seed and its moves, and stores nothing."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from games import content
from games.content import Card, CardSet, Heat, Limits, Partner, Pick, Sex
from games.engine import AnyEngine, Json, Player, Setup
from games.refusals import Refusal

MAX_STEPS = 2000
MAX_PLAYERS = 16
MAX_SETS = 8
MAX_CARDS_IN_A_SET = 100

SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS, strict=True)]
Seats = Annotated[tuple[SeatNumber, ...], Field(max_length=MAX_PLAYERS)]
Points = Annotated[int, Field(ge=0, le=content.MAX_POINTS)]
Text = Annotated[str, Field(max_length=content.MAX_TEXT_LENGTH)]
Topics = Annotated[tuple[Annotated[str, Field(max_length=50)], ...], Field(max_length=20)]
Clothes = Annotated[int, Field(ge=0, le=content.MAX_CLOTHES)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ReplayTranslation(Strict):
    text: Text
    penalty_text: Text = ""


class ReplayCard(Strict):
    text: Text
    penalty_text: Text = ""
    heat: Heat = "cold"
    reward: Points | None = None
    refusal: Points | None = None
    penalty: Points | None = None
    partner: Partner = "none"
    pick: Pick = "choice"
    clothes: Clothes = 0
    topics: Topics = ()
    seconds: Annotated[int, Field(ge=1, le=content.MAX_SECONDS)] | None = None
    translations: dict[Annotated[str, Field(max_length=12)], ReplayTranslation] = Field(
        {}, max_length=50
    )

    def as_card(self, card_id: str) -> Card:
        """Points that are left out follow the standard formulas."""
        fields = self.model_dump(exclude_none=True)
        reward = fields.setdefault("reward", content.DEFAULT_REWARD[self.heat])
        refusal = fields.setdefault("refusal", content.standard_refusal(self.heat, reward))
        fields.setdefault("penalty", content.standard_penalty(refusal))
        return Card(id=card_id, reviewed=True, **fields)


class ReplaySet(Strict):
    name: Text = "set"
    cards: list[ReplayCard] = Field(max_length=MAX_CARDS_IN_A_SET)

    def as_set(self) -> CardSet:
        cards = (card.as_card(f"{self.name}/{n}") for n, card in enumerate(self.cards))
        return CardSet(self.name, tuple(cards))


class ReplayLimits(Strict):
    max_heat: Heat = "hot"
    max_clothes: Clothes = content.MAX_CLOTHES
    avoid_topics: Topics = ()
    avoid_seats: Seats = ()


class ReplayPlayer(Strict):
    name: Text = Field("", description="Ignored: games know players by their seats.")
    sex: Sex = "unspecified"
    prize: Text = ""
    limits: ReplayLimits = ReplayLimits()

    def as_player(self, seat: int) -> Player:
        return Player(seat, self.sex, self.prize, Limits(**self.limits.model_dump()))


class ReplayMove(Strict):
    seat: SeatNumber
    action: dict[str, Any]


class ReplayTimeout(Strict):
    timeout: bool = Field(description="True lets the running clock run out.")


class ReplayRequest(Strict):
    players: (
        Annotated[int, Field(ge=0, le=MAX_PLAYERS, strict=True)]
        | Annotated[list[ReplayPlayer], Field(max_length=MAX_PLAYERS)]
    ) = Field(description="How many play, or one entry for each seat.")
    rules: dict[str, Any] = {}
    seed: int = Field(0, ge=0, lt=2**63)
    starter: SeatNumber | None = None
    teams: Annotated[tuple[Seats, ...], Field(max_length=2)] | None = None
    sets: list[Annotated[list[ReplaySet], Field(max_length=MAX_SETS)]] = Field(
        [], max_length=2, description="For a game with decks: one list for each team, or for all."
    )
    actions: list[ReplayMove | ReplayTimeout] = Field([], max_length=MAX_STEPS)

    def as_setup(self, engine: AnyEngine) -> Setup[Any]:
        players = [ReplayPlayer()] * self.players if isinstance(self.players, int) else self.players
        return Setup(
            players=tuple(player.as_player(seat) for seat, player in enumerate(players)),
            rules=engine.rules_model.parse(self.rules),
            content=tuple(tuple(each.as_set() for each in sets) for sets in self.sets),
            starter=self.starter,
            teams=self.teams,
        )


def replay(engine: AnyEngine, request: ReplayRequest) -> Json:
    setup, now = request.as_setup(engine), 0.0
    state = engine.start(setup, request.seed, now)
    for index, step in enumerate(request.actions):
        if isinstance(step, ReplayMove):
            state = _apply(engine, state, step, index, now)
        elif step.timeout and (deadline := engine.deadline(state)) is not None:
            now = max(now, deadline)
            state = engine.expire(state, now)
    seats = [
        {"seat": seat, "view": engine.view(state, seat), "actions": engine.offers(state, seat)}
        for seat in range(len(setup.players))
    ]
    return {"seats": seats, "awaited": engine.awaited(state), "result": engine.result(state)}


def _apply(engine: AnyEngine, state: Any, move: ReplayMove, index: int, now: float) -> Any:
    try:
        return engine.apply(state, move.seat, move.action, now)
    except Refusal as refusal:
        raise type(refusal)(
            refusal.code, "%(field)s: %(reason)s", field=f"actions.{index}", reason=refusal.phrase
        ) from None
