import io
import time

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from hotseat.events.models import Event, Round
from hotseat.events.services.rounds import call_round
from hotseat.rooms import service as rooms
from hotseat.rooms.signals import purge_due
from hotseat.rooms.transitions import flow, hosting
from tests.events.party import Caller, Guest, Organiser, answer, purge_everything, refusal
from tests.events.test_running import tv

NAMES = ("Ana", "Bo", "Cy", "Dee", "Eli", "Fay")


def arrive(night, *names, **body):
    return {name: Guest(night).check_in(name, **body) for name in names}


def call(night, seating="mix", **body):
    return answer(night.call("POST", "/rounds", seating=seating, **body), 201)


def seated(round):
    return {table["id"]: sorted(table["guests"]) for table in round["tables"]}


def start(night, guests, round, **body):
    for guest in guests.values():
        guest.follow()
    return answer(night.call("POST", f"/rounds/{round['number']}/start", **body))


def finish(night, round, best_first):
    """At each table, the earlier name wins."""
    for table in round["tables"]:
        code = night.state(table["id"])["room"]
        for player in night.state(table["id"])["players"]:
            points = 100 - 10 * best_first.index(player["name"])
            correct(code, player["seat"], points)
    answer(night.call("POST", f"/rounds/{round['number']}/end"))


def correct(code, seat, points):
    rooms.change(code, lambda room, now: hosting.correct_score(room, seat, points))


def ids(night):
    return {guest["name"]: guest["id"] for guest in night.dashboard()["guests"]}


def board(night):
    return answer(tv(night.dashboard()["tv_url"]).call("GET", f"{night.path}/board"))


def change(night, **fields):
    answer(night.call("PATCH", revision=answer(night.call("GET"))["revision"], **fields))


def test_a_tournament_is_fair_across_table_sizes_and_its_report_outlives_the_names(night):
    night.add(name="Hall", game="spicy", seats=2)
    order = ["=Ana<b>", "Bo", "Cy", "Dee", "Eli", "Fay"]
    guests = arrive(night, *order)
    first = call(night)
    assert (sorted(map(len, seated(first).values())), len(first["resting"])) == ([2, 3], 1)
    start(night, guests, first)
    assert refusal(night.call("POST", "/rounds", seating="mix")) == (409, "games_running")
    finish(night, first, order)
    standings = night.dashboard()["standings"]
    assert [each["score"] for each in standings] == [100, 100, 50, 0, 0]
    # The winner of the larger table met the stronger opponents.
    assert [each["place"] for each in standings] == [1, 2, 3, 4, 5]

    second = call(night, "standings")
    assert second["resting"] != first["resting"]
    start(night, guests, second)
    finish(night, second, order)
    assert sum(each["score"] for each in night.dashboard()["standings"]) == 600
    leader, *others = (each["name"] for each in night.dashboard()["standings"])
    answer(guests[leader].call("DELETE", f"{night.path}/me"), 204)
    final = call(night, "final")
    (finalists,) = seated(final).values()
    assert (len(finalists), leader in finalists, others[0] in finalists) == (3, False, True)
    start(night, guests, final)
    assert board(night)["podium"] == []
    finish(night, final, finalists)
    assert [each["name"] for each in board(night)["podium"]] == finalists

    report = answer(night.call("GET", "/report"))
    book = openpyxl.load_workbook(io.BytesIO(night.call("GET", "/report?format=xlsx").content))
    assert {(c.value, c.data_type) for c in book["Standings"]["B"][1:7]} == {
        (n, "s") for n in order
    }
    pages = PdfReader(io.BytesIO(night.call("GET", "/report?format=pdf").content)).pages
    assert "=Ana<b>" in pages[0].extract_text()
    purge_everything()
    later = night.call("GET", "/report")
    assert not [name for name in order if name in later.text]
    assert later.json()["attendance"] == {"count": 6, "guests": []}
    for kept in (report, later := later.json()):
        assert [len(round["games"]) for round in kept["rounds"]] == [2, 2, 1]
    assert [(s["place"], s["score"]) for s in later["standings"]] == [
        (s["place"], s["score"]) for s in report["standings"]
    ]


def test_only_those_who_asked_go_to_spicify_and_couples_and_phones_stay_together(night):
    couple = night.seat(night.couple, "Gus", "Hal")
    (ana,) = night.seat(night.teams, "Ana")
    answer(ana.room("POST", "/companions", name="Bo", adult=True), 201)
    ana.sit(night.spicy)
    adults = arrive(night, "Cy", "Dee", adult=True)
    arrive(night, "Fay", adult=True, adult_tables=False)
    arrive(night, "Ivy")
    round = call(night)
    assert seated(round) == {night.teams: list(NAMES[:4]), night.spicy: ["Fay", "Ivy"]}
    assert [guest.door()["you"]["next_table"] for guest in couple] == [None, None]
    ana.follow()
    assert night.names(night.teams) == ["Ana", "Bo"]
    assert night.names(night.couple) == ["Gus", "Hal"]
    move = night.call("PUT", f"/guests/{ids(night)['Fay']}/table", table=night.teams)
    assert refusal(move) == (409, "cannot_seat")

    assert adults["Cy"].wish(resting=True)["you"]["next_table"] is None
    assert adults["Dee"].wish(adult_tables=False)["you"]["next_table"] is None
    assert night.dashboard()["round"]["resting"] == ["Cy", "Dee"]
    minor = Guest(night).call("POST", f"{night.path}/guests", name="Jo", adult_tables=True)
    assert refusal(minor) == (403, "adults_only")


