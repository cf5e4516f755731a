"""What a full event costs while every page is open: python -m bench.full_house [--quick]

The pages do what ours do: they load their HTML, and then listen on the event's socket. The
pollers do what a page without its socket does.
"""

import asyncio
import json
import os
import re
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from bench.targets import Figures, hotseat
from tests.rooms.client import answer, pick
from tests.servers import PASSWORD, Server

TABLES = 40
SETS = [["starter/cold-1", "starter/cold-2"]]
POLL_SECONDS = {"guest": 3, "tv": 2, "dashboard": 1.5}
PATIENCE_SECONDS = 10
MOVES_A_SECOND = 20


@dataclass
class Page:
    kind: str
    url: str
    source: str
    headers: dict[str, str]
    token: str = ""
    shown: asyncio.Event = field(default_factory=asyncio.Event)


class Player:
    """Plays a whole table over its seats' sockets, and a new game after each."""

    def __init__(self, house: "House", tickets: list[Any]) -> None:
        self.house, self.rng = house, Random(0)
        self.tickets = {ticket["seat"]: ticket for ticket in tickets}
        self.sockets: dict[int, Any] = {}
        self.seen: dict[int, Any] = {}

    async def sit(self) -> "Player":
        for seat, ticket in self.tickets.items():
            address = f"{self.house.ws}/ws/rooms/{ticket['code']}/"
            self.sockets[seat] = await connect(address, proxy=None, max_queue=None)
            await self.sockets[seat].send(json.dumps({"type": "hello", "token": ticket["token"]}))
            self.seen[seat] = json.loads(await self.sockets[seat].recv())
        return self

    async def move(self) -> float:
        """Milliseconds from sending it until its acknowledgement."""
        if self.seen[0]["status"] == "finished":
            for step in ("rematch", "start"):
                version = (await self.house.at_table(self.tickets[0], step))["version"]
            await self._catch_up(version)
        seat = self.seen[0]["awaited"][0]
        offer = self.rng.choice([o for o in self.seen[seat]["actions"] if o["type"] != "veto"])
        frame = {"type": "action", "id": os.urandom(8).hex(), "action": pick(offer, self.rng)}
        started = time.perf_counter()
        await self.sockets[seat].send(json.dumps(frame))
        while (reply := json.loads(await self.sockets[seat].recv()))["type"] == "snapshot":
            self.seen[seat] = reply
        took = time.perf_counter() - started
        assert reply["type"] == "ack", reply
        await self._catch_up(reply["version"])
        return took * 1000

    async def _catch_up(self, version: int) -> None:
        for seat, socket in self.sockets.items():
            while self.seen[seat]["version"] < version:
                self.seen[seat] = json.loads(await socket.recv())


