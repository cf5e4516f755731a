"""A real `hotseat serve` on loopback, with a data folder of its own."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]
PASSWORD = "correct horse battery"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Server:
    def __init__(self, folder, *flags, **environment):
        self.folder = Path(folder)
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
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        done = subprocess.run(
            [*self.command, *arguments], env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def add_user(self, name, role):
        """Create an account whose password is `PASSWORD`."""
        self.manage(
            "shell",
            "-c",
            f"User.objects.create_user({name!r}, password={PASSWORD!r}, role={role!r})",
        )

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
