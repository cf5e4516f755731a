"""Rate limits in a real Redis: in a burst, through our own pause, and when Redis goes silent."""

import asyncio
import signal
import time
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from games.refusals import TooFast
from hotseat.http import rates, troubles
from tests.services import Redis


@pytest.fixture
def redis(settings, monkeypatch):
    monkeypatch.setattr(rates, "_outage", rates._Outage())
    monkeypatch.setattr(troubles, "_logged_at", {})
    with Redis() as running:
        settings.RATE_LIMITS, settings.REDIS_URL = True, running.url
        yield running
    rates._redis.cache_clear()


@contextmanager
def without_hurry():
    """How fast this machine gets through the calls is not the point."""
    rates._redis.cache_clear()
    with patch.multiple(rates, REDIS_TIMEOUT=60, POOL_TIMEOUT=60):
        yield
    rates._redis.cache_clear()


def in_two_processes(most):
    return [rates.Rate("shared", most=most, seconds=10**9) for _ in range(2)]


def test_a_burst_of_calls_waits_its_turn_and_is_counted_exactly(redis):
    here, elsewhere = in_two_processes(most=301)

    async def burst():
        await asyncio.gather(*(here.spend("a party") for _ in range(300)))
        await elsewhere.spend("a party")
        with pytest.raises(TooFast):
            await elsewhere.spend("a party")

    with without_hurry():
        asyncio.run(burst())


def test_a_pause_of_our_own_is_not_taken_for_an_outage(redis, caplog):
    here, elsewhere = in_two_processes(most=10)

    async def pause_during_calls():
        # Redis holds its answers back, so the calls are sure to be under way when we stop.
        redis.process.send_signal(signal.SIGSTOP)
        calls = asyncio.gather(*(here.spend(f"guest {number}") for number in range(5)))
        for _ in range(20):
            await asyncio.sleep(0)
        redis.process.send_signal(signal.SIGCONT)
        time.sleep(rates.REDIS_TIMEOUT + 0.1)
        await calls

    async def share(key):
        await here.spend(key, 10)
        with pytest.raises(TooFast):
            await elsewhere.spend(key)

    for key in ["a party", "the next party"]:
        asyncio.run(pause_during_calls())
        with without_hurry():
            asyncio.run(share(key))
    assert "unreachable" not in caplog.text


def test_a_silent_redis_leaves_each_process_to_count_alone(redis, caplog):
    here, elsewhere = in_two_processes(most=2)
    redis.process.send_signal(signal.SIGSTOP)

    async def spend_all():
        await here.spend("a party")
        await here.spend("a party")
        assert caplog.text.count("Redis is unreachable") == 1
        await elsewhere.spend("a party")
        with pytest.raises(TooFast):
            await here.spend("a party")

    asyncio.run(spend_all())
