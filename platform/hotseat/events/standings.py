"""Ranking an event's guests: by wins in free play, and by place at the table in a tournament."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

from msgspec.structs import replace
from pydantic import BaseModel, Field

from hotseat.events.models import Round, Seat
from hotseat.events.results import Line
from hotseat.rooms.service import Placing

# For beating a whole table. Every table pays half of this on average, whatever its size.
FULL_SCORE = 100
REST_SCORE = FULL_SCORE / 2
K = TypeVar("K")


class Standing(BaseModel):
    place: int
    name: str
    wins: int
    games: int
    points: int
    score: float | None = Field(None, description="In a tournament: up to 100 for each round")
    opponents: float | None = Field(None, description="The mean `score` of those they sat with")
    finalist: bool = False


def standings(placings: Iterable[Placing]) -> list[Standing]:
    return list(_by_wins(placings).values())


def rank(
    lines: Sequence[Line], rounds: Sequence[Round], seats: Iterable[Seat]
) -> dict[int, Standing]:
    """By person, the best first. Once a round has counted, free play no longer does."""
    counted = {round.number: round for round in rounds if round.counts}
    firsts: dict[tuple[int, int], Line] = {}
    for line in lines:
        if line.placing.round in counted and line.placing.beaten is not None:
            firsts.setdefault((line.placing.round, line.person), line)
    if firsts:
        return _tournament(firsts, counted, seats)
    free = (line for line in lines if line.placing.round in (0, *counted))
    return {int(person): each for person, each in _by_wins(map(_of_person, free)).items()}


def _of_person(line: Line) -> Placing:
    return replace(line.placing, guest=str(line.person))


def _by_wins(placings: Iterable[Placing]) -> dict[str, Standing]:
    """Wins come first, since a point is not worth the same in every game."""
    totals = _totals(placings)
    return _in_order(totals, {key: (each.wins, each.points) for key, each in totals.items()})


def _totals(placings: Iterable[Placing]) -> dict[str, Standing]:
    by_guest: dict[str, Standing] = {}
    for placing in placings:
        if placing.guest not in by_guest:
            blank = Standing(place=0, name=placing.name, wins=0, games=0, points=0)
            by_guest[placing.guest] = blank
        standing = by_guest[placing.guest]
        standing.games += 1 + placing.earlier_games
        standing.wins += placing.won + placing.earlier_wins
        standing.points += placing.points
    return by_guest


def _tournament(
    lines: Mapping[tuple[int, int], Line], rounds: Mapping[int, Round], seats: Iterable[Seat]
) -> dict[int, Standing]:
    totals = {int(key): each for key, each in _totals(map(_of_person, lines.values())).items()}
    played = {number for number, _ in lines}
    finals = {number for number in played if rounds[number].seating == "final"}
    scores: dict[int, float] = defaultdict(float)
    tables: dict[tuple[str, int], set[int]] = defaultdict(set)
    in_final: dict[int, float] = {}
    for (number, person), line in lines.items():
        beaten = line.placing.beaten or 0
        if number not in finals:
            scores[person] += FULL_SCORE * beaten
            tables[line.room, line.placing.game_number].add(person)
        elif number == max(played):
            in_final[person] = beaten
    scored = {rounds[number].pk: number for number in played - finals}
    for seat in seats:
        rested = seat.table_id is None and seat.round_id in scored
        if rested and (scored[seat.round_id], seat.person) not in lines:
            scores[seat.person] += REST_SCORE
    met: dict[int, list[float]] = defaultdict(list)
    for table in tables.values():
        for person in table:
            met[person] += [scores[other] for other in table - {person}]
    for person, standing in totals.items():
        standing.score = round(scores[person], 1)
        standing.opponents = round(fmean(met[person] or [0]), 1)
        standing.finalist = person in in_final
    merits = {
        person: (in_final.get(person, -1), each.score or 0, each.wins, each.opponents or 0)
        for person, each in totals.items()
    }
    return _in_order(totals, merits)


def _in_order(
    totals: Mapping[K, Standing], merits: Mapping[K, tuple[float, ...]]
) -> dict[K, Standing]:
    """Those of equal merit share a place."""
    by_name = sorted(totals, key=lambda key: totals[key].name)
    ranked = sorted(by_name, key=merits.__getitem__, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    for place, key in enumerate(ranked, 1):
        totals[key].place = places.setdefault(merits[key], place)
    return {key: totals[key] for key in ranked}
