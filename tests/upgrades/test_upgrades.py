import json
import shutil
from io import StringIO

import pytest
from django.core.management import call_command

from tests.rooms.client import Seat, answer, play_to_the_end
from tests.servers import Server
from tests.upgrades.promises import promises
from tests.upgrades.record import DECK_FILES, FIXTURES, SCHEMA

every_version = pytest.mark.parametrize("folder", sorted(FIXTURES.iterdir()), ids=lambda f: f.name)


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def is_part_of(old, new):
    """Later versions may add keys to a view."""
    if isinstance(old, dict):
        return all(key in new and is_part_of(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_part_of, old, new))
    return old == new


@every_version
def test_stored_games_open_as_they_were_and_play_to_the_end(folder, tmp_path):
    expected = read_json(folder / "expected.json")
    server = Server(tmp_path, HOTSEAT_ROOM_RETENTION_HOURS="1000000")
    server.manage("restore", shutil.make_archive(tmp_path / "backup", "zip", folder / "database"))
    with server:
        account = {"Authorization": f"Bearer {expected['account_token']}"}
        assert answer(server.get("/api/v1/decks/starter", headers=account))["slug"] == "starter"
        for tickets in expected["rooms"]:
            seats = [Seat(server.url, ticket) for ticket in tickets]
            for seat, ticket in zip(seats, tickets, strict=True):
                assert is_part_of(ticket["view"], seat.snapshot()["view"])
            assert len(play_to_the_end(seats)["result"]["scores"]) == len(seats)


@every_version
@pytest.mark.parametrize("name", DECK_FILES)
def test_an_exported_deck_reads_as_it_did(folder, name):
    call_command("deck", "check", str(folder / name), stdout=(printed := StringIO()))
    cards = read_json(folder / "expected.json")["cards"]
    assert is_part_of(cards, json.loads(printed.getvalue())["cards"])


def test_nothing_in_the_api_is_removed_or_renamed(client):
    served = client.get("/api/v1/openapi.json").json()
    assert sorted(promises(read_json(SCHEMA)) - promises(served)) == []


def test_a_renamed_field_would_be_noticed():
    committed = read_json(SCHEMA)
    renamed = json.loads(json.dumps(committed).replace('"token"', '"key"'))
    assert "POST /api/v1/rooms > 201 > token" in promises(committed) - promises(renamed)
