"""PostgreSQL connections that can be cut from another thread.

After a failover the old connections may stay open and say nothing. A proxy in between still
acknowledges every packet, so no TCP timeout ends the wait.
"""

import os
import socket
from contextlib import suppress
from typing import Any
from weakref import WeakSet

import psycopg

_connections: WeakSet["Connection"] = WeakSet()


class Connection(psycopg.Connection[Any]):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        _connections.add(self)


def cut_all() -> None:
    """Whoever waits on one of them gets an error at once."""
    for connection in list(_connections):
        with (
            suppress(psycopg.Error, OSError),
            socket.socket(fileno=os.dup(connection.fileno())) as end,
        ):
            end.shutdown(socket.SHUT_RDWR)
