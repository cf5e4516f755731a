"""A damaged room, and a crowd at one address, in the middle of an event."""

import errno

import pytest
from django.db import connection

from hotseat.http import troubles
from hotseat.http.rates import Rate
from hotseat.rooms import rates
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.service import scrub_owed
from tests.events.party import Caller, Guest, answer, purge_everything, refusal


def damage(code):
    row = StoredRoom.objects.get(pk=code)
    row.state = bytes(row.state)[: len(row.state) // 2]
    row.save()


def test_a_damaged_room_spoils_nothing_else_of_its_event(night, caplog):
    (ana, _), (cy, dee) = (
        night.play(night.spicy, "Ana", "Bo"),
        night.play(night.couple, "Cy", "Dee"),
    )
    damage(ana.code)
    assert night.names(night.couple) == ["Cy", "Dee"]
    assert cy.client.get(f"/e/{night.code}").status_code == 200
    assert f"Room {ana.code} is damaged" in caplog.text
    answer(dee.room("DELETE", "/me?forget=true"), 204)
    damaged = ana.code
    ana.sit(night.spicy)
    assert night.names(night.spicy) == ["Ana"]
    damage(ana.code)
    answer(night.call("DELETE", f"/tables/{night.spicy}"), 204)
    assert StoredRoom.objects.filter(pk=damaged).exists()
    purge_everything()
    assert not StoredRoom.objects.exists()


@pytest.mark.parametrize("asks", ["the event", "the room"])
def test_forgetting_a_guest_deletes_the_damaged_room_that_holds_them(night, asks):
    (ana,) = night.seat(night.spicy, "Ana")
    row = StoredRoom.objects.get(pk=ana.code)
    StoredRoom.objects.filter(pk=row.pk).update(state=bytes(row.state)[:-1])
    path = night.path if asks == "the event" else f"/rooms/{ana.code}"
    answer(ana.call("DELETE", f"{path}/me?forget=true"), 204)
    assert not StoredRoom.objects.exists()
    assert night.dashboard()["guests"] == []


@pytest.mark.parametrize("value", ["'text'", "CAST(x'ff' AS text)", "7"])
def test_a_state_of_the_wrong_type_fails_alone(night, value):
    (ana,), (cy,) = night.seat(night.spicy, "Ana"), night.seat(night.couple, "Cy")
    # Only SQLite lets a column hold another type.
    value = value if connection.vendor == "sqlite" else "'text'"
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE rooms_room SET state = {value}, counter = counter + 1 WHERE code = %s",
            [ana.code],
        )
    assert refusal(ana.room("GET", "")) == (404, "damaged_room")
    answer(cy.call("DELETE", f"{night.path}/me?forget=true"), 204)
    purge_everything()
    assert not StoredRoom.objects.exists()


def test_an_old_wifi_password_and_a_deleted_event_leave_the_write_ahead_log(night, monkeypatch):
    asked = []
    monkeypatch.setattr(scrub_owed, "set", lambda: asked.append(True))
    answer(night.call("PUT", "/wifi", name="", password=""), 204)
    assert asked.pop()
    answer(night.call("DELETE", ""), 204)
    assert asked


def test_a_login_that_a_full_disk_refuses_says_why(db, client, monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(troubles, "_seen_at", {})
    monkeypatch.setattr("django.contrib.auth.forms.authenticate", fail)
    client.raise_request_exception = False
    page = client.post("/admin/login/", {"username": "ada", "password": "any"})
    assert page.status_code == 503
    assert "The disk is full" in page.text


@pytest.fixture
def three_guesses(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates, "WRONG_CODES", Rate("codes", most=3, seconds=10**9))
    monkeypatch.setattr(rates, "_GUESSES", Rate("guesses", most=1, seconds=10**9))


def test_a_crowd_that_scans_an_old_code_has_guessed_once(night, three_guesses, client):
    for _ in range(10):
        assert client.get("/r/CCCCCC").status_code == 404
        assert client.get("/api/v1/rooms/cccccc/door").status_code == 404
        assert client.get("/e/CCCCCCCC").status_code == 404
    night.seat(night.spicy, "Ana")


@pytest.mark.parametrize("guess", ["a code", "a room's TV", "the event's TV"])
def test_guesses_shut_out_strangers_and_tvs_but_nobody_with_a_place(night, three_guesses, guess):
    ana, bo = night.seat(night.spicy, "Ana", "Bo")
    screen = answer(ana.room("POST", "/screens"), 201)["token"]
    for letter in "CDF":
        token, path = {
            "a code": (None, f"/rooms/{letter * 6}/door"),
            "a room's TV": (f"hsr_{ana.code}_{letter * 10}", f"/rooms/{ana.code}"),
            "the event's TV": (letter * 10, f"{night.path}/board"),
        }[guess]
        assert Caller(token).call("GET", path).status_code in (401, 404)
    assert refusal(Guest(night).knock(night.spicy, name="Cy")) == (429, "too_fast")
    assert refusal(Caller(screen).call("GET", f"/rooms/{ana.code}")) == (429, "too_fast")
    for page in (f"/r/{ana.code}", f"/e/{night.code}"):
        assert ana.client.get(page).status_code == 200
    ana.sit(night.couple, adult=True)
    answer(bo.call("DELETE", f"{night.path}/me?forget=true"), 204)


def test_a_full_site_refuses_strangers_rooms_and_still_opens_an_events(night, settings):
    settings.MAX_ROOMS = 1
    new_room = {"game": "spicy", "name": "Ana"}
    answer(Caller().call("POST", "/rooms", **new_room), 201)
    assert refusal(Caller().call("POST", "/rooms", **new_room)) == (409, "too_many_rooms")
    night.seat(night.spicy, "Bo")


def test_a_room_has_a_size_that_neither_cards_nor_limits_can_pass(night, monkeypatch):
    ana, _ = night.seat(night.couple, "Ana", "Bo")
    topics = [f"{number:0200}" for number in range(8)]
    assert refusal(ana.room("PUT", "/limits", avoid_topics=topics)) == (409, "too_many_limits")
    monkeypatch.setattr("hotseat.rooms.runtime.live.MAX_ROOM_BYTES", 2000)
    assert refusal(ana.room("POST", "/start")) == (409, "room_too_large")
    assert ana.snapshot()["status"] == "lobby"
