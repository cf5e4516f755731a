"""Pages that are drawn once for all: each viewer still gets their own, and the present."""

import json
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from hotseat.events import pages, readings
from hotseat.events.admin import set_lists
from hotseat.events.models import Event
from hotseat.events.models import Guest as StoredGuest
from tests.events.party import Guest, answer


def now(guest, **headers):
    return guest.client.get(f"/e/{guest.night.code}/now", headers=headers).text


def everything(event):
    reading = readings.reading_of(event.pk)
    guests = [None, *reading.evening.guests.values()]
    drawn = [pages.guests_page(reading, guest, lean) for guest in guests for lean in (True, False)]
    drawn += [pages.tv_page(reading), pages.dashboard_page(reading)]
    # This time may be ten seconds behind.
    texts = [re.sub("purged from .*", "", pages.html_of(page)) for page in drawn]
    return [*texts, *map(reading.doors.of, guests)]


def test_what_is_kept_between_changes_equals_what_is_drawn_afresh(night, monkeypatch):
    monkeypatch.setattr(readings, "REREAD_SECONDS", 3600)
    event = Event.objects.get()
    ana, bo = night.seat(night.spicy, "Ana", "Bo")
    cy, _ = night.seat(night.couple, "Cy", "Dee")
    eve = Guest(night)
    steps = [
        lambda: eve.check_in("Eve"),
        lambda: answer(ana.room("POST", "/start", starter=0)),
        lambda: answer(cy.room("POST", "/start", starter=0)),
        lambda: answer(cy.room("POST", "/lock", locked=True)),
        lambda: answer(night.control(night.spicy, "end")),
        lambda: answer(night.call("PATCH", revision=1, shows_adult_tables=False)),
        lambda: answer(night.call("PATCH", f"/tables/{night.teams}", revision=1, name="Porch")),
        lambda: answer(night.call("POST", "/announcement", text="Cake")),
        lambda: answer(night.call("POST", "/rounds", tables=[night.spicy]), 201),
        eve.follow,
        lambda: answer(night.call("POST", "/rounds/1/start")),
        lambda: answer(night.control(night.spicy, "end")),
        lambda: eve.wish(resting=True),
        lambda: answer(night.call("DELETE", f"/tables/{night.couple}"), 204),
        lambda: answer(night.control(night.couple, "end")),
        lambda: answer(bo.call("DELETE", f"{night.path}/me?forget=true"), 204),
        lambda: StoredGuest.objects.filter(name="Eve").update(status="removed"),
    ]
    for number, step in enumerate(steps):
        before = everything(event)
        step()
        kept = everything(event)
        readings._shelves.clear()
        assert kept != before, number
        assert kept == everything(event), number


def test_guests_who_share_a_drawing_get_only_their_own_names_and_language(night):
    cy, _ = night.seat(night.couple, "Cyrus", "Deirdre")
    minor, adult = Guest(night).check_in("Minna"), Guest(night).check_in("</script>", adult=True)
    guests = (cy, adult, minor, Guest(night))
    assert ["Deirdre" in now(guest) for guest in guests] == [True, True, False, False]
    answer(night.call("PATCH", revision=1, shows_adult_tables=False))
    assert ["Deirdre" in now(guest) for guest in guests] == [True, False, False, False]
    assert ["Minna" in now(guest) for guest in guests] == [False, False, True, False]
    assert "Take a seat" not in now(minor, accept_language="it")
    assert "Take a seat" in now(minor)
    for guest in guests:
        (script,) = re.findall(r'<script id="door".*?>(.*?)</script>', now(guest))
        assert json.loads(script) | {"standings": []} == guest.door()


def test_each_guest_has_their_own_row_of_the_standings_marked(night):
    guests = night.play(night.spicy, "Ana", "Bo")
    answer(night.control(night.spicy, "end"))
    marked = [re.findall(r'(?s)<tr class="you">.*?<bdi>(\w+)', now(guest)) for guest in guests]
    assert marked == [["Ana"], ["Bo"]]


def test_a_poll_of_an_unchanged_event_reads_none_of_it_again(night, monkeypatch):
    monkeypatch.setattr(readings, "REREAD_SECONDS", 3600)
    ana, bo = night.play(night.spicy, "Ana", "Bo")
    now(ana)
    with CaptureQueriesContext(connection) as made:
        now(bo)
    assert len(made) == 3


def test_a_long_list_of_sets_keeps_the_chosen_and_is_searched(plan, owner, client, monkeypatch):
    monkeypatch.setattr(set_lists, "MOST_LISTED", 1)
    client.force_login(owner)
    admin = f"/admin/events/event/{Event.objects.get().pk}"
    for form in ("tables", "programme"):
        page = client.get(f"{admin}/{form}/add/?game=spicify").text
        assert page.count('name="sets"') - page.count('data-name="sets"') == 1
    wrong = {"name": "", "seats": 8, "max_heat": "hot", "sets": ["starter/hot-2"]}
    page = client.post(f"{admin}/tables/add/?game=spicify", wrong).text
    assert re.search('value="starter/hot-2"[^>]* checked', page)
    found = client.get(f"{admin}/sets/?q=HOT-2 starter").json()
    assert ([ref for ref, _ in found["sets"]], found["more"]) == (["starter/hot-2"], False)
    assert client.get(f"{admin}/sets/?q=hot").json()["more"]
    assert client.get(f"{admin}/sets/?q=Stärter: hôt 2").json() == found
