"""Run heavy work in a process of its own. In a thread, it would hold the GIL against live rooms."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from threading import BoundedSemaphore
from typing import ParamSpec, TypeVar

from games.refusals import TooLarge, Unavailable

P = ParamSpec("P")
T = TypeVar("T")

MAX_JOBS = 2
MAX_WAIT_SECONDS = 30
MAX_SECONDS = 120
_slots = BoundedSemaphore(MAX_JOBS)


def run_in_subprocess(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function` gets no database and no settings, and everything must pickle."""
    if not _slots.acquire(timeout=MAX_WAIT_SECONDS):
        raise Unavailable("unavailable", "The server is busy with other decks. Try again shortly.")
    try:
        answer: T = pickle.loads(_run(pickle.dumps((function, args, kwargs))))
    except subprocess.TimeoutExpired:
        raise TooLarge("too_slow", "That took too long. Try it with fewer cards.") from None
    finally:
        _slots.release()
    return answer


def _run(job: bytes) -> bytes:
    return subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=job,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        timeout=MAX_SECONDS,
        check=True,
    ).stdout


def _work() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*args, **kwargs), sys.stdout.buffer)


if __name__ == "__main__":
    _work()
