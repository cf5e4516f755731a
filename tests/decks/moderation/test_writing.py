"""What a guest can do with their own cards, and what is then forgotten."""

import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from decks.models import Deck
from decks.moderation.models import Block, Case, Report, Submission
from decks.moderation.services.writing import MAX_WAITING_PER_GUEST
from hotseat.challenges import moderation_sync
from hotseat.challenges.api import submissions
from hotseat.rooms.runtime import rows
from hotseat.rooms.signals import purge_due
from tests.decks.moderation.site import (
    Caller,
    Player,
    everything_stored,
    open_room,
    publish_deck,
    start_game,
)
from tests.rooms.client import answer, refusal


def suggest(browser, slug="starter", **body):
    return browser.call(
        "POST", f"/decks/{slug}/suggestions", **{"text": "Hum", "adult": True} | body
    )


def test_a_card_is_seen_by_its_author_and_nobody_else_at_the_table():
    ana, bo = start_game()
    before = bo.snapshot()
    card = ana.write("A secret dare")
    assert (card["status"], card["heat"], card["reward"]) == ("pending", "cold", 8)
    assert (card["partner"], card["clothes"]) == ("none", 0)
    assert ana.items("/submissions") == [card]
    assert bo.items("/submissions") == []
    assert bo.snapshot() == before
    for method in ("PUT", "DELETE"):
        assert bo.call(method, f"/submissions/{card['id']}", text="Mine").status_code == 404


def test_a_card_is_revised_when_asked_and_can_be_withdrawn_even_from_the_piles(mo):
    ana, _ = start_game()
    card = ana.write()
    answer(mo.decide(card, "changes", reason="Shorter, please"))
    assert ana.items("/submissions")[0]["note"] == "Shorter, please"
    card = answer(ana.call("PUT", f"/submissions/{card['id']}", text="Hum."))
    assert (card["status"], card["revision"]) == ("pending", 2)
    answer(mo.decide(card))
    assert refusal(ana.call("PUT", f"/submissions/{card['id']}", text="Swapped")) == (
        409,
        "decided",
    )
    assert ana.piles()[0]["cold"] == 14
    answer(ana.call("DELETE", f"/submissions/{card['id']}"), 204)
    assert ana.piles()[0]["cold"] == 13


def test_bad_cards_are_refused_and_store_nothing():
    ana, _ = open_room()
    faults = [
        *({"text": text} for text in ("", " \u200b", "x" * 501, "a\x00b", "\ud800", 5, None)),
        *({"reward": points} for points in (-1, 10**30, "8", 1.5)),
        {"penalty_text": "x" * 501},
        {"heat": "warm"},
        {"clothes": 5},
        {"refusal": 1, "penalty": 2},
        {"topics": ["a\x00"]},
        {"seconds": 0},
    ]
    for fault in faults:
        assert ana.call("POST", "/submissions", **{"text": "Hum"} | fault).status_code == 422, fault
    assert ana.call("DELETE", f"/submissions/{10**30}").status_code == 404
    assert not Submission.objects.exists()


def test_only_a_seat_in_a_game_with_decks_writes():
    ana, _ = open_room(game="spicy")
    assert refusal(ana.call("POST", "/submissions", text="Hum")) == (409, "no_decks")
    host, _ = open_room()
    door = Caller().call("POST", f"/rooms/{host.code}/seats", name="W", adult=True, watch=True)
    watcher = Player(answer(door, 201))
    assert refusal(watcher.call("POST", "/submissions", text="Hum")) == (403, "only_watching")


def test_limits_hold_one_guest_and_not_their_neighbour(settings, monkeypatch):
    ana, bo = open_room()
    for _ in range(MAX_WAITING_PER_GUEST):
        ana.write()
    settings.RATE_LIMITS = True
    monkeypatch.setattr(submissions.CARDS_PER_GUEST, "seconds", 10**9)
    tries = [refusal(ana.call("POST", "/submissions", text="Hum")) for _ in range(11)]
    assert tries == [(429, "too_many_waiting")] * 10 + [(429, "too_fast")]
    bo.write()


