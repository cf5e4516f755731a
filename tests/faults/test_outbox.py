"""A decision reaches its room although the process that made it died before it could say so."""

from tests.rooms.client import start_game
from tests.servers import Server, wait_until

APPROVE_AND_DIE = """
import os
from decks.access import SYSTEM
from decks.moderation.services.reviewing import decide
from decks.moderation.signals import outbox_entry_stored
outbox_entry_stored.receivers.clear()
outbox_entry_stored.connect(lambda **_: os._exit(9), weak=False)
decide(user=SYSTEM, pk=1, revision=1, decision="approve")
"""


def test_the_next_start_delivers_an_approved_card(tmp_path):
    with Server(tmp_path) as server:
        ana, _ = start_game(server.url, "spicify")

        def cold_cards():
            return ana.snapshot()["view"]["teams"][0]["piles"]["cold"]

        ana.post("/submissions", 201, text="Hum a tune.")
        server.kill()
        assert server.attempt("shell", "-c", APPROVE_AND_DIE).returncode == 9
        server.start()
        wait_until(lambda: cold_cards() == 14)
