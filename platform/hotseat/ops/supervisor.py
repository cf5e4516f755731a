"""Several daphne processes on one listening socket, each perhaps with one of its own too."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import chain

logger = logging.getLogger(__name__)

STOP_GRACE_SECONDS = 15
# A worker that cannot start is retried no faster than this.
RESTART_SECONDS = 1


class Worker:
    def __init__(self, listeners: Sequence[socket.socket]) -> None:
        self.listeners = listeners
        descriptors = [listener.fileno() for listener in listeners]
        self.started_at = time.monotonic()
        # The worker watches its input, which closes when the supervisor dies, however it dies.
        self.process = subprocess.Popen(
            [sys.executable, "-m", "hotseat.ops.worker", *map(str, descriptors)],
            pass_fds=descriptors,
            stdin=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONSAFEPATH": "1"},
            start_new_session=True,
        )
        logger.info("Started worker %d", self.process.pid)

    def needs_replacing(self) -> bool:
        waited = time.monotonic() - self.started_at >= RESTART_SECONDS
        return waited and self.process.poll() is not None

    def wait_or_kill(self, deadline: float) -> None:
        try:
            self.process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            logger.error("Worker %d did not stop, so it is killed", self.process.pid)
            self.process.kill()
            self.process.wait()


def supervise(listeners: Sequence[Sequence[socket.socket]]) -> None:
    """Keep a worker running on each list of sockets, until a signal asks for a stop."""
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda received, frame: signals.append(received))
    workers = [Worker(each) for each in listeners]
    while not signals:
        workers = [_replace_if_dead(worker) for worker in workers]
        time.sleep(0.1)
    for listener in chain(*listeners):
        listener.close()
    _stop(workers)


def _replace_if_dead(worker: Worker) -> Worker:
    if not worker.needs_replacing():
        return worker
    logger.warning("Worker %d ended with status %d", worker.process.pid, worker.process.returncode)
    return Worker(worker.listeners)


def _stop(workers: list[Worker]) -> None:
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + STOP_GRACE_SECONDS
    for worker in workers:
        worker.wait_or_kill(deadline)