def test_avoiding_somebody_looks_like_not_having_asked(night):
    ana, bo, *_ = night.seat(night.teams, *NAMES[:4])
    ana.limits(avoid_seats=[bo.seat])
    avoided = night.call("POST", "/rounds", seating="mix", tables=[night.teams])
    ana.limits(avoid_seats=[])
    bo.wish(adult_tables=False)
    unasked = night.call("POST", "/rounds", seating="stay", tables=[night.teams])
    assert refusal(avoided) == refusal(unasked) == (409, "cannot_seat")
    assert night.call("POST", "/rounds", seating="mix", tables=[night.teams]).text == avoided.text
    assert not Round.objects.exists()


def test_the_plan_can_be_changed_and_its_seats_are_kept(night):
    hall = night.add(name="Hall", game="spicy", seats=3)
    guests = arrive(night, *NAMES)
    plan = seated(call(night))
    one, other = plan[night.spicy][0], plan[hall][0]
    guests[one].follow()
    late = Guest(night).check_in("Gus")
    assert refusal(late.knock(hall)) == (409, "seats_kept")
    by_code = late.call("POST", f"/rooms/{guests[one].code}/seats", name="Gus", cookie=True)
    assert refusal(by_code) == (409, "seats_kept")
    path = f"/guests/{ids(night)[one]}"
    assert refusal(night.call("PUT", f"{path}/table", table=hall)) == (409, "room_full")
    answer(night.call("PUT", f"{path}/table", table=hall, swap=ids(night)[other]))
    assert (guests[one].follow(), guests[other].follow()) == (hall, night.spicy)
    answer(night.call("PUT", f"{path}/status", status="removed"))
    assert refusal(guests[one].knock(hall)) == (403, "removed")
    late.sit(hall)
    assert "Gus" in seated(night.dashboard()["round"])[hall]
    assert refusal(night.call("POST", "/rounds/1/start")) == (409, "cannot_start")
    guests[plan[hall][1]].follow()
    (problem,) = answer(night.call("POST", "/rounds/1/start"))["problems"]
    assert problem.startswith("Kitchen")
    assert night.state(hall)["status"] == "playing"


