"""What earlier versions stored opens whole, and play goes on."""

import shutil

import pytest

from tests.rooms.client import answer, play_to_the_end
from tests.servers import Server, wait_until
from tests.upgrades.evening import ask, call, cards_left, seat_of
from tests.upgrades.promises import is_part_of
from tests.upgrades.record import FIXTURES, SETTINGS, read_json


def backup_in(folder, scratch):
    if (folder / "database").exists():
        return shutil.make_archive(scratch / "backup", "zip", folder / "database")
    return folder / "backup.zip"


def approve_the_waiting_card(url, token, seat):
    (card,) = answer(call(url, token, "GET", "/submissions?status=pending"))["items"]
    before, verdict = cards_left(seat), {"revision": card["revision"], "decision": "approve"}
    answer(call(url, token, "POST", f"/submissions/{card['id']}/decision", **verdict))
    wait_until(lambda: cards_left(seat) > before)


@pytest.mark.parametrize("folder", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
def test_a_backup_opens_as_it_was_and_its_games_play_to_the_end(folder, tmp_path):
    expected = read_json(folder / "expected.json")
    server = Server(tmp_path, **SETTINGS)
    url, token = server.url, expected["account_token"]
    server.manage("restore", backup_in(folder, tmp_path))
    with server:
        assert answer(call(url, token, "GET", "/decks/starter"))["slug"] == "starter"
        listed = answer(server.get("/api/v1/decks?playable=true"))["items"]
        translated = {deck["slug"] for deck in listed if len(deck["translations"]) == 4}
        assert translated == {"starter", "ice-breaker", "date-night", "far-apart"}
        rooms = [[seat_of(url, ticket) for ticket in tickets] for tickets in expected["rooms"]]
        if "event" in expected:
            # The last room's views were recorded with the card that is still in the outbox.
            teams = expected["rooms"][-1][0]["view"]["teams"]
            due = sum(sum(team["piles"].values()) for team in teams)
            wait_until(lambda: cards_left(rooms[-1][0]) == due)
        for seats, tickets in zip(rooms, expected["rooms"], strict=True):
            for seat, ticket in zip(seats, tickets, strict=True):
                assert is_part_of(ticket["view"], seat.snapshot()["view"])
        for question, recorded in expected.get("answers", []):
            assert is_part_of(recorded, ask(url, *question)), question[1]
        if "event" in expected:
            approve_the_waiting_card(url, token, rooms[-1][0])
        for seats in rooms:
            assert len(play_to_the_end(seats)["result"]["scores"]) == len(seats)
        if "event" in expected:
            tables = answer(call(url, token, "GET", f"{expected['event']}/dashboard"))["tables"]
            assert [table["status"] for table in tables[1:]] == ["finished", "finished"]
