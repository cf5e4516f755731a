"""Ways to break a server that a test has started."""

import resource
import selectors
import signal
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress

from tests.services import find_program


def database_of(server):
    return server.folder / "data/hotseat.sqlite3"


def run_sql(server, statement, *values):
    with closing(sqlite3.connect(database_of(server), timeout=30)) as database, database:
        return database.execute(statement, values).fetchall()


CUT_IN_HALF = (
    "UPDATE rooms_room SET state = substr(state, 1, length(state) / 2), counter = counter + 1"
    " WHERE code = %s"
)


def damage_room(server, code):
    run_sql(server, CUT_IN_HALF % "?", code)


@contextmanager
def frozen(server):
    """A closed lid."""
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


@contextmanager
def limited(server, kind, most):
    before = resource.prlimit(server.process.pid, kind)
    resource.prlimit(server.process.pid, kind, (most, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, kind, before)


def full_disk(server):
    """No file may grow past its log's size and a little more, so the database's cannot."""
    return limited(server, resource.RLIMIT_FSIZE, server.log.stat().st_size + 2048)


class Clock:
    """A system clock that can be stepped, for a server that is given `environment`."""

    def __init__(self, folder):
        self.file, self.offset = folder / "clock", 0
        self.step(0)
        asking = [find_program("faketime"), "-m", "-f", "+0", "printenv", "LD_PRELOAD"]
        self.environment = {
            "LD_PRELOAD": subprocess.check_output(asking, text=True).strip(),
            "FAKETIME_TIMESTAMP_FILE": str(self.file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
        }

    def step(self, seconds):
        self.offset += seconds
        draft = self.file.with_suffix(".new")
        draft.write_text(f"{self.offset:+}\n")
        draft.replace(self.file)

    def now(self):
        return time.time() + self.offset


class Relay:
    """Passes connections on. After `fail_over`, the old ones stay open and say nothing."""

    def __init__(self, target_port):
        self.target = ("127.0.0.1", target_port)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.selector = selectors.DefaultSelector()
        self.selector.register(self.listener, selectors.EVENT_READ)
        self.silent, self.is_failing, self.is_over = [], False, False
        self.thread = threading.Thread(target=self._run)

    def fail_over(self):
        self.is_failing = True

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *error):
        self.is_over = True
        self.thread.join()
        for end in (*self.silent, *(key.fileobj for key in self.selector.get_map().values())):
            end.close()

    def _run(self):
        while not self.is_over:
            if self.is_failing:
                self.is_failing = False
                self._silence()
            for key, _ in self.selector.select(0.05):
                if key.data is None:
                    self._accept()
                else:
                    self._pass_on(key.fileobj, key.data)

    def _silence(self):
        for key in [key for key in self.selector.get_map().values() if key.data]:
            self.selector.unregister(key.fileobj)
            # The old database is gone, and its locks with it.
            if key.fileobj.getsockname()[1] == self.port:
                self.silent.append(key.fileobj)
            else:
                key.fileobj.close()

    def _accept(self):
        client, _ = self.listener.accept()
        try:
            server = socket.create_connection(self.target)
        except OSError:
            client.close()
            return
        for end, other in ((client, server), (server, client)):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.selector.register(end, selectors.EVENT_READ, other)

    def _pass_on(self, source, sink):
        with suppress(OSError):
            if data := source.recv(65536):
                sink.sendall(data)
                return
        for end in (source, sink):
            if end.fileno() != -1:
                self.selector.unregister(end)
                end.close()
