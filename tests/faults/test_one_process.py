"""Faults on a laptop: one process, on SQLite."""

import socket
import sys

import pytest

from tests.faults.party import Party
from tests.rooms.client import open_room
from tests.servers import Server

CHANGES = 600
WITH_A_STUCK_THREAD = """
import threading
from hotseat.cli import main
threading.Thread(target=threading.Event().wait).start()
main()
"""


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("laptop")) as running:
        yield running


def test_a_killed_server_loses_nothing(laptop):
    with Party([laptop.url]) as party:
        for _ in range(2):
            party.play_on()
            laptop.kill()
            laptop.start()
        party.play_on()
        assert party.audit() == {"lost": [], "doubled": []}


def test_a_stuck_thread_does_not_keep_a_stopped_server_alive(tmp_path):
    server = Server(tmp_path)
    server.command = [sys.executable, "-c", WITH_A_STUCK_THREAD]
    server.start().stop()
    assert server.process.returncode == 0


def narrow_connection(port):
    """Small buffers and packets, so that the system holds little for a deaf client."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    connection.connect(("127.0.0.1", port))
    return connection


def test_a_client_that_never_reads_holds_nobody_up_and_is_owed_only_the_present(laptop):
    ana, bo, *_ = open_room(laptop.url, players=6)
    with bo.socket(sock=narrow_connection(laptop.port), max_queue=1) as deaf, ana.socket() as busy:
        for change in range(CHANGES):
            busy.send(type="visibility", visible=bool(change % 2))
            busy.drain()
        present = ana.snapshot()["version"]
        versions = [deaf.first["version"]]
        while versions[-1] < present:
            versions.append(deaf.until("snapshot")["version"])
    assert present > CHANGES
    assert versions == sorted(versions)
    assert len(versions) < CHANGES / 2


def test_a_client_that_pings_and_never_reads_is_no_longer_read_from(laptop):
    ana, _ = open_room(laptop.url)
    pings = (b"\x89\xfd\0\0\0\0" + b"x" * 125) * 500
    with narrow_connection(laptop.port) as deaf:
        deaf.settimeout(2)
        deaf.sendall(
            f"GET /ws/rooms/{ana.code}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert deaf.recv(1024).startswith(b"HTTP/1.1 101")
        with pytest.raises(TimeoutError):
            list(map(deaf.sendall, [pings] * 300))
