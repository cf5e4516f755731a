"""What a round does to its tables: their game, their clocks, and two presses at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from hotseat.events import rounds, table_rooms
from hotseat.events.admin.forms import PlannedRoundForm
from hotseat.events.models import Event, PlannedRound, Round, Seat
from hotseat.events.services.rounds import call_round
from hotseat.rooms import service as rooms
from hotseat.rooms.signals import purge_due
from hotseat.rooms.transitions import flow, hosting
from tests.events.party import Guest, answer, refusal
from tests.events.test_rounds import NAMES, arrive, call, change, finish, seated, start
from tests.events.test_running import tv


def games(night):
    return {table["name"]: table["game"] for table in night.dashboard()["tables"]}


def plan(night, *lines):
    for line in lines:
        answer(night.call("POST", "/programme", **line), 201)


def test_the_programme_changes_the_tables_game_and_keeps_limits_and_results(night):
    answer(night.call("DELETE", f"/tables/{night.teams}"), 204)
    hall = night.add(name="Hall", game="spicy", seats=4, rules={"hand_size": 3})
    own = games(night)
    assert not Guest(night).door()["has_adult_rounds"]
    plan(night, {"game": "spicify"}, {"game": "spicy"}, {"game": "spicify"})
    assert Guest(night).door()["has_adult_rounds"]
    guests = arrive(night, *NAMES[:4], adult=True)
    ana, minor = guests["Ana"], Guest(night)
    minor.sit(hall, name="Ivy")
    screen = tv(night.state(hall)["tv_url"])

    first = call(night)
    assert (seated(first), first["resting"]) == ({hall: list(NAMES[:4])}, ["Ivy"])
    assert games(night) == own | {"Hall": "spicify"}
    assert minor.room("GET").status_code == 401
    assert refusal(minor.knock(hall, watch=True)) == (403, "adults_only")
    assert refusal(night.call("POST", f"/tables/{hall}/takeover")) == (403, "adults_only")
    assert {t["name"]: t["game"] for t in answer(night.call("POST", "/copy"), 201)["tables"]} == own
    ana.follow()
    limits = ana.limits(max_heat="cold")
    start(night, guests, first)
    assert ana.snapshot()["game"] == "spicify"
    assert ana.code in answer(screen.call("POST", f"{night.path}/tables/{hall}/screen"))["url"]
    finish(night, first, NAMES)

    second = call(night, tables=[hall])
    start(night, guests | {"Ivy": minor}, second)
    (player, *_) = seated(second)[hall]
    hand = (guests | {"Ivy": minor})[player].snapshot()["view"]["hand"]
    assert (games(night), len(hand)) == (own, 3)
    finish(night, second, [*NAMES, "Ivy"])
    assert [len(r["games"]) for r in answer(night.call("GET", "/report"))["rounds"]] == [1, 1]

    call(night)
    ana.follow()
    assert ana.limits() == limits
    answer(night.call("POST", "/rounds/3/end"))
    assert games(night) == own


def test_a_restart_finishes_a_change_of_game_and_saving_the_table_undoes_it(
    night, monkeypatch, client
):
    plan(night, {"game": "spicy"})
    guests = arrive(night, *NAMES[:2])
    with monkeypatch.context() as patch:
        patch.setattr(table_rooms, "change_game", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            call_round(
                user=Event.objects.get().owner, event=Event.objects.get(), tables=[night.teams]
            )
    purge_due.send(None, idle_since=0)
    round = night.dashboard()["round"]
    answer(night.call("PATCH", f"/tables/{night.teams}", revision=1, seats=5))
    start(night, guests, round)
    finish(night, round, NAMES)
    assert games(night) == {"Teams": "spicy", "Kitchen": "spicy", "Sofa": "spicify"}
    event = Event.objects.get()
    client.force_login(event.owner)
    assert (
        "changed this table to Spicy" in client.get(f"/admin/events/event/{event.pk}/change/").text
    )
    answer(night.call("PATCH", f"/tables/{night.teams}", revision=2, seats=6))
    assert games(night)["Teams"] == "spicify"


def test_a_planned_round_can_keep_each_tables_own_rules_or_ask_for_classic(night, owner):
    form = PlannedRoundForm(None, owner, PlannedRound(game="spicy"))
    choices = dict(form.fields["preset"].choices)
    assert (choices[""], choices["classic"]) == ("Each table’s own", "Classic")


def test_the_round_clock_stands_still_in_a_pause_and_in_an_outage(night):
    guests = arrive(night, *NAMES[:2])
    ends_at = start(night, guests, call(night), minutes=1)["round"]["ends_at"]
    ana, now = guests["Ana"], time.time()
    assert answer(night.control(night.spicy, "pause"))["round"]["ends_at"] is None
    rooms.change(ana.code, lambda room, _: flow.tick(room, now + 70))
    assert ana.snapshot()["status"] == "paused"
    rooms.change(ana.code, lambda room, _: hosting.resume(room, room.paused_at + 100))
    rooms.change(ana.code, lambda r, _: flow.give_time_back(r, [(r.saved_at, r.saved_at + 20)]))
    again = answer(night.call("POST", "/rounds/1/start"))
    assert again["round"]["ends_at"] == pytest.approx(ends_at + 120, abs=0.01)
    assert ana.snapshot()["round"]["ends_at"] == again["round"]["ends_at"]


def test_two_presses_that_have_both_made_a_plan_make_one_round(night, owner, teammate, monkeypatch):
    change(night, co_organisers=[teammate.username])
    plan(night, {"game": "spicy"}, {"seating": "stay"})
    guests = arrive(night, *NAMES)
    both, make_plan = Barrier(2, timeout=30), rounds.make_plan

    def plan_together(*arguments):
        both.wait()
        return make_plan(*arguments)

    def press(user):
        try:
            return call_round(user=user, event=Event.objects.get()).pk
        finally:
            connection.close()

    monkeypatch.setattr(rounds, "make_plan", plan_together)
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(press, (owner, teammate))) == {Round.objects.get().pk}
    assert Seat.objects.count() == len(NAMES)
    board = start(night, guests, night.dashboard()["round"])
    assert [table["taken"] for table in board["tables"]] == [3, 3, 0]


def test_each_person_on_a_shared_phone_rates(night):
    (ana,) = night.seat(night.teams, "Ana")
    for name in ("Bo", "Cy", "Dee"):
        answer(ana.room("POST", "/companions", name=name, adult=True), 201)
    answer(ana.room("POST", "/start", starter=ana.seat))
    ana.do("draw")
    ana.do("refuse")
    answer(night.control(night.teams, "end"))
    (card,) = answer(ana.call("GET", f"{night.path}/cards?companion=Bo"))["items"]
    path = f"{night.path}/cards/{card['id']}/rating"
    assert refusal(ana.call("PUT", path, stars=1, companion="Zed")) == (404, "unknown_companion")
    for companion, stars in ((None, 5), ("Bo", 1), ("Bo", 4), ("Cy", 3)):
        answer(ana.call("PUT", path, stars=stars, companion=companion), 204)
    (rated,) = answer(night.call("GET", "/report"))["cards"]
    assert (rated["stars"], rated["ratings"]) == (4, 3)
    assert answer(ana.call("GET", f"{night.path}/cards"))["items"][0]["stars"] is None
