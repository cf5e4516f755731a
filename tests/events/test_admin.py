import re

import pytest

from decks.services import decks, owned, versions
from hotseat.events.models import Event
from tests.decks.drafting import cards, fill
from tests.events.party import answer

PAGES = ["change/", "settings/", "history/", "signs/", "live/", "live/now/", "tvs/", "tables/add/"]
TABLE_PAGES = ["", "delete/", "take-over/"]
TABLE = {"name": "New", "seats": 8, "max_heat": "cold", "sets": ["starter/cold-1"]}


@pytest.fixture
def url(plan, client, owner):
    client.force_login(owner)
    return f"/admin/events/event/{Event.objects.get().pk}/"


def pages(plan, url):
    return [url + page for page in (*PAGES, *(f"tables/{plan.teams}/{p}" for p in TABLE_PAGES))]


def test_a_login_that_interrupts_a_form_leads_back_to_the_forms_page(plan, url, client):
    client.logout()
    for action in ("announce/", "round/", f"tables/{plan.teams}/control/"):
        sent = client.post(url + action, headers={"Referer": f"http://testserver{url}live/"})
        assert sent.url == f"/admin/login/?next={url}live/"
    for elsewhere in ("", "http://testserver/r/ABCDEF", "http://["):
        sent = client.post(f"{url}settings/", headers={"Referer": elsewhere})
        assert sent.url == f"/admin/login/?next={url}settings/"


def test_every_page_is_for_the_events_organisers(plan, url, client, teammate, stranger):
    client.force_login(teammate)
    assert {client.get(page).status_code for page in pages(plan, url)} == {200}
    assert client.post(f"{url}delete/").status_code == 403
    client.force_login(stranger)
    assert {client.get(page).status_code for page in pages(plan, url)} == {404}
    assert {client.post(page).status_code for page in pages(plan, url)} == {404}
    assert "Game night" not in client.get("/admin/events/event/").text


def test_the_second_teams_sets_are_folded_away_until_one_is_chosen(plan, url, client):
    def fold():
        page = client.get(f"{url}tables/{plan.teams}/").text
        (found,) = re.findall(r'<details([^>]*)>(?:(?!</details>).)*"second_sets"', page, re.S)
        return found

    assert "open" not in fold()
    sets = [["starter/cold-1"], ["starter/cold-2"]]
    answer(plan.call("PATCH", f"/tables/{plan.teams}", revision=1, sets=sets))
    assert "open" in fold()


def test_markup_in_names_stays_text(plan, url, client):
    answer(plan.call("PATCH", revision=1, name="<i>Night</i>"))
    answer(plan.call("PATCH", f"/tables/{plan.teams}", revision=1, name='</script>"><i>'))
    for page in (*pages(plan, url), f"/e/{plan.code}", f"/e/{plan.code}/tv"):
        assert "<i>" not in client.get(page).text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"seats": 17}, "Spicify seats 2 to 16 players"),
        ({"sets": ["starter/hot-1"]}, "these are hot"),
        ({"second_sets": ["starter/cold-1", "starter/cold-2"]}, "The sets are not even"),
        ({"sets": ["someone/else"]}, "Select a valid choice"),
        ({"preset": "unknown"}, "Select a valid choice"),
    ],
)
def test_the_form_refuses_a_bad_table_and_keeps_what_was_typed(url, client, fields, reason):
    page = client.post(f"{url}tables/add/?game=spicify", TABLE | fields).text
    assert reason in page
    assert 'value="New"' in page
    assert Event.objects.get().tables.count() == 3


def test_editing_a_table_keeps_the_options_that_the_form_does_not_show(plan, url, client):
    client.post(f"{url}tables/{plan.spicy}/", {"name": "Patio", "seats": 4, "revision": 1})
    table = answer(plan.call("GET"))["tables"][1]
    assert (table["name"], table["seats"], table["rules"]["challenge_seconds"]) == ("Patio", 4, 0)


def test_a_second_editor_sees_the_first_ones_change_before_replacing_it(plan, url, client):
    answer(plan.call("PATCH", f"/tables/{plan.spicy}", revision=1, name="Patio"))
    mine = {"name": "Porch", "seats": 3, "revision": 1}
    page = client.post(f"{url}tables/{plan.spicy}/", mine).text
    assert "<del>Patio</del>" in page
    assert 'name="revision" value="2"' in page


def test_a_table_whose_deck_has_gone_says_so(plan, url, client, owner):
    deck = decks.create_deck(user=owner, title="Mine")
    fill(deck, cards("cold-1", "Hum a tune"))
    versions.publish(user=owner, deck=deck)
    table = plan.add(name="Ours", game="spicify", sets=[["mine/cold-1"]])
    owned.delete(user=owner, item=deck)
    assert "No game can start here. There is no such deck." in client.get(f"{url}change/").text
    assert client.post(f"{url}tables/{table}/", TABLE | {"revision": 1}).status_code == 302
    assert "No game can start" not in client.get(f"{url}change/").text


def test_copying_and_deleting(plan, url, client):
    client.post(f"{url}tables/{plan.spicy}/copy/")
    client.post(f"{url}tables/{plan.teams}/delete/")
    client.post(f"{url}copy/")
    client.post(f"{url}delete/")
    names = [table.name for table in Event.objects.get(name="Game night (copy)").tables.all()]
    assert (names, Event.objects.count()) == (["Kitchen", "Sofa", "Kitchen (copy)"], 1)


def test_signs_carry_the_public_address_of_the_event_and_each_table(plan, url, client, settings):
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    page = client.get(f"{url}signs/").text
    assert page.count("data:image/svg+xml") == 4
    assert f"192.168.1.20:8000/e/{plan.code}/{plan.couple}<" in page
    assert "same Wi-Fi" in page
