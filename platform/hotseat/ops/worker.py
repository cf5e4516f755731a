"""One of the supervisor's workers. Its argument is the descriptor of the listening socket."""

import os
import signal
import sys
import threading

import django


def serve_on(descriptor: int) -> None:
    from hotseat.ops.database import in_use
    from hotseat.ops.metrics import start_sharing
    from hotseat.server import run

    start_sharing()
    with in_use():
        run([f"fd:fileno={descriptor}"])


def _stop_with_the_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    django.setup()
    serve_on(int(sys.argv[1]))
