"""Hints between processes that rooms have changed. Losing one costs only time."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis.exceptions import RedisError

GROUP = "rooms"
GATHER_SECONDS = 0.005
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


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
        host = {"address": redis_url, "socket_timeout": 2, "socket_connect_timeout": 2}
        failing = False
        while True:
            layer = RedisPubSubChannelLayer(hosts=[host], prefix="hotseat")
            try:
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
                failing, self._changed = False, {}
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(layer, channel))
                    tasks.create_task(self._send(layer))
            except* (RedisError, OSError):
                if not failing:
                    logger.warning("Redis is unreachable: rooms catch up from the database")
                failing = True
            finally:
                self._changed = None
                with suppress(RedisError, OSError):
                    await layer.flush()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, layer: RedisPubSubChannelLayer, channel: str) -> None:
        while True:
            for code, counter in (await layer.receive(channel))["changed"].items():
                self._hear(code, counter)

    async def _send(self, layer: RedisPubSubChannelLayer) -> None:
        while True:
            await self._waiting.wait()
            self._waiting.clear()
            changed, self._changed = self._changed, {}
            await layer.group_send(GROUP, {"changed": changed or {}})
            await asyncio.sleep(GATHER_SECONDS)
