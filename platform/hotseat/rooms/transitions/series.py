"""Wins and points over a party's rematches. A tally names seats, and never people."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine import Json, Result
from games.refusals import Malformed, Refusal
from hotseat.rooms.state import AnyRoom, Series, Tally, bump_version


def current(room: AnyRoom) -> Series:
    """Without those who have gone. With the last person of the tally, the series goes too."""
    series = room.series
    if not series.standings:
        return series
    seated = {member.seat: member for member in room.seated()}
    staying = tuple(tally for tally in series.standings if tally.seat in seated)
    if any(seated[tally.seat].is_person for tally in staying):
        return replace(series, standings=staying)
    return Series(first_to=series.first_to)


def winners(series: Series) -> list[int]:
    most = max((tally.wins for tally in series.standings), default=0)
    if series.first_to is None or most < series.first_to:
        return []
    return [tally.seat for tally in series.standings if tally.wins == most]


def describe(room: AnyRoom) -> Json:
    series = current(room)
    return {
        "games": series.games,
        "standings": series.standings,
        "first_to": series.first_to,
        "winners": winners(series),
    }


def at_start(room: AnyRoom) -> Series:
    """The game after a decided series begins a new one."""
    series = current(room)
    return Series(first_to=series.first_to) if winners(series) else series


def with_game(series: Series, result: Result, has_winners: bool) -> Series:
    tallies = {tally.seat: tally for tally in series.standings}
    for score in result["scores"]:
        seat = score["seat"]
        before, won = (
            tallies.get(seat, Tally(seat, 0, 0)),
            has_winners and seat in result["winners"],
        )
        tallies[seat] = Tally(seat, before.wins + won, before.points + score["points"])
    standings = tuple(tallies[seat] for seat in sorted(tallies))
    return replace(series, games=series.games + 1, standings=standings)


def set_target(room: AnyRoom, first_to: int | None) -> AnyRoom:
    _require_break(room)
    return bump_version(room, series=replace(room.series, first_to=first_to))


def set_tally(room: AnyRoom, games: int, standings: Sequence[Tally]) -> AnyRoom:
    _require_break(room)
    seats = [tally.seat for tally in standings]
    if len(set(seats)) < len(seats) or not set(seats) <= {member.seat for member in room.seated()}:
        raise Malformed("invalid_standings", "A tally names players at this table, each once.")
    if any(tally.wins > games for tally in standings):
        raise Malformed("invalid_standings", "Nobody can have more wins than there were games.")
    ordered = tuple(sorted(standings, key=lambda tally: tally.seat))
    return bump_version(room, series=replace(room.series, games=games, standings=ordered))


def _require_break(room: AnyRoom) -> None:
    if room.is_running:
        raise Refusal("already_started", "The series can be changed only between games.")
