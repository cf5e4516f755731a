"""Rate limits in fixed windows, shared through Redis, and kept per process while it is away."""

import math
import time
from collections import Counter
from functools import cache

from django.conf import settings
from redis.asyncio import BlockingConnectionPool, Redis
from redis.exceptions import RedisError

from games.refusals import TooFast
from hotseat.http import troubles

REDIS_TIMEOUT = 0.5
POOL_TIMEOUT = 2
REDIS_REST_SECONDS = 5


@cache
def _redis(url: str) -> Redis:
    # In a burst, callers wait for a free connection. The usual pool would refuse them.
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=20,
        timeout=POOL_TIMEOUT,
        socket_timeout=REDIS_TIMEOUT,
        socket_connect_timeout=REDIS_TIMEOUT,
        retry=None,
    )
    return Redis(connection_pool=pool)


class _Outage:
    """A pause of this process times out the calls under way, so one miss is no outage.

    Missed calls are not repeated, since Redis may have counted them.
    """

    def __init__(self) -> None:
        self.missed_at = math.inf
        self.rests_until = 0.0

    def answered(self) -> None:
        self.missed_at = math.inf

    def missed(self, asked_at: float) -> None:
        if asked_at >= self.missed_at:
            troubles.warn("Redis is unreachable: each process counts its own rate limits")
            self.rests_until = asked_at + REDIS_REST_SECONDS
        self.missed_at = min(self.missed_at, time.monotonic())


_outage = _Outage()


class Rate:
    def __init__(self, name: str, most: int, seconds: int) -> None:
        self.name, self.most, self.seconds = name, most, seconds
        self._window = 0
        self._counts: Counter[str] = Counter()

    async def spend(self, key: str, amount: int = 1) -> None:
        """Count a use, and refuse it if that is one too many."""
        if settings.RATE_LIMITS and await self._add(key, amount) > self.most:
            raise self._too_fast()

    async def check(self, key: str) -> None:
        """Refuse if the allowance is used up, without using any."""
        if settings.RATE_LIMITS and await self._add(key, 0) >= self.most:
            raise self._too_fast()

    async def is_first(self, key: str) -> bool:
        """Count a use, and say whether it is this window's first."""
        return settings.RATE_LIMITS and await self._add(key, 1) == 1

    def _too_fast(self) -> TooFast:
        wait = self.seconds - int(time.time()) % self.seconds
        return TooFast("too_fast", "Too many tries. Wait %(seconds)s seconds.", seconds=wait)

    async def _add(self, key: str, amount: int) -> int:
        window = int(time.time() // self.seconds)
        if window != self._window:
            self._window, self._counts = window, Counter()
        self._counts[key] += amount
        here, now = self._counts[key], time.monotonic()
        if here > self.most or not settings.REDIS_URL or now < _outage.rests_until:
            return here
        try:
            everywhere = await self._add_in_redis(f"{window}:{key}", amount)
        except (RedisError, OSError):
            _outage.missed(asked_at=now)
            return here
        _outage.answered()
        return max(here, everywhere)

    async def _add_in_redis(self, key: str, amount: int) -> int:
        name = f"hotseat:rate:{self.name}:{key}"
        pipeline = _redis(settings.REDIS_URL).pipeline(transaction=False)
        pipeline.incrby(name, amount)
        pipeline.expire(name, self.seconds)
        total, _ = await pipeline.execute()
        return int(total)
