"""What a move or a waking phone costs in bytes, on the disk and on the wire."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

from bench.targets import Figures, hotseat
from tests.rooms.client import Seat, Socket, answer, http, pick
from tests.servers import Server

SET_SIZE = 200
BIG_DECK = 800
MOVES = 400
WATCHERS = (125, 250)


def measure_costs() -> Figures:
    with hotseat() as server:
        server.manage("adduser", "olive", "--role", "organiser")
        token = server.manage("token", "olive").split()[-1]
        sets = {count: _publish(server, count) for count in (13, BIG_DECK)}

        def game(cards: int) -> list[Seat]:
            return _start(server, token, sets[cards])

        small, big = _disk_a_move(server, game(13)), _disk_a_move(server, game(BIG_DECK))
        figures = {"disk_kb_13": small, "disk_kb_800": big, "disk_ratio": big / small}
        for count in WATCHERS:
            figures[f"move_kb_{count}_watchers"] = _sent_by_a_move(game(13), count)
        return figures | {"wake_kb": _sent_on_waking(game(BIG_DECK))}


def _publish(server: Server, count: int) -> list[str]:
    cards = [
        {"set": f"set-{n // SET_SIZE}", "text": f"Tell us of day {n}. " * 8, "heat": "cold"}
        for n in range(count)
    ]
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "deck.json")).write_text(json.dumps({"cards": cards}))
        server.manage("deck", "import", file, f"--slug=d{count}", "--owner=olive", "--publish")
    return sorted({f"d{count}/{card['set']}" for card in cards})


def _start(server: Server, token: str, sets: list[str]) -> list[Seat]:
    """Two teams of two, and each draws the whole deck."""
    room = {"game": "spicify", "name": "Ana", "adult": True, "sets": [sets]}
    made = http(server.url).post("/rooms", json=room, headers={"Authorization": f"Bearer {token}"})
    host = Seat(server.url, answer(made, 201))
    seats = [host, *map(host.join, ("Bo", "Cy", "Dee"))]
    host.post("/start")
    return seats


@contextmanager
def _page(seat: Seat, **hello: str) -> Iterator[Socket]:
    with seat.socket(hello=False, max_size=None, max_queue=None) as socket:
        socket.send(type="hello", token=seat.token, updates=True, **hello)
        yield socket


def _moves(seats: Sequence[Seat], only: Sequence[str] = ()) -> Iterator[None]:
    rng = Random(0)
    with ExitStack() as stack:
        sockets = [stack.enter_context(seat.socket(max_size=None)) for seat in seats]
        seen = [socket.first for socket in sockets]
        while seen[0]["status"] == "playing":
            seat, version = seen[0]["awaited"][0], seen[0]["version"]
            offers = [o for o in seen[seat]["actions"] if o["type"] != "veto"]
            offer = rng.choice([o for o in offers if o["type"] in only] or offers)
            sockets[seat].send(type="action", id=str(version), action=pick(offer, rng))
            seen = [each.until(lambda frame, v=version: frame["version"] > v) for each in sockets]
            yield


def _disk_a_move(server: Server, seats: Sequence[Seat]) -> float:
    def written() -> int:
        fields = Path(f"/proc/{server.process.pid}/io").read_text().split()
        return int(fields[fields.index("write_bytes:") + 1])

    before = written()
    count = sum(1 for _ in zip(range(MOVES), _moves(seats), strict=False))
    return (written() - before) / count / 1000


def _kb_waiting(sockets: Sequence[Socket]) -> float:
    total = 0
    for socket in sockets:
        socket.send(type="ping")
        while '"pong"' not in (frame := socket.connection.recv(60, decode=False).decode())[:20]:
            total += len(frame.encode())
    return total / 1000


def _sent_by_a_move(seats: Sequence[Seat], watchers: int) -> float:
    """The move is a draw, which is the dearest: it brings a card."""
    watching = [seats[0].join(f"Watcher {n}", watch=True) for n in range(watchers)]
    with ExitStack() as stack:
        sockets = [stack.enter_context(_page(seat)) for seat in (*seats, *watching)]
        _kb_waiting(sockets)
        seats[seats[0].snapshot()["awaited"][0]].do("draw")
        return _kb_waiting(sockets)


def _sent_on_waking(seats: Sequence[Seat]) -> float:
    """To the whole table, as one phone hides its page, loses its socket and comes back."""
    for _ in _moves(seats, only=("refuse",)):
        pass
    with ExitStack() as stack:
        table = [stack.enter_context(_page(seat)) for seat in seats[1:]]
        with _page(seats[0]) as phone:
            tag = phone.receive()["result_tag"]
            phone.send(type="visibility", visible=False)
            _kb_waiting([phone, *table])
        with _page(seats[0], result_tag=tag) as phone:
            return _kb_waiting([phone, *table])


if __name__ == "__main__":
    print(measure_costs())