def test_two_organisers_make_one_round_and_a_restart_loses_nobody(night, teammate, monkeypatch):
    change(night, co_organisers=[teammate.username])
    guests = arrive(night, "Ana", "Bo")
    with monkeypatch.context() as patch:
        patch.setattr(rooms, "prepare_round", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            call_round(user=Event.objects.get().owner, event=Event.objects.get())
    assert guests["Ana"].door()["you"]["next_table"] == night.spicy
    purge_due.send(None, idle_since=0)
    assert Round.objects.get().is_ready
    again = answer(Organiser(teammate).call("POST", f"{night.path}/rounds", seating="mix"), 201)
    assert (again["number"], call(night, number=1)["number"]) == (1, 1)
    assert answer(night.call("POST", "/rounds/1/end"))["round"] is None
    assert start(night, guests, call(night))["round"]["number"] == 1


def test_the_programme_is_followed_and_copied_and_its_clock_ends_the_games(night):
    warm_up = {"title": "Hello", "game": "spicify", "sets": [["starter/cold-2"]], "minutes": 5}
    answer(night.call("POST", "/programme", counts=False, **warm_up), 201)
    answer(night.call("POST", "/programme", seating="stay"), 201)
    assert night.call("POST", "/programme", game="spicify", sets=[["no/such"]]).status_code == 422
    copied = answer(night.call("POST", "/copy"), 201)["programme"]
    assert (copied[0].items() >= warm_up.items(), copied[1]["seating"]) == (True, "stay")

    guests = arrive(night, *NAMES[:4], adult=True)
    first = answer(night.call("POST", "/rounds"), 201)
    ana = guests["Ana"]
    ana.follow()
    assert ana.snapshot()["setup"]["sets"] == [["starter/cold-2"]]
    start(night, guests, first)
    correct(ana.code, ana.seat, 5)
    for seconds, status in ((290, "playing"), (310, "finished")):
        rooms.change(ana.code, lambda room, now, s=seconds: flow.tick(room, time.time() + s))
        assert ana.snapshot()["status"] == status
    assert night.dashboard()["standings"] == []
    assert seated(answer(night.call("POST", "/rounds"), 201)) == seated(first)
    assert ana.snapshot()["setup"]["sets"] == [["starter/cold-1"]]


def test_an_organiser_who_runs_the_evening_keeps_rules_corrections_and_endings(night):
    ana, _ = night.seat(night.spicy, "Ana", "Bo")
    change(night, organiser_runs=True)
    locked = [ana.room("PUT", "/setup", rules={}), ana.room("POST", "/bots", strength="easy")]
    answer(ana.room("POST", "/start"))
    locked += [ana.room("POST", "/corrections", seat=0, points=50), ana.room("POST", "/end")]
    assert set(map(refusal, locked)) == {(403, "organiser_runs")}
    token = answer(night.call("POST", f"/tables/{night.spicy}/takeover"), 201)["token"]
    answer(tv(f"#{token}").call("POST", f"/rooms/{ana.code}/end"))
    assert [each["wins"] for each in night.dashboard()["standings"]] == [0, 0]


def test_who_sits_at_an_adults_table_can_be_kept_from_the_tv_and_the_other_guests(night):
    change(night, shows_adult_tables=False)
    guests, watcher = arrive(night, *NAMES[:4], adult=True), Guest(night)
    watcher.check_in("Gus", adult=True, adult_tables=False)
    round = call(night, tables=[night.teams])
    assert (round["resting"], board(night)["resting"]) == (["Gus"], [])

    def names_shown():
        return [name for name in guests if name in str([board(night), watcher.door()])]

    assert names_shown() == []
    start(night, guests, round)
    finish(night, round, NAMES)
    assert names_shown() == []
    assert len(guests["Ana"].door()["tables"][0]["players"]) == 4
    change(night, shows_adult_tables=True)
    assert names_shown() == list(guests)
    assert sum(player["won"] for player in board(night)["tables"][0]["players"]) == 2


def test_a_cards_rating_shows_from_three_on_and_a_vetoed_card_is_never_offered(night):
    guests = night.play(night.teams, *NAMES[:4])
    text = guests[0].do("draw")["view"]["card"]["text"]
    guests[0].do("refuse")
    drawer = next(g for g in guests if any(a["type"] == "draw" for a in g.snapshot()["actions"]))
    drawer.do("draw")
    drawer.do("veto")
    answer(night.control(night.teams, "end"))
    (card,) = answer(guests[0].call("GET", f"{night.path}/cards"))["items"]
    path = f"{night.path}/cards/{card['id']}/rating"
    assert Guest(night).check_in("Gus").call("PUT", path, stars=1).status_code == 404
    for guest, stars in ((0, 1), (0, 5), (1, 4), (2, 3)):
        assert answer(night.call("GET", "/report"))["cards"] == []
        answer(guests[guest].call("PUT", path, stars=stars), 204)
    assert answer(guests[0].call("GET", f"{night.path}/cards"))["items"][0]["stars"] == 5
    purge_everything()
    assert answer(night.call("GET", "/report"))["cards"] == [
        {"text": text, "stars": 4, "ratings": 3}
    ]


def test_pages_cost_the_same_queries_for_few_guests_and_for_many(night):
    def queries():
        url, counts = night.dashboard()["tv_url"], []
        for read in (ana.door, night.dashboard, lambda: tv(url).call("GET", f"{night.path}/board")):
            with CaptureQueriesContext(connection) as made:
                read()
            counts.append(len(made))
        return counts

    ana = arrive(night, "Ana", "Bo")["Ana"]
    call(night)
    few = queries()
    for name in ("Hall", "Porch"):
        night.add(name=name, game="spicy")
    arrive(night, *(f"Guest {n}" for n in range(10)))
    call(night)
    assert queries() == few


def test_a_post_whose_fields_are_all_optional_needs_no_body(night):
    def post(caller, path):
        return answer(caller.client.generic("POST", f"/api/v1{path}"), 201)

    guests = [
        Caller(answer(Caller().call("POST", f"{night.path}/guests", name=name), 201)["guest_token"])
        for name in NAMES[:2]
    ]
    post(night.organiser, f"{night.path}/programme")
    assert post(night.organiser, f"{night.path}/rounds")["tables"][0]["id"] == night.spicy
    table = f"{night.path}/tables/{night.spicy}"
    assert [post(guest, f"{table}/seats")["seat"] for guest in guests] == [0, 1]
    ticket = post(night.organiser, f"{table}/takeover")
    assert post(Caller(ticket["token"]), f"/rooms/{ticket['code']}/screens")["url"]

    schema = answer(Caller().call("GET", "/openapi.json"))
    for path, methods in schema["paths"].items():
        body = methods.get("post", {}).get("requestBody", {})
        model = body.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref")
        if model and body["required"]:
            assert schema["components"]["schemas"][model.split("/")[-1]].get("required"), path
