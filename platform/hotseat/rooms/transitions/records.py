"""What a room keeps of its finished games. A long record is added up, and never cut short."""

from collections.abc import Iterable, Set
from typing import Any, cast

from msgspec.structs import replace

from games.engine import Result
from hotseat.rooms.state import AnyRoom, Placing

MAX_PLACINGS = 500
EARLY_ENDS = ("ended_by_host", "too_few_players")


def counts(room: AnyRoom, result: Result) -> bool:
    """A game that was ended or abandoned before anyone scored is nobody's win."""
    return result["reason"] not in EARLY_ENDS or room.engine.has_scored(room.play)


def placings_of(room: AnyRoom, number: int, result: Result) -> list[Placing]:
    points = {score["seat"]: score["points"] for score in result["scores"]}
    beaten = _beaten(result, points) if counts(room, result) else {}
    return [
        Placing(
            number,
            m.guest,
            m.name,
            points[m.seat],
            won=bool(beaten) and m.seat in result["winners"],
            beaten=beaten.get(m.seat),
            round=room.round.number if room.round else 0,
        )
        for m in room.members
        if m.is_person and m.seat is not None and m.seat in points
    ]


def _beaten(result: Result, points: dict[int, int]) -> dict[int, float]:
    """Winners come first, since a game can be won outright with fewer points."""
    sides = cast(Any, result).get("teams") or [[seat] for seat in points]
    merit = {seat: (seat in result["winners"], points[seat]) for seat in points}
    merits = [max(merit[s] for s in side if s in merit) for side in sides if merit.keys() & side]
    if len(merits) < 2:
        return dict.fromkeys(points, 0.5)
    return {
        seat: (sum(own > other for other in merits) + (merits.count(own) - 1) / 2)
        / (len(merits) - 1)
        for seat, own in merit.items()
    }


def condense(room: AnyRoom) -> AnyRoom:
    if len(room.placings) > MAX_PLACINGS:
        in_rounds = [placing for placing in room.placings if placing.round]
        free = _one_each(placing for placing in room.placings if not placing.round)
        room = replace(room, placings=(*in_rounds, *free))
    return room


def with_name(room: AnyRoom, guest: str, name: str) -> AnyRoom:
    placings = tuple(replace(p, name=name) if p.guest == guest else p for p in room.placings)
    return room if placings == room.placings else replace(room, placings=placings)


def without(room: AnyRoom, guests: Set[str]) -> AnyRoom:
    placings = tuple(placing for placing in room.placings if placing.guest not in guests)
    return room if placings == room.placings else replace(room, placings=placings)


def _one_each(placings: Iterable[Placing]) -> tuple[Placing, ...]:
    latest: dict[str, Placing] = {}
    for placing in placings:
        earlier = latest.get(placing.guest)
        latest[placing.guest] = _sum(earlier, placing) if earlier else placing
    return tuple(latest.values())


def _sum(earlier: Placing, later: Placing) -> Placing:
    return replace(
        later,
        points=earlier.points + later.points,
        earlier_games=earlier.earlier_games + 1 + later.earlier_games,
        earlier_wins=earlier.earlier_wins + earlier.won + later.earlier_wins,
    )
