import re
from ipaddress import ip_address

import pytest
from django.template import loader
from django.test import Client

from hotseat.rooms import rates
from hotseat.rooms.models import StoredRoom

pytestmark = pytest.mark.django_db

CODE = "K7RM3X"


@pytest.fixture
def room():
    return StoredRoom.objects.create(code=CODE, game="spicy", format=1, active_at=0, state=b"")


@pytest.mark.parametrize("typed", ["k7rm3x", " K7R M3X ", "k7r-m3x", f"http://a.test/r/{CODE}/"])
def test_a_code_is_read_as_people_type_it(client, typed):
    assert client.get("/join", {"code": typed})["Location"] == f"/r/{CODE}"


def test_an_events_code_leads_to_its_tables(client):
    assert client.get("/join", {"code": "k7rm 3xcd"})["Location"] == "/e/K7RM3XCD"


@pytest.mark.parametrize("typed", ["", "short", "\x00" * 6, "é" * 6, "K" * 5000, "<b>bold"])
def test_a_wrong_code_is_explained_on_the_first_page(client, typed):
    response = client.get("/join", {"code": typed}, follow=True)
    assert response.status_code == 404
    assert "There is no room with that code" in response.text
    assert "<b>bold" not in response.text


@pytest.mark.parametrize("path", ["/r/{}", "/r/{}/return", "/tv/{}"])
def test_a_link_in_small_letters_leads_to_the_room(client, room, path):
    response = client.get(path.format(CODE.lower()), follow=True)
    assert response.redirect_chain == [(path.format(CODE), 302)]
    assert response.status_code == 200


def test_the_room_page_is_no_way_round_the_limit_on_guessing(client, room, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rates.WRONG_CODES, "most", 2)
    monkeypatch.setattr(rates.WRONG_CODES, "seconds", 10**9)
    guesses = [
        client.get(f"/r/{code}", REMOTE_ADDR="192.0.2.7") for code in ("C" * 6, "D" * 6, CODE)
    ]
    assert [guess.status_code for guess in guesses] == [404, 404, 429]


def test_a_spicy_room_says_nothing_of_the_adults_game(client, room):
    assert "spicify" not in client.get(f"/r/{CODE}").text.lower()


def test_the_rules_of_an_adults_game_wait_for_the_age_confirmation(client):
    assert "veto" not in client.get("/rules/spicify").text.lower()
    assert "veto" in client.get("/rules/spicify?adult=yes").text.lower()


@pytest.mark.parametrize("game", ["spicy", "spicify"])
def test_the_rules_say_that_we_are_not_affiliated(client, game):
    assert "affiliated" in client.get(f"/rules/{game}?adult=yes").text


def test_guests_are_told_when_a_room_is_erased(client, room, settings):
    settings.ROOM_RETENTION_HOURS = 6
    assert "erased 6 hours after" in client.get(f"/r/{CODE}").text


def test_an_organiser_on_localhost_hands_out_the_lan_address(client, room, settings):
    settings.BIND = ip_address("192.168.1.20")
    response = client.get(f"/r/{CODE}", HTTP_HOST="localhost:8000")
    assert response.context["page"]["base_url"] == "http://192.168.1.20:8000"


def test_a_qr_code_is_drawn_for_a_link(client):
    response = client.post("/qr", {"url": f"http://192.168.1.20:8000/r/{CODE}"})
    assert response["Content-Type"] == "image/svg+xml"
    assert b"<path" in response.content


@pytest.mark.parametrize("url", ["", "javascript:alert(1)", "http://" + "é" * 300])
def test_a_qr_code_is_refused_for_anything_else(client, url):
    assert client.post("/qr", {"url": url}).status_code == 400


def test_each_language_has_its_own_catalogue_that_is_cached_for_good(client):
    pages = [client.get("/", HTTP_ACCEPT_LANGUAGE=language).text for language in ("it", "de")]
    urls = [re.search(r'src="(/words/[^"]+)"', page)[1] for page in pages]
    assert urls[0] != urls[1]
    assert "immutable" in client.get(urls[0])["Cache-Control"]
    assert client.get("/words/xx.0.js").status_code == 404


def test_a_form_from_an_unknown_origin_names_the_setting():
    client = Client(enforce_csrf_checks=True)
    response = client.post("/language", HTTP_ORIGIN="https://party.example")
    assert response.status_code == 403
    assert "HOTSEAT_PUBLIC_URL" in response.text


def test_a_form_without_cookies_says_so():
    assert "needs cookies" in Client(enforce_csrf_checks=True).post("/language").text


def test_an_unknown_host_names_the_setting(client):
    response = client.get("/", HTTP_HOST="party.example")
    assert response.status_code == 400
    assert "HOTSEAT_PUBLIC_URL" in response.text


@pytest.mark.parametrize("path", ["/nowhere", "/rules/chess"])
def test_an_unknown_page_leads_back_to_the_first(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "Back to the first page" in response.text


@pytest.mark.parametrize("status", [400, 403, 404, 500])
def test_an_error_page_needs_neither_request_nor_database(status, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Back to the first page" in loader.render_to_string(f"{status}.html")
