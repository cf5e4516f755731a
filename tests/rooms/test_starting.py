import pytest

from hotseat.rooms.transitions import hosting, lobby
from tests.rooms.table import COLD_SET, Table


@pytest.mark.parametrize(("game", "players"), [("spicy", 3), ("spicify", 2), ("spicify", 4)])
def test_chance_can_choose_any_starter(game, players):
    room = Table(game, players).room
    content = ((COLD_SET,),) if game == "spicify" else ()
    # A fair draw misses one of four seats in 100 games about once in 10^12 runs.
    games = (lobby.start(room, content, 0) for _ in range(100))
    assert {room.engine.awaited(game.play)[0] for game in games} == set(range(players))


def test_the_game_number_rises_at_each_start():
    table = Table()
    steps = (table.start, lambda: table.do(hosting.end), lambda: table.do(lobby.rematch))
    assert table.room.game_number == 0
    assert [step().room.game_number for step in steps * 2] == [1, 1, 1, 2, 2, 2]
