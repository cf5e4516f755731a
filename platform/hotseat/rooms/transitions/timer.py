from collections.abc import Callable
from typing import NamedTuple

from hotseat.rooms.state import AnyRoom

# From a room and the time to the next room. Returning the same room means "nothing to write".
Transition = Callable[[AnyRoom, float], AnyRoom]


class Timer(NamedTuple):
    due: float
    fire: Transition
