"""Sockets that ask for only the parts of a snapshot that change."""

from contextlib import contextmanager

import pytest

from tests.rooms.client import start_game


@contextmanager
def updating(seat, **hello):
    with seat.socket(hello=False) as socket:
        socket.send(type="hello", token=seat.token, updates=True, **hello)
        yield socket


def assembled(updates):
    parts = {name: part for update in updates for name, part in update["parts"].items()}
    view = parts.pop("public_view") | parts.pop("private_view")
    return {name: value for part in parts.values() for name, value in part.items()} | {"view": view}


@pytest.mark.parametrize(("game", "move"), [("spicy", "pass"), ("spicify", "draw")])
def test_updates_add_up_to_the_snapshot_and_a_move_sends_no_names(server, game, move):
    ana, bo = start_game(server.url, game)
    with updating(bo) as socket:
        updates = socket.drain()
        ana.do(move)
        (moved,) = socket.drain()
        assert not {"people", "me", "result"} & set(moved["parts"])
        updates.append(moved)
        for change in ("/pause", "/resume", "/end", "/rematch"):
            assert assembled(updates) == bo.snapshot()
            ana.post(change)
            updates += socket.drain()
        assert assembled(updates) == bo.snapshot()


def test_a_waking_phone_has_no_result_sent_again(server):
    ana, bo = start_game(server.url, "spicify")
    ana.post("/end")
    with updating(ana) as table:
        with updating(bo) as phone:
            first = phone.receive()
            assert first["parts"]["result"]["result"]["reason"] == "ended_by_host"
            table.drain()
            phone.send(type="visibility", visible=False)
            assert set(table.until("update")["parts"]) == {"room", "people"}
        with updating(bo, result_tag=first["result_tag"]) as phone:
            assert "result" not in phone.receive()["parts"]
            ana.post("/rematch")
            assert assembled([first, *phone.drain()])["result"] is None
        with updating(bo, result_tag=first["result_tag"]) as phone:
            assert phone.receive()["parts"]["result"] == {"result": None}
