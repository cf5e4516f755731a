import errno
import io
import socket
import sys
import threading
import webbrowser
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from hotseat.accounts.links import first_admin_path, has_admin
from hotseat.http.addresses import lan_url, remember_served_url
from hotseat.http.lan import is_behind_wsl
from hotseat.ops.backups import safety
from hotseat.ops.database import bring_up_to_date, schema_lock
from hotseat.ops.supervisor import supervise
from hotseat.ops.worker import serve_on

MAX_WORKERS = 64
# Every phone reconnects at once after a restart.
BACKLOG = 4096
SECONDS_TO_START = 2
WSL_ADVICE = (
    "Phones cannot reach this WSL system, which has a network of its own. Run scripts\\run.cmd in "
    "Windows instead, or set networkingMode=mirrored in .wslconfig and restart WSL."
)
WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


class Command(BaseCommand):
    help = "Bring the database up to date, then serve Hotseat."

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
        parser.add_argument("--lan", action="store_true", help="let phones on this network in")
        parser.add_argument(
            "--open", action="store_true", help="show it in this computer's browser"
        )
        parser.add_argument("--workers", type=int, default=1, help="needs PostgreSQL and Redis")
        parser.add_argument(
            "--worker-ports",
            type=int,
            metavar="FIRST",
            help="also give each worker a port of its own, from this one up, for a proxy",
        )

    def handle(self, *args: Any, port: int, workers: int, **options: Any) -> None:
        _check_workers(workers)
        listener, first = _listen(port), options.get("worker_ports")
        listeners = [
            [listener, _listen(first + number, "--worker-ports")] if first else [listener]
            for number in range(workers)
        ]
        with schema_lock():
            if safety.is_damaged():
                raise CommandError(safety.advice_for_damage())
        bring_up_to_date()
        first_page = self._announce(listener.getsockname()[1])
        if options["open"]:
            opening = threading.Timer(SECONDS_TO_START, webbrowser.open, [first_page])
            opening.daemon = True
            opening.start()
        connection.close()
        if workers > 1:
            connection.close_pool()  # type: ignore[attr-defined]
            supervise(listeners)
        else:
            serve_on(*listeners[0])

    def _announce(self, port: int) -> str:
        """Gives the page where the host begins."""
        host = "127.0.0.1" if settings.BIND.is_unspecified else settings.BIND
        local = f"http://{host}:{port}"
        remember_served_url(lan_url(port) or local)
        site = settings.PUBLIC_URL or local
        self.stdout.write(f"Hotseat is at {site}" + (f" (here: {local})" if site != local else ""))
        if not settings.PROXIES:
            self._invite_phones(port)
        if path := "" if has_admin() else first_admin_path():
            self.stdout.write("\nCreate the first admin with this one-time link:")
            self.stdout.write(site + path)
        self.stdout.flush()
        return site + path

    def _invite_phones(self, port: int) -> None:
        if settings.BIND.is_loopback:
            self.stdout.write("Only this computer can open it. Add --lan to let phones in.")
        elif is_behind_wsl() and not settings.PUBLIC_URL:
            self.stdout.write(WSL_ADVICE)
        elif url := settings.PUBLIC_URL or lan_url(port):
            if self.stdout.encoding.lower().startswith("utf"):
                self.stdout.write(_terminal_qr(url, coloured=self.stdout.isatty()))
            self.stdout.write(f"Phones on the same Wi-Fi: {url}")
        else:
            self.stdout.write("This computer is on no network, so phones cannot reach it yet.")


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MAX_WORKERS:
        raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}.")
    if workers > 1 and sys.platform == "win32":
        raise CommandError("On Windows, Hotseat runs as one process. Leave out --workers.")
    needs = {
        "PostgreSQL (DATABASE_URL)": connection.vendor == "postgresql",
        "Redis (REDIS_URL)": settings.REDIS_URL,
    }
    if workers > 1 and (missing := [name for name, present in needs.items() if not present]):
        raise CommandError(
            f"Several workers need {' and '.join(missing)}: they share their rooms through "
            "PostgreSQL, and tell one another of moves through Redis. One worker needs neither."
        )


def _listen(port: int, flag: str = "--port") -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"{flag} must be from 0 to 65535.")
    try:
        return socket.create_server((str(settings.BIND), port), backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what uses it, or pick another with {flag}."
            ) from None
        raise CommandError(f"Cannot listen there ({flag}, HOTSEAT_BIND): {error}") from None


def _terminal_qr(url: str, *, coloured: bool) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # The drawing is for a dark terminal, and not every camera reads its negative.
    style = WHITE_ON_BLACK if coloured else "{}"
    return "\n".join(map(style.format, drawing.getvalue().splitlines()))
