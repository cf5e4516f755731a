"""Hints between processes that rooms have changed. Losing one costs only time."""

import asyncio
from collections.abc import Callable

import msgspec
from redis.asyncio import Redis, client
from redis.exceptions import RedisError

from hotseat.http import troubles

CHANNEL = "hotseat:rooms"
GATHER_SECONDS = 0.005
RETRY_SECONDS = 1


class PubSub:
    def __init__(self, hear: Callable[[str, int], None]) -> None:
        self._hear = hear
        self._changed: dict[str, int] | None = None
        self._waiting = asyncio.Event()

    def announce(self, code: str, counter: int) -> None:
        if self._changed is not None:
            self._changed[code] = counter
            self._waiting.set()

    async def run(self, redis_url: str) -> None:
        """Send and listen for ever, starting afresh after any fault."""
        while True:
            redis = Redis.from_url(
                redis_url, socket_timeout=2, socket_connect_timeout=2, retry=None
            )
            try:
                async with redis, redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(CHANNEL)
                    self._changed = {}
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._listen(subscription))
                        tasks.create_task(self._send(redis))
            except* (RedisError, OSError):
                troubles.warn("Redis is unreachable: rooms catch up from the database")
            finally:
                self._changed = None
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, subscription: client.PubSub) -> None:
        while True:
            if message := await subscription.get_message(timeout=1):
                for code, counter in msgspec.json.decode(message["data"]).items():
                    self._hear(code, counter)

    async def _send(self, redis: Redis) -> None:
        while True:
            await self._waiting.wait()
            self._waiting.clear()
            changed, self._changed = self._changed, {}
            await redis.publish(CHANNEL, msgspec.json.encode(changed or {}))
            await asyncio.sleep(GATHER_SECONDS)
