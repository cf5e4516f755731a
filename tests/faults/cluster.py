"""Two hosts' worth of Hotseat on one PostgreSQL and one Redis."""

import os
import signal
from contextlib import contextmanager
from types import SimpleNamespace

from tests.faults.injection import Relay
from tests.servers import Server, wait_until
from tests.services import Postgres, Redis

METRICS_TOKEN = "a-long-enough-metrics-token"


@contextmanager
def running_cluster(folder, relayed=False, **environment):
    """`pool` is a supervisor with two workers, and `single` is one more process."""
    with Postgres() as postgres, Redis() as redis, Relay(postgres.port) as relay:
        port = relay.port if relayed else postgres.port
        shared = {
            "DATABASE_URL": postgres.new_database().replace(f":{postgres.port}/", f":{port}/"),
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
                postgres=postgres, redis=redis, relay=relay, pool=pool, single=single, urls=urls
            )


def kill_worker(server, worker):
    """kill -9, then wait for the supervisor to start another."""
    count = len(server.worker_ids())
    os.kill(worker, signal.SIGKILL)
    wait_until(lambda: worker not in (living := server.worker_ids()) and len(living) == count)
