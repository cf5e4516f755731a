"""Throwaway PostgreSQL, Redis and nginx on loopback."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.servers import free_port, is_listening, wait_until


def find_program(name):
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    assert found, f"{name} is not installed; scripts/test installs it"
    return found


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hotseat-service-"))
        self.log = self.folder / "log"
        self.port = free_port()
        self.run_as = {}

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, **self.run_as
            )
        wait_until(self._is_up, 120)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.answers()

    def answers(self):
        return is_listening(self.port)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    stop_signal = signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [find_program("redis-server"), *address, "--save", ""]


class Postgres(Service):
    # An immediate shutdown: like a crash, it leaves the next start to recover from the log.
    stop_signal = signal.SIGQUIT

    def __init__(self, *settings):
        super().__init__()
        self.settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", *settings]
        self.numbers = count(1)
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self.run_as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        options = [
            "--no-sync",
            "--auth=trust",
            "--username=hotseat",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
        ]
        subprocess.run(
            [find_program("initdb"), *options, "data"],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **self.run_as,
        )

    def command(self):
        settings = [f"--{setting}" for setting in self.settings]
        return [find_program("postgres"), "-D", "data", "-p", str(self.port), *settings]

    def url(self, database="postgres"):
        return f"postgres://hotseat@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def answers(self):
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        name = f"hotseat_{next(self.numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def refuse_writes(self, refuse):
        self.execute(f"ALTER SYSTEM SET default_transaction_read_only = {refuse}")
        self.execute("SELECT pg_reload_conf()")


class PgBouncer(Service):
    """In transaction mode, as hosted databases offer it."""

    def __init__(self, postgres):
        super().__init__()
        self.run_as = postgres.run_as
        self.folder.chmod(0o755)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=hotseat\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\n"
        )

    def command(self):
        return [find_program("pgbouncer"), "pgbouncer.ini"]
