"""Hints between processes that rooms have changed, and frames that nobody stores.

Losing a hint costs only time. Losing a frame costs a reaction.
"""

import asyncio
import secrets
from collections.abc import Callable

import msgspec
from redis.asyncio import Redis, client
from redis.exceptions import RedisError

from hotseat.http import troubles

CHANNEL = "hotseat:rooms"
FRAMES_CHANNEL = "hotseat:frames"
GATHER_SECONDS = 0.02
RETRY_SECONDS = 1


class PubSub:
    def __init__(
        self, hear: Callable[[str, int], None], pass_on: Callable[[str, str], None]
    ) -> None:
        self._hear, self._pass_on = hear, pass_on
        self._id = secrets.token_hex(8)
        self._frames: list[tuple[str, str]] = []
        self._changed: dict[str, int] | None = None
        self._waiting = asyncio.Event()

    def announce(self, code: str, counter: int) -> None:
        if self._changed is not None:
            self._changed[code] = counter
            self._waiting.set()

    def relay(self, code: str, frame: str) -> None:
        if self._changed is not None:
            self._frames.append((code, frame))
            self._waiting.set()

    async def run(self, redis_url: str) -> None:
        """Send and listen for ever, starting afresh after any fault."""
        while True:
            redis = Redis.from_url(
                redis_url, socket_timeout=2, socket_connect_timeout=2, retry=None
            )
            try:
                async with redis, redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(CHANNEL, FRAMES_CHANNEL)
                    self._changed = {}
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._listen(subscription))
                        tasks.create_task(self._send(redis))
            except* (RedisError, OSError):
                troubles.warn("Redis is unreachable: rooms catch up from the database")
            finally:
                self._changed, self._frames = None, []
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, subscription: client.PubSub) -> None:
        while True:
            if not (message := await subscription.get_message(timeout=1)):
                continue
            data = msgspec.json.decode(message["data"])
            if message["channel"] == CHANNEL.encode():
                for code, counter in data.items():
                    self._hear(code, counter)
            elif data["from"] != self._id:
                for code, frame in data["frames"]:
                    self._pass_on(code, frame)

    async def _send(self, redis: Redis) -> None:
        while True:
            await self._waiting.wait()
            self._waiting.clear()
            changed, self._changed = self._changed, {}
            await redis.publish(CHANNEL, msgspec.json.encode(changed or {}))
            frames, self._frames = self._frames, []
            if frames:
                message = msgspec.json.encode({"from": self._id, "frames": frames})
                await redis.publish(FRAMES_CHANNEL, message)
            await asyncio.sleep(GATHER_SECONDS)