class House:
    def __init__(self, server: Server) -> None:
        self.server, self.ws = server, server.url.replace("http", "ws")
        self.pages: list[Page] = []
        self.tally: Counter[str] = Counter()
        self.most_threads = 0
        self.locks = cycle((True, False))

    async def request(
        self, method: str, path: str, headers: dict[str, str], body: object = None
    ) -> tuple[int, bytes]:
        """On a connection of its own, since a pool of hundreds would cost more than the server."""
        data = b"" if body is None else json.dumps(body).encode()
        headers = headers | {"Host": "127.0.0.1", "Content-Length": str(len(data))}
        lines = [f"{method} {path} HTTP/1.0", *map(": ".join, headers.items())]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode() + data)
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        self.tally["bytes"] += len(content)
        return int(head.split()[1]), content

    async def post(self, path: str, token: str = "", **body: object) -> Any:
        headers = {"Content-Type": "application/json"} | (_bearer(token) if token else {})
        while (reply := await self.request("POST", f"/api/v1{path}", headers, body))[0] == 503:
            self.tally["told_to_wait"] += 1
            await asyncio.sleep(2)
        assert reply[0] < 300, reply
        return json.loads(reply[1])

    async def at_table(self, ticket: Any, step: str, **body: object) -> Any:
        return await self.post(f"/rooms/{ticket['code']}/{step}", ticket["token"], **body)

    async def fill(self, guests: int) -> Figures:
        """All the guests take their seats at the same moment, and then every table starts."""
        self.server.add_user("olive", "organiser")
        token = self.server.manage("token", "olive").split()[-1]
        event = await self.post("/events", token, name="Full house", starts_at="2031-05-17T20:00Z")
        self.code, seats = event["code"], guests // TABLES
        path, laid = f"/events/{self.code}/tables", {"game": "spicify", "seats": seats}
        tables = [await self.post(path, token, name=f"Table {n}", **laid) for n in range(TABLES)]
        started, cpu = time.perf_counter(), self.cpu_seconds()
        tickets = await asyncio.gather(
            *(
                self.post(f"{path}/{tables[n // seats]['id']}/seats", name=f"Guest {n}", adult=True)
                for n in range(guests)
            )
        )
        figures = {
            "all_seated_s": time.perf_counter() - started,
            "seating_cpu_ms": (self.cpu_seconds() - cpu) / guests * 1000,
            "told_to_wait": self.tally["told_to_wait"],
        }
        by_table = [tickets[first : first + seats] for first in range(0, guests, seats)]
        for table in by_table:
            host = min(table, key=lambda ticket: ticket["seat"])
            # A finished game, so that the pages have standings to show.
            for step in ("start", "end", "rematch", "start"):
                await self.at_table(host, step)
        self.busy_table = await Player(self, by_table[0]).sit()
        self._add_pages(token, [ticket["guest_token"] for ticket in tickets])
        return figures

    def _add_pages(self, token: str, guests: list[str]) -> None:
        url = f"/e/{self.code}"
        for guest in guests:
            self.pages.append(Page("guest", url, f"{url}/now", {"Cookie": f"guest={guest}"}))
        board = self.server.get(f"/api/v1/events/{self.code}/dashboard", headers=_bearer(token))
        secret = answer(board)["tv_url"].partition("#")[2]
        self.pages += [
            Page("tv", f"{url}/tv", f"{url}/tv/now", _bearer(secret), secret) for _ in "12"
        ]
        with httpx.Client(base_url=self.server.url, trust_env=False, timeout=60) as browser:
            form = {"csrfmiddlewaretoken": browser.get("/admin/login/").cookies["csrftoken"]}
            browser.post("/admin/login/", data=form | {"username": "olive", "password": PASSWORD})
            (live,) = re.findall(r'href="(\S+/live/)"', browser.get("/admin/events/event/").text)
            cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
        self.pages.append(Page("dashboard", live, f"{live}now/", cookie))

    async def open_private_table(self) -> Player:
        """Its moves are the timed ones. It is no part of the event, so they change no page."""
        host = await self.post("/rooms", game="spicify", name="Ana", adult=True, sets=SETS)
        other = await self.post(f"/rooms/{host['code']}/seats", name="Bo", adult=True)
        await self.at_table(host, "start")
        return await Player(self, [host, other]).sit()

    async def _get(self, page: Page, path: str) -> int:
        return (await self.request("GET", path, page.headers | {"Accept-Encoding": "gzip"}))[0]

    async def listen(self, page: Page) -> None:
        while await self._get(page, page.url) == 503:
            await asyncio.sleep(2)
        headers = page.headers | {"Origin": self.server.url}
        options: Any = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": 60}
        address = f"{self.ws}/ws/events/{self.code}/"
        hello = {"type": "hello", "page": page.kind, "token": page.token, "language": "en"}
        async with connect(address, additional_headers=headers, **options) as socket:
            await socket.send(json.dumps(hello))
            with suppress(ConnectionClosed):
                async for frame in socket:
                    page.shown.set()
                    self.tally["bytes"] += len(frame)
                    self.tally["updates"] += '"sections":[]' not in frame
        self.tally["failures"] += 1
        page.shown.set()

    async def poll(self, page: Page) -> None:
        await asyncio.sleep(Random().uniform(0, POLL_SECONDS[page.kind]))
        page.shown.set()
        while True:
            try:
                status = await asyncio.wait_for(self._get(page, page.source), PATIENCE_SECONDS)
            except (TimeoutError, OSError):
                status = 0
            self.tally[{200: "updates", 503: "shed"}.get(status, "failures")] += 1
            await asyncio.sleep(POLL_SECONDS[page.kind])

    @asynccontextmanager
    async def pages_open(self, polling: bool) -> AsyncIterator[None]:
        for page in self.pages:
            page.shown.clear()
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task((self.poll if polling else self.listen)(p)) for p in self.pages
            ]
            for page in self.pages:
                await page.shown.wait()
            await asyncio.sleep(1)
            yield
            for task in tasks:
                task.cancel()

    async def play(self, seconds: float, timed: Player | None = None) -> list[float]:
        """One of the event's tables changes each second. The timed moves come at random moments."""
        until, latencies, rng = time.monotonic() + seconds, [], Random(1)

        async def change_a_table() -> None:
            while (now := time.monotonic()) < until:
                await self.busy_table.move()
                # A move shows on the TVs and the dashboard. A lock shows on every guest's page too.
                await self.at_table(self.busy_table.tickets[0], "lock", locked=next(self.locks))
                await asyncio.sleep(now + 1 - time.monotonic())

        changing = asyncio.create_task(change_a_table())
        while timed and time.monotonic() < until:
            latencies.append(await timed.move())
            await asyncio.sleep(rng.expovariate(MOVES_A_SECOND))
        await changing
        return latencies

    async def watch_threads(self) -> None:
        while True:
            self.most_threads = max(self.most_threads, self.status("Threads"))
            await asyncio.sleep(0.1)

    def status(self, name: str) -> int:
        words = Path(f"/proc/{self.server.process.pid}/status").read_text().split()
        return int(words[words.index(f"{name}:") + 1])

    def cpu_seconds(self) -> float:
        stat = Path(f"/proc/{self.server.process.pid}/stat").read_text().rpartition(") ")[2].split()
        return (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def _under_load(house: House, timed: Player, polling: bool, seconds: float) -> Figures:
    """The quiet moves are timed both before and after, so that a drift of the machine cancels."""
    quiet = await house.play(seconds / 4, timed)
    house.tally.clear()
    async with house.pages_open(polling):
        before, started, cpu = house.tally.copy(), time.monotonic(), house.cpu_seconds()
        await house.play(seconds)
        took, during = time.monotonic() - started, house.tally - before
        cores = (house.cpu_seconds() - cpu) / took
        busy = await house.play(seconds / 2, timed)
        failures, memory = house.tally["failures"], house.status("VmRSS") / 1024
    await asyncio.sleep(1)
    quiet += await house.play(seconds / 4, timed)
    return {
        "cores": cores,
        "move_ratio": median(busy) / median(quiet),
        "quiet_move_ms": median(quiet),
        "updates_per_s": during["updates"] / took,
        "kb_per_s": during["bytes"] / took / 1000,
        "shed": during["shed"],
        "failures": failures,
        "memory_mb": memory,
        "most_threads": house.most_threads,
    }


async def _measure(server: Server, guests: int, quick: bool) -> dict[str, Figures]:
    house = House(server)
    watching = asyncio.create_task(house.watch_threads())
    figures = {"arriving": await house.fill(guests)}
    timed = await house.open_private_table()
    figures["pushed"] = await _under_load(house, timed, False, 8 if quick else 20)
    if not quick:
        figures["polling"] = await _under_load(house, timed, True, 20)
    watching.cancel()
    return figures


def measure_house(guests: int, postgres: bool, quick: bool) -> dict[str, Figures]:
    with hotseat(postgres=postgres) as server:
        return asyncio.run(_measure(server, guests, quick))


def full_houses(quick: bool) -> Iterator[tuple[str, Figures]]:
    for guests, postgres in [(240, False), (240, True), (640, False), (640, True)][: quick or None]:
        for name, figures in measure_house(guests, postgres, quick).items():
            yield f"{guests} guests on {'PostgreSQL' if postgres else 'SQLite'}, {name}", figures


if __name__ == "__main__":
    for line in full_houses("--quick" in sys.argv):
        print(*line, flush=True)
