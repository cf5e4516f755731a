"""What follows by itself: after every change, when time passes, and after an outage."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec.structs import replace

from games.engine import Result
from hotseat.rooms import hooks
from hotseat.rooms.state import AnyRoom, bump_version, with_member
from hotseat.rooms.transitions import (
    bots,
    hosting,
    leaving,
    lobby,
    parties,
    presence,
    records,
    rounds,
    seating,
    series,
)
from hotseat.rooms.transitions.timer import Timer


def settle(before: AnyRoom, room: AnyRoom, now: float) -> AnyRoom:
    moved = room.play is not before.play
    if moved and room.is_running:
        room = _follow_the_game(room, now)
    if room.event and room.members is not before.members:
        room = parties.follow(before, room)
    if room.status == "lobby":
        room = seating.seat_those_waiting(room, now)
    if room.members is not before.members:
        room = _ensure_host(room)
    if room.members is not before.members or room.game_number != before.game_number:
        room = hooks.content.members_changed(room, now)
    if room.engine.bots and room.version != before.version:
        room = bots.plan(room, now)
    seen = room.version != before.version
    return replace(
        room,
        version=before.version + seen,
        moved_at=now if moved and seen else room.moved_at,
        saved_at=now,
    )


def next_timer(room: AnyRoom) -> Timer | None:
    timers = [
        *presence.timers(room),
        *bots.timers(room),
        *lobby.timers(room),
        *leaving.timers(room),
    ]
    if room.event:
        timers += [*parties.timers(room), *rounds.timers(room)]
    if room.status == "playing" and (deadline := room.engine.deadline(room.play)) is not None:
        timers.append(Timer(deadline, _expire))
    return min(timers, key=attrgetter("due"), default=None)


def tick(room: AnyRoom, now: float) -> AnyRoom:
    timer = next_timer(room)
    return timer.fire(room, now) if timer and timer.due <= now else room


def give_time_back(room: AnyRoom, outages: Iterable[tuple[float, float]]) -> AnyRoom:
    """An outage that ends before it starts is a step back of the clock, and takes its time away."""
    lost, since = 0.0, room.saved_at
    for start, end in outages:
        lost += end - start if end < start else max(0, end - max(start, since))
        since = end if end < start else max(since, end)
    if not lost:
        return room
    plans = {seat: replace(p, due=p.due and p.due + lost) for seat, p in room.bot_plans.items()}
    room = replace(room, moved_at=room.moved_at + lost, bot_plans=plans)
    for member in room.members:
        if member.gone_since is not None:
            room = with_member(room, member, gone_since=member.gone_since + lost)
    if room.status != "playing":
        return room
    if room.round and room.round.ends_at is not None:
        room = bump_version(room, round=room.round.postponed(lost))
    has_clock = room.engine.clock(room.play) is not None
    if has_clock or room.engine.deadline(room.play) is not None:
        room = replace(room, play=room.engine.postpone(room.play, lost))
    return bump_version(room) if has_clock else room


def _expire(room: AnyRoom, now: float) -> AnyRoom:
    return bump_version(room, play=room.engine.expire(room.play, now))


def _follow_the_game(room: AnyRoom, now: float) -> AnyRoom:
    result = room.engine.result(room.play)
    if result is not None:
        return _finish(room, result)
    if room.status == "playing" and room.engine.is_stalled(room.play):
        return hosting.pause(room, now)
    return room


def _finish(room: AnyRoom, result: Result) -> AnyRoom:
    number = room.games_finished + 1
    placings = records.placings_of(room, number, result)
    room = bump_version(
        room,
        status="finished",
        paused_at=None,
        games_finished=number,
        series=series.with_game(room.series, result, records.counts(room, result)),
        round=rounds.after_game(room, records.counts(room, result)),
        placings=(*room.placings, *placings),
    )
    return hooks.content.finished(records.condense(room))


def _ensure_host(room: AnyRoom) -> AnyRoom:
    if any(member.seat == room.host and member.is_person for member in room.seated()):
        return room
    heir = presence.next_host(room, even_if_gone=True)
    return room if heir == room.host else bump_version(room, host=heir)
