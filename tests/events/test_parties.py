"""What one party leaves to the next, and what a table's end or a takedown leaves to anyone."""

import time

import pytest

from decks import library
from decks.models import Deck
from games.content import Card
from hotseat.challenges.balance import after_takedowns
from hotseat.events.models import Event
from hotseat.rooms import service as rooms
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.transitions import flow
from hotseat.rooms.transitions.parties import CLEAR_AFTER
from tests.decks.moderation.site import logged_in
from tests.events.party import Guest, answer, refusal


def approve(night, card):
    body = {"revision": 1, "decision": "approve"}
    answer(night.organiser.call("POST", f"/submissions/{card['id']}/decision", **body))


def own_cards(code):
    return [card.text for card in rooms.read_many([code])[0].guest_cards]


@pytest.mark.parametrize("leaving", ["/me", "/me?forget=true"])
def test_a_couples_cards_go_with_them_even_if_approved_later(night, leaving):
    ana, bo = night.play(night.couple, "Ana", "Bo")
    early, late = (answer(ana.room("POST", "/submissions", text=t), 201) for t in ("Hum", "Hop"))
    approve(night, early)
    assert own_cards(ana.code) == ["Hum"]
    answer(bo.room("DELETE", leaving), 204)
    assert own_cards(ana.code) == ["Hum"]
    answer(ana.room("DELETE", "/me"), 204)
    cy, _ = night.play(night.couple, "Cy", "Dee")
    approve(night, late)
    approve(night, answer(cy.room("POST", "/submissions", text="Skip"), 201))
    assert own_cards(cy.code) == ["Skip"]
    ana.sit(night.teams)
    assert [c["text"] for c in answer(ana.room("GET", "/submissions"))["items"]] == ["Hop", "Hum"]
    answer(ana.room("DELETE", f"/submissions/{late['id']}"), 204)
    assert cy.room("DELETE", f"/submissions/{early['id']}").status_code == 404


def test_a_table_that_was_taken_over_is_cleared_too(night):
    (ana,) = night.seat(night.spicy, "Ana")
    laid = ana.snapshot()["setup"]["rules"]
    answer(ana.room("PUT", "/setup", rules={"hand_size": 3}))
    answer(ana.room("POST", "/lock", locked=True))
    answer(night.call("POST", f"/tables/{night.spicy}/takeover"), 201)
    assert night.state(night.spicy)["locked"]
    answer(ana.room("DELETE", "/me"), 204)
    (bo,) = night.seat(night.spicy, "Bo")
    assert (bo.snapshot()["setup"]["rules"], bo.snapshot()["locked"]) == (laid, False)


def test_whoever_waits_at_a_full_lobby_is_seated_when_its_players_leave_or_go_home(night):
    ana, _ = night.seat(night.couple, "Ana", "Bo")
    cy, dee = Guest(night), Guest(night)
    for guest, name in ((cy, "Cy"), (dee, "Dee")):
        guest.sit(night.couple, name=name, adult=True, watch=True, next_game=True)
    answer(ana.room("DELETE", "/me"), 204)
    assert night.names(night.couple) == ["Bo", "Cy"]

    def go_home(room, now):
        for member in rooms.players(room):
            room = rooms.with_member(room, member, gone_since=now - CLEAR_AFTER - 5)
        return room

    rooms.change(cy.code, go_home)
    for _ in range(5):
        rooms.change(cy.code, lambda room, now: flow.tick(room, time.time()))
    assert [seat["name"] for seat in dee.snapshot()["seats"]] == ["Dee"]


def test_a_rooms_own_code_keeps_the_events_names_unique(night):
    night.seat(night.couple, "Ana")
    (bo,) = night.seat(night.spicy, "Bo")
    joining = Guest(night).call("POST", f"/rooms/{bo.code}/seats", name="ANA")
    assert refusal(joining) == (409, "name_taken")


def test_a_table_deleted_in_mid_game_keeps_its_way_back_and_controls_until_the_end(night):
    ana, *_ = night.play(night.spicy, "Ana", "Bo", "Cy")
    answer(night.call("DELETE", f"/tables/{night.spicy}"), 204)
    assert night.spicy not in [table["id"] for table in answer(night.call("GET"))["tables"]]
    answer(ana.room("DELETE", "/me"), 204)
    assert [table["id"] for table in ana.door()["tables"] if table["can_return"]] == [night.spicy]
    ana.sit(night.spicy)
    assert len(answer(night.control(night.spicy, "end"))["tables"]) == 2
    assert refusal(ana.knock(night.spicy)) == (404, "unknown_table")


def test_a_damaged_table_shows_on_the_dashboard_and_can_be_cleared(night, owner, client):
    night.seat(night.spicy, "Ana")
    client.force_login(owner)
    event = f"/admin/events/event/{Event.objects.get().pk}"

    def clear():
        client.post(f"{event}/tables/{night.spicy}/control/", {"control": "clear"})

    clear()
    assert StoredRoom.objects.update(state=b"broken", counter=999) == 1
    assert "saved game is damaged" in client.get(f"{event}/live/").text
    clear()
    assert (StoredRoom.objects.count(), night.state(night.spicy)["damaged"]) == (0, False)


def test_a_takedown_that_makes_the_sets_uneven_is_evened_out_and_everyone_is_told(night, moderator):
    hall = night.add(name="Hall", game="spicify", sets=[["starter/cold-1"], ["starter/cold-2"]])
    card = library.load_set("starter/cold-1", None).cards[3]
    path = f"/admin/moderation/case/deck/{Deck.objects.get(slug='starter').pk}/1/{card.id}/"
    page = logged_in(moderator).post(
        path, {"verdict": "take_down:other", "note": "No"}, follow=True
    )
    assert "sets this made uneven: 1." in page.text
    assert night.state(hall)["takedown_note"].endswith("even them out: 1.")
    ana, *_ = night.play(hall, "Ana", "Bo", "Cy", "Dee")
    assert [team["piles"]["cold"] for team in ana.snapshot()["view"]["teams"]] == [12, 12]
    assert "set aside" in answer(ana.room("GET", "/setup"))["in_words"][-1]


@pytest.mark.parametrize(
    ("second", "set_aside"),
    [((2, 3, 7, 8), [[], [3]]), ((1, 4, 7, 8), [[2], [1, 4]]), ((2, 3, 7, 9), None)],
)
def test_the_fewest_cards_are_set_aside_and_only_for_a_takedown(second, set_aside):
    def cards(team, rewards):
        fields = {"text": "-", "heat": "cold", "refusal": 0, "penalty": 0}
        return [Card(id=f"{team}{reward}", reward=reward, **fields) for reward in rewards]

    found = after_takedowns(cards("a", (2, 3, 6, 9)), cards("b", second), {"a3"})
    assert (found and [sorted(int(id[1:]) for id in ids) for ids in found.set_aside]) == set_aside
