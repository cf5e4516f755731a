"""What a room keeps of its finished games. A long record is added up, and never cut short."""

from collections.abc import Iterable

from msgspec.structs import replace

from hotseat.rooms.state import AnyRoom, Placing

MAX_PLACINGS = 500


def condense(room: AnyRoom) -> AnyRoom:
    if len(room.placings) > MAX_PLACINGS:
        room = replace(room, placings=_one_each(room.placings))
    return room


def with_name(room: AnyRoom, guest: str, name: str) -> AnyRoom:
    placings = tuple(replace(p, name=name) if p.guest == guest else p for p in room.placings)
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
