"""How fast rooms may be used. A whole party can share an address, so those limits are wide."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.refusals import NotFound, Unauthenticated
from hotseat.http.rates import Rate
from hotseat.rooms.codes import digest, is_screen_token

NEW_ROOMS = Rate("rooms", most=60, seconds=60)
ARRIVALS = Rate("arrivals", most=600, seconds=60)
WRONG_CODES = Rate("codes", most=100, seconds=60)
SEAT_REQUESTS = Rate("seat", most=200, seconds=10)
# Enough for a script to look after every move of a game, and never at the cost of a move or veto.
SEAT_READS = Rate("reads", most=600, seconds=30)
REACTIONS = Rate("reactions", most=6, seconds=10)


_GUESSES = Rate("guesses", most=1, seconds=60)


async def count_guess(address: str, guess: str) -> None:
    """A crowd that scans one old code has made one guess."""
    await WRONG_CODES.check(address)
    if await _GUESSES.is_first(f"{address} {digest(guess.strip().upper())}"):
        await WRONG_CODES.spend(address)


@asynccontextmanager
async def counting_guesses(address: str, code: str, token: str = "") -> AsyncIterator[None]:
    """Once an address has tried too many codes, a miss and a closed door look alike to it."""
    # A TV's secret is short enough to guess, so then even the right one has to wait.
    if is_screen := is_screen_token(token):
        await WRONG_CODES.check(address)
    try:
        yield
    except Unauthenticated:
        await (count_guess(address, token) if is_screen else WRONG_CODES.check(address))
        raise
    except NotFound as refusal:
        if refusal.code == "unknown_room":
            await count_guess(address, code)
        raise