def test_stopping_a_guest_spares_others_at_the_address_and_can_be_lifted(mo):
    ana, bo = open_room()
    block = answer(mo.call("POST", f"/submissions/{ana.write()['id']}/block"), 201)
    assert refusal(ana.call("POST", "/submissions", text="Hum")) == (403, "blocked")
    answer(ana.call("POST", "/companions", name="Twin", adult=True), 201)
    ana.client.defaults["HTTP_X_SEAT"] = "2"
    assert refusal(ana.call("POST", "/submissions", text="Hum")) == (403, "blocked")
    bo.write()
    answer(mo.call("DELETE", f"/blocks/{block['id']}"), 204)
    ana.write()


def test_the_public_page_takes_adults_cards_for_open_decks_only(mo, owner):
    pest, neighbour = Caller(), Caller()
    assert refusal(suggest(pest)) == (404, "unknown_deck")
    Deck.objects.update(open_to_suggestions=True)
    assert refusal(suggest(pest, adult=False)) == (403, "adults_only")
    card = answer(suggest(pest), 201)
    assert pest.items("/decks/starter/suggestions") == [card]
    assert neighbour.items("/decks/starter/suggestions") == []
    answer(mo.call("POST", f"/submissions/{card['id']}/block"), 201)
    assert refusal(suggest(pest)) == (403, "blocked")
    answer(suggest(neighbour), 201)
    neighbour.client = Client(enforce_csrf_checks=True)
    assert refusal(suggest(neighbour)) == (403, "csrf")

    publish_deck(owner, "Hum", title="Unlisted", open_to_suggestions=True)
    assert "Unlisted" not in Client().get("/suggest/unlisted").text
    assert "Unlisted" not in Client().get("/suggest?adult=yes").text
    assert "Unlisted" in Client().get("/suggest/unlisted?adult=yes").text


def test_nothing_stored_names_a_writer_or_a_reporter(mo):
    ana, bo = start_game()
    answer(mo.decide(ana.write(library=True)))
    answer(bo.report(ana.draw()), 204)
    stored = everything_stored()
    for member in rows.read_many([ana.code])[0].members:
        assert not any(f"'{mark}'" in stored for mark in (member.name, member.guest, member.token))
    assert ana.token not in stored


def test_a_forgotten_guest_takes_tonights_cards_and_every_link_along(mo):
    ana, *_, dee = start_game(4)
    dee.write("Only tonight")
    answer(mo.decide(dee.write("Dealt tonight"), text="Dealt, edited"))
    dee.write("For everyone", library=True)
    kept, piles = ana.write("Ana’s"), ana.piles()
    links = Submission.objects.values_list("author", "guest").get(written__text="For everyone")
    answer(dee.call("DELETE", "/me?forget=true"), 204)
    stored = everything_stored()
    assert not any(trace in stored for trace in ("Only tonight", "Dealt", *links))
    assert [card["text"] for card in mo.waiting()] == ["For everyone", kept["text"]]
    moderation_sync.run_outbox()
    assert ana.piles() == piles


@pytest.mark.parametrize("author_left_first", [False, True])
def test_a_purged_room_leaves_only_its_offers_to_the_library(mo, author_left_first):
    ana, _, _, dee = start_game(4)
    answer(mo.decide(dee.write("Tonight’s dare", heat="hot")))
    answer(mo.decide(dee.write("Tonight’s reject", library=True), "reject"))
    dee.write("For everyone", library=True)
    if author_left_first:
        answer(dee.call("DELETE", "/me?forget=true"), 204)
    answer(ana.report(ana.draw("hot")), 204)
    assert rows.purge(time.time() + 1) == 1
    assert not any(trace in everything_stored() for trace in ("Tonight", ana.code))
    assert list(Submission.objects.values_list("author", "guest")) == [("", "")]
    assert (Case.objects.count(), Report.objects.count()) == (0, 0)
    assert answer(mo.decide(mo.waiting()[0]))["deck"] == "starter"


def test_links_to_the_public_page_and_stops_expire(mo):
    Deck.objects.update(open_to_suggestions=True)
    rejected, _ = (answer(suggest(Caller()), 201) for _ in range(2))
    answer(mo.decide(rejected, "reject"))
    answer(mo.call("POST", f"/submissions/{rejected['id']}/block"), 201)
    long_ago = timezone.now() - timedelta(days=15)
    Submission.objects.update(submitted_at=long_ago)
    Block.objects.update(created_at=long_ago)
    purge_due.send(None, idle_since=0)
    assert list(Submission.objects.values_list("status", "guest")) == [("pending", "")]
    assert not Block.objects.exists()
