"""A seat's allowances, without a server."""

import pytest
from asgiref.sync import async_to_sync

from games.refusals import TooFast
from hotseat.rooms import rates
from hotseat.rooms.api.calls import seat_token


@async_to_sync
async def present(request, times):
    return [await seat_token(request) for _ in range(times)]


def test_a_seat_may_look_after_every_move_of_a_game_and_looking_never_blocks_a_move(rf, settings):
    settings.RATE_LIMITS = True
    headers = {"Authorization": "Bearer a-keen-script"}
    look, move = rf.get("/", headers=headers), rf.post("/", headers=headers)
    present(look, 500)
    with pytest.raises(TooFast):
        present(look, 2 * rates.SEAT_READS.most + 1)
    assert present(move, 1)[0].token == "a-keen-script"
