"""A player moves their own seat to another browser."""

import pytest

from games.refusals import Refusal
from hotseat.rooms.transitions import devices
from tests.rooms.client import Seat, answer, http, open_room, refusal, start_game
from tests.rooms.table import Table, arrival

SPENT = (404, "unknown_carry_link")


def secret_of(seat):
    address, secret = seat.post("/me/carry")["url"].split("#")
    assert address.endswith(f"/r/{seat.code}/carry")
    return secret


def follow(seat, secret, headers=None, **body):
    path = f"/rooms/{seat.code}/carry"
    return http(seat.url).post(path, json={"secret": secret, **body}, headers=headers)


def test_the_seat_and_hand_move_once_without_the_host_and_the_old_token_dies(server):
    host, old = start_game(server.url, "spicy", 2)
    before, seen_by_host = old.snapshot(), host.snapshot()["version"]
    replaced, secret = secret_of(old), secret_of(old)
    assert host.snapshot()["version"] == seen_by_host
    assert refusal(follow(old, replaced)) == SPENT

    repeat = {"Idempotency-Key": "a key of some length"}
    with old.socket() as socket:
        ticket = answer(follow(old, secret, repeat))
        assert socket.until("error")["code"] == "unauthenticated"
    assert answer(follow(old, secret, repeat)) == ticket
    after = Seat(server.url, ticket).snapshot()
    assert (after["you"], after["view"]["hand"]) == (before["you"], before["view"]["hand"])
    assert old.call("GET").status_code == 401
    assert refusal(follow(old, secret)) == SPENT
    assert secret not in server.log.read_text()


def test_limits_are_not_shown_in_the_new_browser_for_anyone_on_the_phone(server):
    old, _ = open_room(server.url, "spicify", 2)
    companion = {"X-Seat": str(old.post("/companions", 201, name="Cy", adult=True)["seat"])}
    client, path = http(server.url), f"/rooms/{old.code}/limits"
    for who in ({}, companion):
        answer(client.put(path, json={"max_clothes": 1}, headers=old.headers | who))
    secret = secret_of(old)
    assert refusal(follow(old, secret)) == (403, "adults_only")
    new = Seat(server.url, answer(follow(old, secret, adult=True)))
    for who in ({}, companion):
        assert set(answer(client.get(path, headers=new.headers | who)).values()) == {None}


def test_a_watcher_can_move_and_a_tv_cannot(server):
    host, _ = open_room(server.url)
    watcher = host.join("Cy", watch=True)
    assert answer(follow(watcher, secret_of(watcher)))["seat"] is None
    screen = host.post("/screens", 201, hide_text=False)
    tv = Seat(server.url, {"code": host.code, "seat": None, "token": screen["token"]})
    assert refusal(tv.call("POST", "/me/carry")) == (403, "cannot_carry")


@pytest.mark.parametrize(
    ("meanwhile", "works"),
    [
        (lambda table: table.wait(599), True),
        (lambda table: table.wait(600), False),
        (lambda table: table.leave(1), False),
        (lambda table: table.leave(1, "removed"), False),
    ],
)
def test_a_link_lapses_with_time_and_with_its_seat(meanwhile, works):
    table = Table().start()
    table.do(lambda room, now: devices.offer_carry(room, room.at_seat(1), "secret", now))
    meanwhile(table)
    phone = arrival("New phone")
    if works:
        table.do(lambda room, now: devices.accept_carry(room, "secret", phone, now))
        assert table.room.at_seat(1).token == phone.token
    else:
        with pytest.raises(Refusal, match="too old"):
            devices.accept_carry(table.room, "secret", phone, table.now)
