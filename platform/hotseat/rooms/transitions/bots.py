"""When bots act. What they do is up to their game, which shows them only their own view."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from hotseat.rooms.state import AnyRoom, BotPlan, bump_version
from hotseat.rooms.transitions.timer import Timer

SECONDS_TO_REACT = (0.7, 1.5)
SECONDS_TO_THINK = (1.2, 2.2)
_random = Random()


def plan(room: AnyRoom, now: float) -> AnyRoom:
    """Give each bot a human moment, counted from when its offers last changed."""
    plans: dict[int, BotPlan] = {}
    for member in room.members:
        if not member.bot or member.seat is None or room.status != "playing":
            continue
        offers = room.engine.offers(room.play, member.seat)
        moment = " ".join(f"{offer['type']}@{offer['at']}" for offer in offers)
        earlier = room.bot_plans.get(member.seat)
        if earlier and earlier.moment == moment:
            plans[member.seat] = earlier
        elif offers:
            alone = room.engine.awaited(room.play) == (member.seat,)
            wait = _random.uniform(*(SECONDS_TO_THINK if alone else SECONDS_TO_REACT))
            plans[member.seat] = BotPlan(moment, now + wait)
    return room if plans == room.bot_plans else replace(room, bot_plans=plans)


def timers(room: AnyRoom) -> Iterator[Timer]:
    for seat, planned in room.bot_plans.items():
        if planned.due is not None:
            yield Timer(planned.due, partial(_act, seat))


def _act(seat: int, room: AnyRoom, now: float) -> AnyRoom:
    engine, play = room.engine, room.play
    member = room.at_seat(seat)
    bot = engine.bot(member.bot, member.character)
    action = bot(seat, engine.bot_view(play, seat), engine.offers(play, seat), _random)
    if action is None:
        answered = BotPlan(room.bot_plans[seat].moment, None)
        return replace(room, bot_plans=room.bot_plans | {seat: answered})
    others = {other: planned for other, planned in room.bot_plans.items() if other != seat}
    return bump_version(room, play=engine.apply(play, seat, action, now), bot_plans=others)
