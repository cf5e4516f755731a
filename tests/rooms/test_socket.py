"""The rooms' socket, against a real server."""

import json
import socket
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from hotseat.rooms.consumer import MAX_SOCKETS_PER_SEAT
from tests.rooms.client import Seat, answer, open_room, pick, start_game


@pytest.fixture
def url(server):
    return server.url


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until("never")
    return closed.value.rcvd.code


def test_a_move_is_acknowledged_once_and_then_shown_to_everyone(url):
    ana, bo = start_game(url)
    with ana.socket() as first, bo.socket() as second:
        assert first.first == {"type": "snapshot"} | ana.snapshot()
        frame = {"type": "action", "id": "a", "action": pick(ana.offer("play"))}
        first.send(**frame)
        ack = first.receive()
        assert ack == {"type": "ack", "id": "a", "version": first.first["version"] + 1}
        assert first.receive()["view"]["stack"] == second.receive()["view"]["stack"] == 1
        first.send(**frame)
        assert first.drain() == [ack]
        assert second.drain() == []


def test_a_move_over_http_reaches_the_sockets(url):
    ana, bo = start_game(url)
    with bo.socket() as client:
        version = ana.do("pass")["version"]
        assert client.receive()["version"] == version


def test_a_change_of_limits_sends_nobody_else_a_frame(url):
    ana, bo = start_game(url, "spicify")
    with ana.socket() as client:
        answer(bo.call("PUT", "/limits", max_clothes=0))
        assert client.drain() == []


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)
actions = st.fixed_dictionaries(
    {"type": st.sampled_from(["play", "challenge", "draw", "pick"]) | json_values},
    optional=dict.fromkeys(("at", "card", "claim", "trait", "heat", "extras"), json_values),
)
frames = st.fixed_dictionaries(
    {"type": st.sampled_from(["action", "hello", "switch", "snapshot"]) | json_values},
    optional={"id": st.just("x") | json_values, "action": actions | json_values},
)


@pytest.mark.parametrize("game", ["spicy", "spicify"])
def test_any_junk_gets_an_error_and_changes_nothing(url, game):
    ana, _ = start_game(url, game)
    with ana.socket() as client:

        @settings(max_examples=150)
        @given(frames.map(json.dumps) | st.text(min_size=1) | st.binary(min_size=1))
        def send(junk):
            client.connection.send(junk)
            assert set(client.receive()) == {"type", "id", "code", "message"}

        send()
        client.connection.send("[" * 10_000)
        assert client.receive()["code"] == "malformed"
        client.send(type="action", id="big", action={"type": "a" * 100_000})
        assert [(f["id"], f["code"]) for f in client.drain()] == [("big", "too_large")]
        assert ana.snapshot()["version"] == client.first["version"]


def test_a_flood_is_answered_in_order(url):
    (ana,) = open_room(url, players=1)
    with ana.socket(max_queue=None) as client:
        for number in range(300):
            client.send(type="action", id=str(number), action={})
        assert [frame["id"] for frame in client.drain()] == [str(n) for n in range(300)]


def test_a_foreign_origin_is_refused_and_the_log_names_the_setting(url, server):
    (ana,) = open_room(url, players=1)
    with pytest.raises(InvalidStatus), ana.socket(origin="http://elsewhere.example"):
        pass
    assert "HOTSEAT_PUBLIC_URL" in server.log.read_text()


@pytest.mark.parametrize(("same_origin", "expected"), [(True, "snapshot"), (False, "error")])
def test_a_cookie_counts_only_with_an_origin(url, same_origin, expected):
    (ana,) = open_room(url, players=1)
    cookie = {"Cookie": f"seat_{ana.code}={ana.token}"}
    with ana.socket(
        False, origin=url if same_origin else None, additional_headers=cookie
    ) as client:
        client.send(type="hello")
        assert client.receive()["type"] == expected


def test_removal_closes_every_tab_and_the_tv_that_they_opened(url):
    ana, bo = open_room(url)
    ana.post("/host", seat=1)
    token = bo.post("/screens", 201, hide_text=False)["token"]
    tv = Seat(url, {"code": ana.code, "seat": None, "token": token})
    bo.post("/host", seat=0)
    with bo.socket() as one, bo.socket() as two, tv.socket() as screen:
        assert [watcher["screen"] for watcher in one.first["watchers"]] == [True]
        answer(ana.call("DELETE", "/seats/1"), 204)
        assert [closing_code(client) for client in (one, two, screen)] == [4401] * 3


def test_a_tv_can_hide_the_cards_text(url):
    ana, _ = start_game(url, "spicify")
    screen = ana.post("/screens", 201, hide_text=True)
    tv = Seat(url, {"code": ana.code, "seat": None, "token": screen["token"]})
    text = ana.do("draw")["view"]["card"]["text"]
    with tv.socket() as client:
        assert text not in json.dumps(client.first, ensure_ascii=False)
        answer(ana.call("PUT", f"/screens/{screen['id']}", hide_text=False))
        assert client.receive()["view"]["card"]["text"] == text
    assert answer(tv.call("PUT", f"/screens/{screen['id']}", hide_text=True))["view"]["covered"]
    assert tv.call("PUT", f"/screens/{screen['id']}", hide_text=False).status_code == 403


def test_away_and_disconnected_are_shown_but_an_old_tab_closing_is_not(url):
    ana, bo = open_room(url)
    with ana.socket() as watcher:
        with bo.socket() as new:
            with bo.socket():
                pass
            assert new.drain() == watcher.drain() == []
            new.send(type="visibility", visible=False)
            assert watcher.receive()["seats"][1]["presence"] == "away"
        assert watcher.receive()["seats"][1]["presence"] == "disconnected"
        with bo.socket():
            assert watcher.receive()["seats"][1]["presence"] == "here"


def test_a_shared_phone_switches_between_its_seats(url):
    (ana,) = open_room(url, "spicify", 1)
    ana.post("/companions", 201, name="Bo", adult=True)
    ana.post("/start", starter=1)
    with ana.socket() as client:
        client.send(type="switch", seat=1)
        (offer,) = client.receive()["actions"]
        client.send(type="action", id="a", action=pick(offer))
        assert client.until("snapshot")["view"]["phase"] == "decide"


def test_a_seat_has_only_so_many_sockets(url):
    (ana,) = open_room(url, players=1)
    with ExitStack() as tabs:
        opened = [tabs.enter_context(ana.socket()) for _ in range(MAX_SOCKETS_PER_SEAT + 1)]
        assert [tab.first.get("code") for tab in opened[-2:]] == [ana.code, "too_many_sockets"]


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            b"POST /api/v1/rooms HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999000000\r\n\r\n"
        )
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("length", [1, 60, 82, 83, 84, 85, 86, 87, 88, 200])
@pytest.mark.parametrize("letter", ["a", "é"])
def test_frames_of_any_length_and_in_any_pieces_arrive_whole(url, length, letter):
    (ana,) = open_room(url, players=1)
    text = json.dumps({"type": "action", "id": letter * length, "action": {}}, ensure_ascii=False)
    with ana.socket() as client:
        client.connection.send(text)
        assert client.receive()["id"] == letter * length
        client.connection.send([text[:9], text[9:]])
        assert client.receive()["id"] == letter * length
