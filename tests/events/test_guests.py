from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client

from hotseat.events.models import Guest as StoredGuest
from hotseat.http.rates import Rate
from hotseat.rooms import rates
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import rows
from hotseat.rooms.service import change as change_room
from hotseat.rooms.state import with_member
from hotseat.rooms.transitions.parties import CLEAR_AFTER
from tests.events.party import Caller, Guest, answer, purge_everything, refusal

LIMITS = {"max_heat": "cold", "max_clothes": 1, "avoid_topics": ["touch"]}


def test_the_first_to_sit_opens_the_room_and_hosts(night):
    assert not StoredRoom.objects.exists()
    ana, bo = night.seat(night.spicy, "Ana", "Bo")
    snapshot = bo.snapshot()
    assert (snapshot["host"], snapshot["event"]) == (ana.seat, night.code)
    assert snapshot["setup"]["max_seats"] == 3


def test_guests_who_arrive_together_get_one_room(night):
    def sit(name):
        try:
            return night.seat(night.teams, name)[0].code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(sit, ["Ana", "Bo", "Cy", "Dee"]))) == 1
    assert StoredRoom.objects.count() == 1


def test_a_table_opens_again_after_a_purge(night):
    (ana,) = night.seat(night.spicy, "Ana")
    old_room = ana.code
    purge_everything()
    ana.sit(night.spicy, name="Ana")
    assert ana.code != old_room
    assert night.names(night.spicy) == ["Ana"]


def test_age_is_confirmed_once_and_only_for_an_adults_table(night):
    night.seat(night.couple, "Zelda")
    (ana,) = night.seat(night.spicy, "Ana")
    assert "Zelda" not in ana.client.get(f"/e/{night.code}").text
    assert refusal(ana.knock(night.teams, watch=True)) == (403, "adults_only")
    assert night.names(night.spicy) == ["Ana"]
    ana.sit(night.teams, adult=True)
    assert "Zelda" in ana.client.get(f"/e/{night.code}").text
    ana.sit(night.couple)


def test_a_name_is_needed_once_and_is_one_guests_across_the_event(night):
    night.seat(night.spicy, "Ana")
    assert refusal(Guest(night).knock(night.spicy)) == (422, "invalid_name")
    assert refusal(Guest(night).knock(night.teams, name=" ANA", adult=True))[1] == "name_taken"


def test_name_sex_and_limits_follow_a_guest_however_they_left(night):
    (ana,) = night.seat(night.teams, "Ana")
    answer(ana.room("PUT", "/me", sex="female"))
    ana.limits(**LIMITS)
    answer(ana.room("DELETE", "/me"), 204)
    ana.sit(night.spicy)
    ana.sit(night.couple)
    assert ana.limits() == LIMITS | {"avoid_seats": []}
    assert answer(ana.room("GET", "/me"))["sex"] == "female"
    assert [night.names(t) for t in (night.teams, night.spicy, night.couple)] == [[], [], ["Ana"]]


def test_people_to_avoid_are_people_and_not_seat_numbers(night):
    ana, bo, cy = night.seat(night.teams, "Ana", "Bo", "Cy")
    ana.limits(avoid_seats=[bo.seat])
    other = night.add(name="Other", game="spicify")
    ana.sit(other)
    cy.sit(other)
    assert cy.seat == bo.seat
    assert ana.limits(avoid_seats=[])["avoid_seats"] == []
    bo.sit(other)
    assert ana.limits()["avoid_seats"] == [bo.seat]

    ana.limits(avoid_seats=[])
    for guest in (bo, ana):
        guest.sit(night.couple)
    assert ana.limits()["avoid_seats"] == []


def test_someone_avoided_who_joins_a_running_game_is_avoided_in_it(night):
    ana, bo = night.seat(night.couple, "Ana", "Bo")
    ana.limits(avoid_seats=[bo.seat])
    (cy, *_) = night.seat(night.teams, "Cy", "Dee", "Eli")
    ana.sit(night.teams)
    answer(cy.room("POST", "/start"))
    bo.sit(night.teams)
    (room,) = rows.read_many([ana.code])
    assert room.play.member(ana.seat).limits.avoid_seats == (bo.seat,)


def test_the_rooms_own_code_also_moves_a_guest_with_their_limits(night):
    (bo,) = night.seat(night.couple, "Bo")
    (ana,) = night.seat(night.teams, "Ana")
    ana.limits(**LIMITS)
    ana.code = bo.code
    answer(ana.room("POST", "/seats", name="Ana", adult=True, cookie=True), 201)
    assert ana.limits()["avoid_topics"] == ["touch"]
    assert night.names(night.teams) == []


