"""How fast rooms may be used. A whole party can share an address, so those limits are wide."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.refusals import NotFound, Unauthenticated
from hotseat.http.rates import Rate

NEW_ROOMS = Rate("rooms", most=60, seconds=60)
ARRIVALS = Rate("arrivals", most=600, seconds=60)
WRONG_CODES = Rate("codes", most=100, seconds=60)
SEAT_REQUESTS = Rate("seat", most=200, seconds=10)
# Enough for a script to look after every move of a game, and never at the cost of a move or veto.
SEAT_READS = Rate("reads", most=600, seconds=30)


@asynccontextmanager
async def counting_guesses(address: str) -> AsyncIterator[None]:
    """Once an address has tried too many codes, a miss and a closed door look alike to it."""
    try:
        yield
    except Unauthenticated:
        await WRONG_CODES.check(address)
        raise
    except NotFound as refusal:
        if refusal.code in ("unknown_room", "unknown_event"):
            await WRONG_CODES.spend(address)
        raise
