"""A guest moves to another browser by a link of their own."""

import time

import pytest

from hotseat.events import models
from hotseat.rooms.runtime import rows
from tests.events.party import Guest, answer, refusal

SPENT = (404, "unknown_carry_link")


def secret_of(guest, path):
    return answer(guest.call("POST", f"{path}/me/carry"))["url"].split("#")[1]


def follow(guest, path, secret, **body):
    return guest.call("POST", f"{path}/carry", secret=secret, cookie=True, **body)


@pytest.mark.parametrize("made_in_room", [True, False])
def test_either_link_moves_the_seat_and_the_guest_with_limits_kept_but_hidden(night, made_in_room):
    _, old = night.seat(night.teams, "Host", "Ana")
    old.limits(max_clothes=1)
    paths = [(f"/rooms/{old.code}", {"adult": True}), (night.path, {})]
    links = [(path, secret_of(old, path), body) for path, body in paths]
    path, secret, body = links[not made_in_room]
    new = Guest(night)
    new.code = old.code
    answer(follow(new, path, secret, **body))

    assert (new.snapshot()["you"], new.door()["you"]["name"]) == (old.seat, "Ana")
    assert (old.room("GET").status_code, old.door()["you"]) == (401, None)
    for path, secret, body in links:
        assert refusal(follow(old, path, secret, **body)) == SPENT
    assert set(new.limits().values()) == {None}
    new.sit(night.couple)
    assert rows.read_many([new.code])[0].at_seat(new.seat).limits.max_clothes == 1


def test_a_guest_without_a_table_moves_too_and_may_ask_twice(night):
    old, new = Guest(night).check_in("Ana"), Guest(night)
    secret = secret_of(old, night.path)
    for _ in range(2):
        answer(follow(new, night.path, secret))
    assert (new.door()["you"]["name"], old.door()["you"]) == ("Ana", None)
    assert refusal(follow(Guest(night), night.path, secret)) == SPENT


def test_a_link_lapses_and_never_costs_another_guest_their_seat(night):
    ana, (bo,) = Guest(night).check_in("Ana"), night.seat(night.spicy, "Bo")
    secret = secret_of(ana, night.path)
    assert refusal(follow(bo, night.path, secret)) == (409, "already_seated")
    link = models.Guest.objects.filter(name="Ana")
    assert link.get().carry_until <= time.time() + 600
    link.update(carry_until=time.time())
    assert refusal(follow(Guest(night), night.path, secret)) == SPENT
    assert (ana.door()["you"]["name"], bo.door()["you"]["name"]) == ("Ana", "Bo")
