"""An evening's report. It is built from results and ratings, so it can hold no veto or limit."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from django.conf import settings
from pydantic import BaseModel, Field

from hotseat.events import ratings
from hotseat.events.evening import Evening
from hotseat.events.ratings import RatedCard
from hotseat.events.results import Line
from hotseat.events.standings import FULL_SCORE, Standing


class Attendee(BaseModel):
    name: str
    arrived_at: datetime | None
    games: int


class Attendance(BaseModel):
    count: int = Field(description="With those whose names have been purged")
    guests: list[Attendee]


class PlayerResult(BaseModel):
    name: str
    points: int
    won: bool
    score: float | None = Field(description="Null for a game that ended before anyone scored")


class PlayedGame(BaseModel):
    table: str
    game: str
    results: list[PlayerResult]


class PlayedRound(BaseModel):
    number: int
    title: str
    seating: str
    counts: bool
    started_at: datetime | None
    games: list[PlayedGame]
    resting: list[str]


class EventReport(BaseModel):
    name: str
    starts_at: datetime
    names_kept_until: datetime | None = Field(description="The earliest that a name is purged")
    attendance: Attendance
    rounds: list[PlayedRound]
    free_play: list[PlayedGame]
    standings: list[Standing]
    cards: list[RatedCard]


def names_kept_until(evening: Evening) -> datetime | None:
    if not evening.guests:
        return None
    idle_since = datetime.fromtimestamp(min(g.active_at for g in evening.guests.values()), UTC)
    return idle_since + timedelta(hours=settings.ROOM_RETENTION_HOURS)


def report_of(evening: Evening) -> EventReport:
    event, names = evening.event, _names(evening)
    games = Counter[int]()
    for line in evening.lines:
        games[line.person] += 1 + line.placing.earlier_games
    here = [
        Attendee(name=guest.name, arrived_at=guest.arrived_at, games=games[guest.pk])
        for phone in evening.phones
        for guest in phone
    ]
    rounds = [
        PlayedRound(
            number=round.number,
            title=round.title,
            seating=round.seating,
            counts=round.counts,
            started_at=round.started_at,
            games=_games(evening.lines, round.number, names),
            resting=[
                names[seat.person]
                for seat in evening.seats
                if seat.round_id == round.pk and seat.table_id is None
            ],
        )
        for round in evening.rounds
    ]
    return EventReport(
        name=event.name,
        starts_at=event.starts_at,
        names_kept_until=names_kept_until(evening),
        attendance=Attendance(count=len(here) + event.purged_guests, guests=here),
        rounds=rounds,
        free_play=_games(evening.lines, 0, names),
        standings=[s.model_copy(update={"name": names[pk]}) for pk, s in evening.ranking.items()],
        cards=ratings.of_event(event),
    )


def _names(evening: Evening) -> dict[int, str]:
    names = {line.person: line.placing.name for line in evening.lines if line.placing.name}
    names |= {pk: guest.name for pk, guest in evening.guests.items()}
    everyone = {line.person for line in evening.lines} | {seat.person for seat in evening.seats}
    return {pk: f"Guest {n}" for n, pk in enumerate(sorted(everyone), 1)} | names


def _games(lines: list[Line], number: int, names: dict[int, str]) -> list[PlayedGame]:
    games = defaultdict(list)
    for line in sorted(lines, key=lambda line: (-line.placing.won, -line.placing.points)):
        placing = line.placing
        if placing.round == number:
            score = None if placing.beaten is None else round(FULL_SCORE * placing.beaten, 1)
            games[line.table, line.room, placing.game_number, line.game].append(
                PlayerResult(
                    name=names[line.person], points=placing.points, won=placing.won, score=score
                )
            )
    return [PlayedGame(table=key[0], game=key[3], results=games[key]) for key in sorted(games)]
