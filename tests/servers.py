"""A real `hotseat serve` on loopback, with a data folder of its own."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]
DATABASE = "data/hotseat.sqlite3"
PASSWORD = "correct horse battery"
_accounts = {}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


@cache
def _new_database():
    """Migrating takes longer than all the rest of a start, so it is done once."""
    with tempfile.TemporaryDirectory() as folder:
        Server(folder).manage("deck", "export", "starter", Path(folder, "deck.json"))
        with closing(sqlite3.connect(Path(folder, DATABASE))) as database:
            return database.serialize()


class Server:
    def __init__(self, folder, *flags, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.flags = flags
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        self.command = [sys.executable, str(ROOT / "manage.py")]
        inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "hotseat.settings",
            "HOTSEAT_DATA_DIR": str(self.folder / "data"),
            "HOTSEAT_RATE_LIMITS": "off",
            "HOTSEAT_LOG_ERROR_TEXT": "on",
            # Browser tests map this name to loopback, to get a page that is no secure context.
            "HOTSEAT_ALLOWED_HOSTS": "party.test",
            **environment,
        }

    def start(self):
        database = self.folder / DATABASE
        if not (database.parent.exists() or self.environment.get("DATABASE_URL")):
            database.parent.mkdir(0o700)
            database.write_bytes(_new_database())
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.flags],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_serving, 120)
        return self

    def _is_serving(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=30, **options)

    def worker_ids(self):
        """The living workers that this server's supervisor has started."""
        log = self.log.read_text().rpartition("Hotseat is at")[2]
        started = re.findall(r"Started worker (\d+)", log)
        ended = re.findall(r"Worker (\d+) ended", log)
        return [int(worker) for worker in started if worker not in ended]

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def attempt(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def manage(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def add_user(self, name, role):
        """Create an account whose password is `PASSWORD`."""
        if self.environment.get("DATABASE_URL"):
            self._create_user(name, role)
            return
        # Starting Django takes seconds, so a role's first account is the pattern for the rest.
        with closing(sqlite3.connect(self.folder / DATABASE, timeout=30)) as database, database:
            if role in _accounts:
                row = _accounts[role] | {"id": None, "username": name}
                marks = ", ".join("?" * len(row))
                database.execute(f"INSERT INTO accounts_user VALUES ({marks})", [*row.values()])
            else:
                self._create_user(name, role)
                database.row_factory = sqlite3.Row
                found = database.execute("SELECT * FROM accounts_user WHERE username = ?", [name])
                _accounts[role] = dict(found.fetchone())

    def _create_user(self, name, role):
        self.manage(
            "shell",
            "-c",
            f"User.objects.create_user({name!r}, password={PASSWORD!r}, role={role!r})",
        )

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
