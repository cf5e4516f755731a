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
