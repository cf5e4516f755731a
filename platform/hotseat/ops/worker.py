"""One of the supervisor's workers. Its arguments are the descriptors of its listening sockets."""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress

import django

MACOS_MOST_FILES = 10_240
SECONDS_TO_FINISH = 3


def serve_on(*listeners: socket.socket) -> None:
    from hotseat.ops.database import in_use
    from hotseat.ops.metrics import start_sharing
    from hotseat.server import run

    _allow_many_sockets()
    start_sharing()
    with in_use():
        run([_endpoint(listener) for listener in listeners])
    # A thread that waits for the stopped loop would keep the process for ever. Cutting it off
    # loses nothing: whatever anybody has seen is committed.
    deadline = threading.Timer(SECONDS_TO_FINISH, os._exit, [0])
    deadline.daemon = True
    deadline.start()


def _endpoint(listener: socket.socket) -> str:
    if sys.platform != "win32":
        return f"fd:fileno={listener.detach()}"
    # On Windows, Twisted cannot take a socket over.
    with listener:
        host, port = listener.getsockname()
    return f"tcp:{port}:interface={host}:backlog={socket.SOMAXCONN}"


def _allow_many_sockets() -> None:
    if sys.platform == "win32":
        return
    import resource

    # Shells allow as few as 256 open files, and each guest's browser opens several connections.
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (MACOS_MOST_FILES, ceiling):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))


def _stop_with_the_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_the_supervisor, daemon=True).start()
    django.setup()
    serve_on(*(socket.socket(fileno=int(each)) for each in sys.argv[1:]))
