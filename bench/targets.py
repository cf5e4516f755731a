"""The servers under test, each fresh for one run, and the load generator."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tests.proxies import Nginx
from tests.servers import Server, is_listening
from tests.services import Postgres, Redis, Service

BENCH = Path(__file__).resolve().parent
# By default the generator's own garbage collector pauses for 10 ms and more, and so sets the p99.
# With these, its young collections are short, and the full ones come only between turns.
SHORT_PAUSES = ("--max-semi-space-size=1", "--initial-old-space-size=2048", "--no-memory-reducer")
Figures = dict[str, Any]
Options = dict[str, object]


class Peer(Service):
    def __init__(self, database_url: str) -> None:
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = database_url
        self.run_as = {"env": os.environ | {"NODE_ENV": "production"}}

    def command(self) -> list[str]:
        return ["node", str(BENCH / "peer/server.js"), str(self.port), self.database_url]


@contextmanager
def peer(postgres: bool = False) -> Iterator[Peer]:
    with ExitStack() as stack:
        database_url = stack.enter_context(Postgres()).new_database() if postgres else ""
        yield stack.enter_context(Peer(database_url))


@contextmanager
def hotseat(
    postgres: bool = False, workers: int = 1, proxied: bool = False, rate_limits: bool = False
) -> Iterator[Server]:
    with ExitStack() as stack:
        services = {"HOTSEAT_RATE_LIMITS": "on", "HOTSEAT_PROXIES": "1"} if rate_limits else {}
        if postgres:
            services["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
            services["REDIS_URL"] = stack.enter_context(Redis()).url
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="hotseat-bench-"))
        flags, first = [f"--workers={workers}"], _free_ports(workers)
        flags += [f"--worker-ports={first}"] if proxied else []
        server = stack.enter_context(Server(folder, *flags, **services))
        if proxied:
            proxy = Nginx(tls=False).in_front_of(server, range(first, first + workers))
            server.url = stack.enter_context(proxy).url
        yield server


def _free_ports(count: int) -> int:
    """The first of several in a row, below those that the system hands out by itself."""
    starts = range(20_000, 30_000, count)
    return next(n for n in starts if not any(map(is_listening, range(n, n + count))))


def _processes(server: Server | Peer) -> list[int]:
    return [server.process.pid, *(server.worker_ids() if isinstance(server, Server) else ())]


def load(scenario: str, targets: Sequence[tuple[Server | Peer, Options]]) -> list[Figures]:
    servers = [
        options | {"url": server.url, "pids": _processes(server), "peer": isinstance(server, Peer)}
        for server, options in targets
    ]
    flags = ["--expose-gc", *(SHORT_PAUSES if scenario == "paced" else [])]
    command = ["node", *flags, str(BENCH / "load/main.js"), scenario, json.dumps(servers)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        assert run.stdin
        assert run.stdout
        line = run.stdout.readline()
        if line == "restart\n" and isinstance(first := targets[0][0], Server):
            first.kill()
            first.start()
            print("done", file=run.stdin, flush=True)
            line = run.stdout.readline()
    if run.returncode:
        logs = "\n".join(server.log.read_text() for server, _ in targets)
        raise SystemExit(f"The {scenario} run failed. The servers' logs:\n{logs}")
    figures: list[Figures] = json.loads(line)
    return figures
