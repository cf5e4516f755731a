"""Arranging the next game, and starting it."""

import secrets
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from games.engine import Json, Setup, Teams
from games.refusals import Malformed, Refusal
from hotseat.rooms import hooks
from hotseat.rooms.state import AnyRoom, Member, bump_version, with_member
from hotseat.rooms.transitions import series
from hotseat.rooms.transitions.seating import require_lobby, seat_those_waiting
from hotseat.rooms.transitions.timer import Timer

# How long the result of a game that everyone has left stays up for those who wait to play.
RESULT_SECONDS = 60


def arrange(room: AnyRoom, changes: dict[str, Any]) -> AnyRoom:
    require_lobby(room)
    seats = sorted(member.seat for member in room.seated() if member.seat is not None)
    if changes.get("starter") not in (None, *seats):
        raise Malformed("invalid_starter", "The starter must be one of the players.")
    if changes.get("order") and sorted(changes["order"]) != seats:
        raise Malformed("invalid_order", "The order must name every player once.")
    teams = changes.get("teams")
    if teams is not None and sorted(seat for team in teams for seat in team) != seats:
        raise Malformed("invalid_teams", "The teams must hold every player once.")
    return bump_version(room, arrangement=replace(room.arrangement, **changes))


def in_order(room: AnyRoom) -> list[Member]:
    """The host's order, followed by those who came since."""
    place: dict[int | None, int] = {seat: n for n, seat in enumerate(room.arrangement.order)}
    return sorted(room.seated(), key=lambda member: place.get(member.seat, len(place)))


def teams_of(room: AnyRoom) -> Teams | None:
    """The host's teams for as long as they hold exactly the people here, else a proposal."""
    teams = room.arrangement.teams
    if teams and {seat for team in teams for seat in team} == {m.seat for m in room.seated()}:
        return teams
    players = [member.as_player() for member in in_order(room)]
    return room.engine.teams.propose_teams(players) if room.engine.teams else None


def starter_of(room: AnyRoom) -> int | None:
    starter = room.arrangement.starter
    return starter if any(member.seat == starter for member in room.seated()) else None


def describe(room: AnyRoom) -> Json:
    arrangement = room.arrangement
    return {
        "rules": room.engine.rules_model.parse(arrangement.rules).model_dump(mode="json"),
        "preset": arrangement.preset,
        "table_rules": arrangement.table_rules,
        "sets": [[choice.ref for choice in group] for group in arrangement.sets],
        "teams": teams_of(room) if room.status == "lobby" else None,
        "order": [member.seat for member in in_order(room)],
        "starter": starter_of(room),
        "max_seats": arrangement.max_seats or room.engine.max_players,
        "max_heat": arrangement.max_heat,
        **hooks.content.in_lobby(room),
    }


def start(room: AnyRoom, content: Any, now: float) -> AnyRoom:
    require_lobby(room)
    room = seat_those_waiting(room, now)
    engine = room.engine
    players = tuple(member.as_player() for member in in_order(room))
    starter = starter_of(room)
    if starter is None and players:
        starter = secrets.choice(players).seat
    setup = Setup(
        players=players,
        rules=engine.rules_model.parse(room.arrangement.rules),
        content=content,
        starter=starter,
        teams=teams_of(room),
        first_moment=room.version if room.games_finished else 0,
    )
    play = engine.start(setup, secrets.randbits(128), now)
    party = tuple(member.id for member in room.seated() if member.is_person and room.event)
    room = bump_version(
        room, status="playing", play=play, series=series.at_start(room), party=party
    )
    return hooks.content.started(room, content, now)


def rematch(room: AnyRoom, now: float) -> AnyRoom:
    if room.status != "finished":
        raise Refusal("not_finished", "A rematch has to wait until this game is over.")
    staying = tuple(member for member in room.members if not member.has_left)
    claims = tuple(claim for claim in room.claims if any(map(claim.is_for, staying)))
    room = bump_version(
        room,
        status="lobby",
        play=None,
        members=staying,
        claims=claims,
        corrections=(),
        shown_plays=(),
    )
    if room.next_arrangement:
        room = replace(room, arrangement=room.next_arrangement, next_arrangement=None)
    return seat_those_waiting(room, now)


def is_deserted(room: AnyRoom) -> bool:
    """With the last player gone, no host is left to call a rematch."""
    return room.status == "finished" and room.host is None


def take_over(room: AnyRoom, watcher: Member, now: float) -> AnyRoom:
    return rematch(with_member(room, watcher, next_game=True), now)


def timers(room: AnyRoom) -> Iterator[Timer]:
    if is_deserted(room) and any(member.next_game for member in room.members):
        yield Timer(room.moved_at + RESULT_SECONDS, rematch)
