"""Tables of players who go on playing over real sockets, whatever happens to the server."""

import json
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from itertools import cycle
from random import Random

import httpx
from websockets.exceptions import WebSocketException

from tests.faults.ledger import Ledger
from tests.rooms.client import pick, start_game
from tests.servers import wait_until

PLAYERS = 4
THINKING_SECONDS = 0.03
RETRY_SECONDS = 0.2


def through(server_url, seat):
    """The same seat, talking to another server."""
    moved = copy(seat)
    moved.url = server_url
    return moved


class Player:
    """Like the browser, it reconnects by itself, and sends a move again until it is answered."""

    def __init__(self, table, seat, ledger):
        self.table, self.seat, self.ledger = table, seat, ledger
        self.rng = Random(seat.seat)
        self.snapshot = self.pending = None
        self.next_version = 0

    @property
    def is_done(self):
        finished = self.snapshot and self.snapshot["status"] == "finished" and not self.pending
        return finished or self.table.party.is_over

    def run(self):
        while not self.is_done:
            at_least = self.ledger.high_water()
            with suppress(OSError, WebSocketException), self.seat.socket(hello=False) as socket:
                self._play(socket, at_least)
            self.snapshot = self.snapshot if self.is_done else None
            time.sleep(RETRY_SECONDS)

    def _play(self, socket, at_least):
        socket.send(type="hello", token=self.seat.token)
        is_sent = False
        while not self.is_done:
            try:
                frame = json.loads(socket.connection.recv(RETRY_SECONDS))
            except TimeoutError:
                frame = {"type": "silence"}
            if frame["type"] == "snapshot":
                at_least, self.snapshot = self.ledger.saw(frame, at_least), frame
            elif frame["type"] != "silence":
                self._take_answer(frame)
                is_sent = False
            if self.snapshot and not is_sent and (move := self.pending or self._choose()):
                self.pending, is_sent = move, True
                time.sleep(THINKING_SECONDS)
                socket.send(type="action", **move)

    def _take_answer(self, frame):
        if frame.get("code") == "unavailable":
            self.table.told_to_try_again += 1
            time.sleep(RETRY_SECONDS)
            return
        assert frame["id"] == self.pending["id"], frame
        if frame["type"] == "ack":
            self.ledger.acknowledge(self.seat.seat, self.pending["action"], frame["version"])
            self.table.moves += 1
            self.next_version = frame["version"]
        self.pending = None

    def _choose(self):
        snapshot = self.snapshot
        if self.table.party.is_resting or snapshot["version"] < self.next_version:
            return None
        self.next_version = snapshot["version"] + 1
        offers = [offer for offer in snapshot["actions"] if offer["type"] != "veto"]
        # Now and then a challenge out of turn races the next play.
        if offers and (snapshot["you"] in snapshot["awaited"] or self.rng.random() < 0.1):
            return {"id": uuid.uuid4().hex, "action": pick(self.rng.choice(offers), self.rng)}
        return None


class Table:
    """Plays one game after another."""

    def __init__(self, party, game):
        self.party, self.game = party, game
        self.players, self.ledgers = [], []
        self.moves = self.told_to_try_again = 0

    def run(self):
        while not self.party.is_over:
            seats = None if self.party.is_resting else self._start_game()
            if not seats:
                time.sleep(RETRY_SECONDS)
                continue
            self.ledgers.append(ledger := Ledger())
            spread = map(through, cycle(self.party.urls), seats)
            self.players = [Player(self, seat, ledger) for seat in spread]
            self.party.playing += [self.party.threads.submit(each.run) for each in self.players]
            while not all(player.is_done for player in self.players):
                time.sleep(RETRY_SECONDS)

    def _start_game(self):
        try:
            return start_game(self.party.urls[0], self.game, PLAYERS)
        except httpx.TransportError:
            return None
        except AssertionError as refused:
            if '"unavailable"' not in str(refused):
                raise
            self.told_to_try_again += 1
            return None

    def has_caught_up(self):
        if any(player.pending or not player.snapshot for player in self.players):
            return False
        stored = self.players[0].seat.snapshot()["view"]["log"]
        return all(player.snapshot["view"]["log"] == stored for player in self.players)


class Party:
    """A table's players are spread over all the servers in `urls`."""

    def __init__(self, urls, games=("spicy", "spicify")):
        self.urls = urls
        self.is_resting = self.is_over = False
        self.tables = [Table(self, game) for game in games]
        self.threads = ThreadPoolExecutor(len(games) * (2 * PLAYERS + 1))
        self.playing = []

    def __enter__(self):
        self.playing += [self.threads.submit(table.run) for table in self.tables]
        return self

    def __exit__(self, *error):
        self.is_over = True
        self.threads.shutdown()

    def wait_until(self, condition):
        def holds():
            for thread in self.playing:
                if thread.done():
                    thread.result()
            return condition()

        wait_until(holds, 90)

    def play_on(self, moves=8):
        """Return once every table has made that many more moves."""
        goals = [(table, table.moves + moves) for table in self.tables]
        self.wait_until(lambda: all(table.moves >= goal for table, goal in goals))

    def audit(self):
        """Stop playing, wait for every client to catch up, and list what went wrong."""
        self.is_resting = True
        self.wait_until(lambda: all(table.has_caught_up() for table in self.tables))
        ledgers = [ledger for table in self.tables for ledger in table.ledgers]
        return {
            "lost": [move for ledger in ledgers for move in ledger.all_lost()],
            "doubled": [move for ledger in ledgers for move in ledger.all_doubled()],
        }