def test_on_a_new_device_limits_still_follow_but_are_not_shown(night):
    host, ana = night.seat(night.teams, "Host", "Ana")
    ana.limits(**LIMITS)
    host.limits(avoid_seats=[ana.seat])
    phone = Guest(night)
    phone.code = ana.code
    answer(phone.room("POST", "/claims", name="Ana", adult=True, cookie=True), 202)
    answer(host.room("POST", f"/claims/{host.snapshot()['claims'][0]['id']}", approve=True), 204)
    assert ana.door()["you"] is None

    phone.sit(night.couple)
    host.sit(night.couple)
    assert set(phone.limits().values()) == {None}
    assert rows.read_many([phone.code])[0].at_seat(phone.seat).limits.max_clothes == 1
    assert host.limits()["avoid_seats"] == [phone.seat]


def share_phone(owner, name, **limits):
    seat = answer(owner.room("POST", "/companions", name=name, adult=True), 201)["seat"]
    path, headers = f"/api/v1/rooms/{owner.code}/limits", {"X-Seat": str(seat)}
    answer(owner.client.put(path, limits, content_type="application/json", headers=headers))


def test_those_who_share_a_phone_come_along_with_their_limits_and_are_forgotten_with_it(night):
    (ana,) = night.seat(night.teams, "Ana")
    share_phone(ana, "Bo", **LIMITS)
    share_phone(ana, "Cy")
    assert refusal(ana.knock(night.couple, bring=["Bo", "Cy"])) == (409, "room_full")
    assert refusal(ana.knock(night.spicy, bring=["Bo"])) == (409, "needs_own_phone")
    assert refusal(ana.knock(night.couple, bring=["Dee"])) == (404, "unknown_companion")
    assert night.names(night.teams) == ["Ana", "Bo", "Cy"]

    ana.sit(night.spicy)
    assert ana.door()["you"]["companions"] == ["Bo", "Cy"]
    ana.sit(night.couple, bring=["Bo"])
    assert ana.snapshot()["me"]["carries"] == [0, 1]
    assert rows.read_many([ana.code])[0].at_seat(1).limits.max_clothes == 1
    for path in ("/start", "/end"):
        answer(ana.room("POST", path))
    ana.sit(night.spicy)
    assert len(night.dashboard()["standings"]) == 2
    answer(ana.room("DELETE", "/me?forget=true"), 204)
    assert (night.dashboard()["standings"], StoredGuest.objects.count()) == ([], 0)


def test_somebody_added_to_a_phone_twice_is_forgotten_whole(night):
    (ana,) = night.seat(night.teams, "Ana")
    share_phone(ana, "Bo", **LIMITS)
    ana.sit(night.couple)
    share_phone(ana, "Bo", **LIMITS)
    path = f"/api/v1/rooms/{ana.code}/me?forget=true"
    answer(ana.client.delete(path, headers={"X-Seat": "1"}), 204)
    assert [guest.name for guest in StoredGuest.objects.all()] == ["Ana"]


def test_a_shared_phone_gets_all_its_seats_back_in_a_running_game(night):
    ana, *_, dee = night.seat(night.teams, "Ana", "Bo", "Cy", "Dee")
    share_phone(dee, "Eli")
    answer(ana.room("POST", "/start"))
    dee.sit(night.spicy)
    dee.sit(night.teams, bring=["Eli"])
    assert dee.snapshot()["me"]["carries"] == [3, 4]


def test_a_refused_move_keeps_the_old_seat(night):
    night.seat(night.couple, "Ana", "Bo")
    (cy,) = night.seat(night.teams, "Cy")
    assert [table["can_sit"] for table in cy.door()["tables"]] == [True, True, False]
    assert refusal(cy.knock(night.couple)) == (409, "room_full")
    assert night.names(night.teams) == ["Cy"]


def test_going_back_to_a_running_game_gives_the_same_seat_and_hand(night):
    ana, bo = night.play(night.spicy, "Ana", "Bo")
    before = bo.snapshot()
    bo.sit(night.teams, adult=True)
    assert ana.snapshot()["seats"][1]["presence"] == "left"
    assert bo.door()["tables"][1]["can_return"]
    bo.sit(night.spicy)
    after = bo.snapshot()
    assert (after["you"], after["view"]["hand"]) == (before["you"], before["view"]["hand"])
    assert after["seats"] == before["seats"]


def test_going_back_to_a_team_game_brings_limits_that_were_set_elsewhere(night):
    *_, dee = night.play(night.teams, "Ana", "Bo", "Cy", "Dee")
    dee.sit(night.couple)
    dee.limits(**LIMITS)
    dee.sit(night.teams)
    assert dee.seat == 3
    assert rows.read_many([dee.code])[0].play.member(3).limits.max_clothes == 1


