import pytest

from tests.events.party import Guest, answer, refusal
from tests.events.test_forgetting import stored


def test_a_corrected_name_is_unique_in_the_event_and_follows_the_guest(night):
    night.seat(night.teams, "Cy")
    ana, _ = night.play(night.spicy, "Anna", "Bo")
    answer(ana.room("POST", "/end"))
    ana.sit(night.couple, adult=True)
    assert refusal(ana.room("PUT", "/me", name="cy")) == (409, "name_taken")
    answer(ana.room("PUT", "/me", name="Ana"))
    assert {standing["name"] for standing in ana.door()["standings"]} == {"Ana", "Bo"}
    ana.sit(night.teams)
    assert night.names(night.teams) == ["Cy", "Ana"]


def test_a_removed_guest_can_watch_and_be_forgotten_through_the_room(night):
    ana, _, gone = night.play(night.spicy, "Ana", "Bo", "Ichabod")
    answer(ana.room("DELETE", "/seats/2"), 204)
    gone.sit(night.spicy, watch=True, next_game=True)
    assert refusal(gone.knock(night.spicy)) == (403, "removed")
    answer(gone.room("DELETE", "/me"), 204)
    assert "Ichabod" in stored()
    answer(gone.room("DELETE", "/me?forget=true"), 204)
    assert "chabod" not in stored()


def test_a_join_whose_answer_was_lost_gets_the_same_seat(night):
    ana = Guest(night)
    ana.client.get(f"/e/{night.code}")
    before = ana.client.cookies.copy()
    ana.sit(night.spicy, name="Ana")
    ana.client.cookies.clear()
    ana.client.cookies.update(before)
    ana.sit(night.spicy, name="Ana")
    assert (ana.snapshot()["you"], night.names(night.spicy)) == (0, ["Ana"])


def test_a_claim_for_a_watchers_place_ends_when_they_sit_down(night):
    (ana,) = night.seat(night.spicy, "Ana")
    bo = Guest(night)
    bo.sit(night.spicy, name="Bo", watch=True)
    answer(Guest(night).call("POST", f"/rooms/{ana.code}/claims", name="Bo"), 202)
    assert len(ana.snapshot()["watcher_claims"]) == 1
    bo.sit(night.spicy)
    assert ana.snapshot()["watcher_claims"] == []


@pytest.mark.parametrize("left", ["the table", "the event"])
@pytest.mark.parametrize("way", ["table", "check-in", "room code", "renaming"])
def test_a_name_is_free_on_a_new_phone_once_its_guest_has_left(night, left, way):
    old, bo = night.play(night.spicy, "Ana", "Bo")
    answer(old.room("POST", "/corrections", seat=0, points=5))
    answer(old.room("POST", "/end"))
    answer(old.room("POST", "/rematch"))
    answer(
        old.call("DELETE", f"/rooms/{old.code}/me" if left == "the table" else f"{night.path}/me"),
        204,
    )
    new = Guest(night)
    if way == "check-in":
        new.check_in("Ana")
    elif way == "room code":
        answer(new.call("POST", f"/rooms/{bo.code}/seats", name="Ana", cookie=True), 201)
    else:
        new.sit(night.spicy, name="Ana" if way == "table" else "Anna")
        if way == "renaming":
            answer(new.room("PUT", "/me", name="Ana"))
    assert (new.door()["you"]["name"], old.door()["you"]["name"]) == ("Ana", "Ana (1)")
    assert {standing["name"] for standing in bo.door()["standings"]} == {"Ana (1)", "Bo"}
    old.sit(night.couple, adult=True)
    assert night.names(night.couple) == ["Ana (1)"]


def test_a_guest_who_waits_for_a_round_keeps_their_name(night):
    def is_refused():
        return refusal(Guest(night).knock(night.spicy, name="Ana")) == (409, "name_taken")

    ana = Guest(night).check_in("Ana")
    Guest(night).check_in("Bo")
    assert is_refused()
    answer(night.call("POST", "/rounds", tables=[night.spicy]), 201)
    ana.follow()
    answer(ana.room("DELETE", "/me"), 204)
    assert is_refused()
