"""Every command, sent again with its Idempotency-Key as if its answer had been lost."""

import uuid

import pytest

from tests.rooms.client import Seat, answer, http, open_room, refusal, start_game


def twice(url, method, path, headers=None, **body):
    """The answer, once it is certain that the repeat got the same."""
    headers = (headers or {}) | {"Idempotency-Key": uuid.uuid4().hex}
    first, second = (
        http(url).request(method, path, json=body or None, headers=headers) for _ in range(2)
    )
    assert first.is_success, first.text
    assert (second.status_code, second.content) == (first.status_code, first.content)
    return first.json() if first.content else None


def twice_by(seat, method, path, /, **body):
    return twice(seat.url, method, f"/rooms/{seat.code}{path}", seat.headers, **body)


def test_a_whole_evening_of_repeats_counts_each_command_once(server):
    url = server.url
    host = Seat(url, twice(url, "POST", "/rooms", game="spicy", name="Ana"))
    bo = Seat(url, twice(url, "POST", f"/rooms/{host.code}/seats", name="Bo"))
    twice_by(host, "POST", "/bots", strength="easy")
    twice_by(host, "DELETE", "/seats/2")
    twice_by(host, "POST", "/screens", hide_text=False)
    twice_by(host, "POST", "/start", starter=0)
    twice_by(host, "POST", "/skip", seat=0)
    twice_by(host, "POST", "/corrections", seat=1, points=5)
    twice_by(host, "POST", "/pause")
    twice_by(host, "POST", "/resume")
    twice(url, "POST", f"/rooms/{host.code}/claims", name="Bo")
    (claim,) = host.snapshot()["claims"]
    twice_by(host, "POST", f"/claims/{claim['id']}", approve=False)
    secret = twice_by(host, "POST", "/seats/1/invite")["url"].partition("#")[2]
    bo = Seat(url, twice(url, "POST", f"/rooms/{host.code}/return", secret=secret))
    ended = twice_by(host, "POST", "/end")
    assert ended["corrections"] == [{"seat": 1, "points": 5}]
    assert [seat["name"] for seat in ended["seats"]] == ["Ana", "Bo"]
    assert len(ended["watchers"]) == 1
    twice_by(host, "POST", "/rematch")
    twice_by(host, "POST", "/host", seat=1)
    twice_by(host, "DELETE", "/me")
    assert [seat["name"] for seat in bo.snapshot()["seats"]] == ["Bo"]


def test_a_companion_and_a_card_are_added_once(server):
    (host,) = open_room(server.url, "spicify", 1)
    assert twice_by(host, "POST", "/companions", name="Bo", adult=True)["seat"] == 1
    twice_by(host, "POST", "/submissions", text="Hum a tune for the table.")
    assert answer(host.call("GET", "/submissions"))["count"] == 1


def test_a_key_stands_for_one_caller_and_one_body(server):
    host, bo = start_game(server.url)
    key = {"Idempotency-Key": uuid.uuid4().hex}

    def correct(seat, points):
        path, body = f"/rooms/{host.code}/corrections", {"seat": 0, "points": points}
        return http(server.url).post(path, json=body, headers=seat.headers | key)

    answer(correct(host, 1))
    assert refusal(correct(bo, 1)) == (403, "host_only")
    assert [each["points"] for each in answer(correct(host, 2))["corrections"]] == [1, 2]


def test_a_refusal_does_not_use_up_its_key(server):
    (host,) = open_room(server.url, players=1)
    host.headers["Idempotency-Key"] = uuid.uuid4().hex
    assert host.call("POST", "/start").status_code == 409
    host.join("Bo")
    assert host.post("/start")["status"] == "playing"


@pytest.mark.parametrize("key", ["1", "x" * 201])
def test_a_key_that_could_be_guessed_or_is_too_long_is_refused(server, key):
    body, headers = {"game": "spicy", "name": "Ana"}, {"Idempotency-Key": key}
    assert refusal(http(server.url).post("/rooms", json=body, headers=headers)) == (
        422,
        "malformed",
    )