def test_a_removal_lasts_the_game_and_a_ban_lasts_under_any_name(night):
    ana, bo, cy = night.play(night.spicy, "Ana", "Bo", "Cy")
    answer(ana.room("DELETE", f"/seats/{bo.seat}"), 204)
    answer(ana.room("DELETE", f"/seats/{cy.seat}?ban=true"), 204)
    assert refusal(bo.knock(night.spicy)) == (403, "removed")
    assert refusal(cy.knock(night.spicy)) == (403, "banned")
    for control in ("end", "rematch"):
        answer(night.control(night.spicy, control))
    bo.sit(night.spicy)
    assert refusal(cy.knock(night.spicy, name="Not Cy", watch=True)) == (403, "banned")


def test_sitting_down_twice_keeps_the_seat_and_its_other_tabs(night):
    (ana,) = night.seat(night.spicy, "Ana")
    other_tab = Caller(ana.client.cookies[f"seat_{ana.code}"].value)
    ana.sit(night.spicy)
    assert answer(other_tab.call("GET", f"/rooms/{ana.code}"))["you"] == ana.seat == 0


def test_a_deserted_table_is_cleared_for_the_next_party(night):
    (ana,) = night.seat(night.spicy, "Ana")
    answer(ana.room("PUT", "/setup", rules={"hand_size": 2}))
    for path, body in (
        ("/bots", {"strength": "easy"}),
        ("/lock", {"locked": True}),
        ("/start", {}),
    ):
        answer(ana.room("POST", path, **body))
    ana.sit(night.teams, adult=True)
    (bo,) = night.seat(night.spicy, "Bo")
    snapshot = bo.snapshot()
    assert (snapshot["status"], snapshot["can_host"], len(snapshot["seats"])) == ("lobby", True, 1)
    assert snapshot["setup"]["rules"]["hand_size"] != 2


def test_seats_of_people_who_went_home_are_freed_but_never_in_a_game(night):
    def put_phones_away(table_guests, seconds):
        def unplug(room, now):
            for member in room.members:
                room = with_member(room, member, gone_since=now - seconds)
            return room

        change_room(table_guests[0].code, unplug)

    couple, kitchen = night.seat(night.couple, "Ana", "Bo"), night.play(night.spicy, "Cy", "Dee")
    put_phones_away(kitchen, CLEAR_AFTER + 1)
    put_phones_away(couple, CLEAR_AFTER / 2)
    assert [table["taken"] for table in Guest(night).door()["tables"]] == [0, 2, 2]
    put_phones_away(couple, CLEAR_AFTER + 1)
    assert [table["taken"] for table in Guest(night).door()["tables"]] == [0, 2, 0]
    (eli,) = night.seat(night.couple, "Eli")
    assert (night.names(night.couple), eli.snapshot()["can_host"]) == (["Eli"], True)


def test_those_who_wait_get_the_table_when_its_players_have_gone(night):
    ana, bo = night.play(night.couple, "Ana", "Bo")
    cy = Guest(night)
    cy.sit(night.couple, name="Cy", adult=True, watch=True, next_game=True)
    for guest in (ana, bo):
        guest.sit(night.teams)
    assert cy.snapshot()["result"]
    lobby = answer(cy.room("POST", "/rematch"))
    assert (lobby["status"], lobby["can_host"]) == ("lobby", True)


def test_a_watcher_takes_a_free_seat(night):
    ana = Guest(night)
    ana.sit(night.spicy, name="Ana", watch=True)
    ana.sit(night.spicy)
    assert (ana.seat, ana.snapshot()["watchers"]) == (0, [])


def test_a_script_is_a_guest_by_its_token(night):
    seats = night.path + "/tables/{}/seats"
    first = answer(Caller().call("POST", seats.format(night.spicy), name="Ana"), 201)
    ana = Caller(first["guest_token"])
    second = answer(ana.call("POST", seats.format(night.teams), adult=True), 201)
    assert Caller(first["token"]).call("GET", f"/rooms/{first['code']}").status_code == 401
    assert Caller(second["token"]).call("GET", f"/rooms/{second['code']}").status_code == 200
    answer(ana.call("DELETE", f"{night.path}/me"), 204)
    assert night.names(night.teams) == []


def test_a_guests_cookie_needs_the_csrf_token_and_is_never_answered(night):
    (ana,) = night.seat(night.spicy, "Ana")
    path = f"{night.path}/tables/{night.spicy}/seats"
    assert refusal(ana.call("POST", path)) == (422, "invalid_name")
    cookies, ana.client = ana.client.cookies, Client(enforce_csrf_checks=True)
    ana.client.cookies = cookies
    assert refusal(ana.call("DELETE", f"{night.path}/me?forget=true")) == (403, "csrf")


def test_wrong_codes_count_against_an_address(plan, settings, client, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates, "WRONG_CODES", Rate("codes", most=3, seconds=10**9))
    assert client.get(f"/e/{plan.code.lower()}").status_code == 200
    for path in ("/e/CCCCCCCC", "/e/%00", "/api/v1/events/DDDDDDDD/door"):
        assert client.get(path).status_code == 404
    assert client.get(f"/e/{plan.code}").status_code == 429
