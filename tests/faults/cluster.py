"""Two hosts' worth of Hotseat on one PostgreSQL and one Redis."""

import os
import signal
from contextlib import contextmanager
from types import SimpleNamespace

from tests.servers import Server, wait_until
from tests.services import Postgres, Redis

METRICS_TOKEN = "a-long-enough-metrics-token"


@contextmanager
def running_cluster(folder, **environment):
    """`pool` is a supervisor with two workers, and `single` is one more process."""
    with Postgres() as postgres, Redis() as redis:
        shared = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "HOTSEAT_METRICS_TOKEN": METRICS_TOKEN,
            "HOTSEAT_LOG_ERROR_TEXT": "off",
            **environment,
        }
        with (
            Server(folder / "pool", "--workers", "2", **shared) as pool,
            Server(folder / "single", **shared) as single,
        ):
            urls = [pool.url, single.url]
            yield SimpleNamespace(
                postgres=postgres, redis=redis, pool=pool, single=single, urls=urls
            )


def kill_worker(server, worker):
    """kill -9, then wait for the supervisor to start another."""
    count = len(server.worker_ids())
    os.kill(worker, signal.SIGKILL)
    wait_until(lambda: worker not in (living := server.worker_ids()) and len(living) == count)
