"""An outside client of the public API, over real HTTP and real sockets."""

import json
import uuid
from contextlib import contextmanager
from functools import cache
from random import Random

import httpx
from websockets.sync.client import connect

NAMES = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]
NO_WAITING = {"challenge_seconds": 0, "last_card_seconds": 0}


@cache
def http(url):
    return httpx.Client(base_url=f"{url}/api/v1", trust_env=False, verify=False, timeout=60)


def answer(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def pick(offer, rng=None):
    """An action made from an offer, as the API's docs say."""
    choose = rng.choice if rng else lambda values: values[0]
    choices = {name: choose(values) for name, values in offer.get("choices", {}).items()}
    return {"type": offer["type"], "at": offer["at"], **choices}


class Seat:
    def __init__(self, url, ticket):
        self.url = url
        self.code, self.seat, self.token = ticket["code"], ticket["seat"], ticket["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def call(self, method, path="", **body):
        return http(self.url).request(
            method, f"/rooms/{self.code}{path}", json=body or None, headers=self.headers
        )

    def snapshot(self):
        return answer(self.call("GET"))

    def post(self, path, status=200, **body):
        return answer(self.call("POST", path, **body), status)

    def act(self, action, id=None):
        return self.call("POST", "/actions", id=id or uuid.uuid4().hex, action=action)

    def offer(self, kind):
        return next((o for o in self.snapshot()["actions"] if o["type"] == kind), None)

    def do(self, kind, **choices):
        return answer(self.act(pick(self.offer(kind)) | choices))

    def knock(self, name, path="/seats", **body):
        return http(self.url).post(f"/rooms/{self.code}{path}", json={"name": name, **body})

    def join(self, name, **body):
        return Seat(self.url, answer(self.knock(name, **{"adult": True} | body), 201))

    @contextmanager
    def socket(self, hello=True, **options):
        address = f"{self.url.replace('http', 'ws', 1)}/ws/rooms/{self.code}/"
        with connect(address, proxy=None, open_timeout=60, **options) as connection:
            socket = Socket(connection)
            if hello:
                socket.send(type="hello", token=self.token)
                socket.first = socket.receive()
            yield socket


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.connection.recv(timeout=60))

    def until(self, wanted):
        """The next frame of that type, or the next snapshot for which the function holds."""
        while True:
            frame = self.receive()
            if frame["type"] == wanted:
                return frame
            if callable(wanted) and frame["type"] == "snapshot" and wanted(frame):
                return frame

    def drain(self):
        """Every frame that the server had sent before it answered a ping."""
        self.send(type="ping")
        frames = []
        while (frame := self.receive())["type"] != "pong":
            frames.append(frame)
        return frames


def open_room(url, game="spicy", players=2, **body):
    """The seats of a new room, the host's first."""
    body = {"game": game, "name": NAMES[0], "adult": True, **body}
    host = Seat(url, answer(http(url).post("/rooms", json=body), 201))
    return [host, *(host.join(name) for name in NAMES[1:players])]


def start_game(url, game="spicy", players=2, **body):
    if game == "spicy":
        body.setdefault("rules", NO_WAITING)
    seats = open_room(url, game, players, **body)
    seats[0].post("/start", starter=0)
    return seats


def play_to_the_end(seats, seed=0):
    """Random legal play by whoever is awaited. Gives the last snapshot."""
    rng = Random(seed)
    by_number = {seat.seat: seat for seat in seats}
    snapshot = seats[0].snapshot()
    while snapshot["status"] != "finished":
        seat = by_number[rng.choice(snapshot["awaited"])]
        if seat.seat != snapshot["you"]:
            snapshot = seat.snapshot()
        snapshot = answer(seat.act(pick(rng.choice(snapshot["actions"]), rng)))
    return snapshot
