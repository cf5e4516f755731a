import json

import pytest

from hotseat.rooms.api.responses import Snapshot
from tests.rooms import snapshot_types
from tests.rooms.client import play_to_the_end, start_game


def test_the_browsers_types_are_those_of_the_schema():
    stale = "Run `python tests/rooms/snapshot_types.py`"
    assert snapshot_types.TARGET.read_text() == snapshot_types.source(), stale


@pytest.mark.parametrize(("game", "players"), [("spicy", 3), ("spicify", 4)])
def test_real_snapshots_have_exactly_the_schemas_fields_and_types(server, game, players):
    seats = start_game(server.url, game, players)
    host = seats[0]
    host.post("/screens", 201, hide_text=True)
    snapshots = [host.post("/corrections", seat=1, points=2), host.post("/pause")]
    host.post("/resume")
    for snapshot in [*snapshots, play_to_the_end(seats), host.post("/rematch")]:
        parsed = Snapshot.model_validate_json(json.dumps(snapshot), strict=True)
        # A field that the schema lacks is dropped here, at any depth.
        assert parsed.model_dump(mode="json") == snapshot
