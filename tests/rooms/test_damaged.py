"""Asking to be forgotten in a room whose row can no longer be read."""

import pytest

from decks import starter
from decks.moderation.models import Submission
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import store
from tests.events.party import Caller, answer, refusal

FORGET = "/me?forget=true"


class Party:
    def __init__(self, game="spicy"):
        ticket = answer(Caller().call("POST", "/rooms", game=game, name="Ana", adult=True), 201)
        self.path, self.host = f"/rooms/{ticket['code']}", Caller(ticket["token"])

    def enter(self, name, door="/seats", **body):
        caller = Caller()
        ticket = caller.call("POST", self.path + door, name=name, adult=True, **body).json()
        return Caller(ticket["token"]) if ticket["token"] else caller

    def cut(self, before=None):
        state = bytes(StoredRoom.objects.get().state)
        StoredRoom.objects.update(state=state[: state.index(before) if before else -1])

    def forget(self, caller):
        return caller.call("DELETE", self.path + FORGET)


@pytest.fixture(autouse=True)
def rooms(transactional_db):
    yield
    store.close_connections()


@pytest.mark.parametrize(
    ("how", "has_left", "lost"),
    [
        ({}, False, b',"next_id"'),
        ({"watch": True}, False, None),
        ({}, True, None),
        ({"cookie": True}, True, b',"leavers"'),
    ],
)
def test_whoever_had_a_place_has_the_room_deleted(how, has_left, lost):
    party = Party()
    bo = party.enter('Bo "B"', **how)
    party.enter("Cy")
    answer(party.host.call("POST", f"{party.path}/start"))
    if has_left:
        answer(bo.call("DELETE", f"{party.path}/me"), 204)
    party.cut(lost)
    answer(party.forget(bo), 204)
    assert not StoredRoom.objects.exists()


def test_nobody_else_has_it_deleted():
    party = Party()
    party.enter("Bo")
    screen = Caller(answer(party.host.call("POST", f"{party.path}/screens"), 201)["token"])
    claimants = [party.enter("Bo", "/claims", cookie=cookie) for cookie in (False, True)]
    party.cut()
    for caller in (screen, *claimants, Caller("hsr_made_up")):
        assert refusal(party.forget(caller)) == (404, "damaged_room")
    assert refusal(party.host.call("DELETE", f"{party.path}/me")) == (404, "damaged_room")
    assert StoredRoom.objects.exists()


def test_the_cards_that_they_wrote_go_too():
    starter.load()
    party = Party("spicify")
    answer(party.host.call("POST", f"{party.path}/submissions", text="Hum a tune"), 201)
    party.cut()
    answer(party.forget(party.host), 204)
    assert not Submission.objects.exists()
