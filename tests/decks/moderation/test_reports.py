"""Reports, takedowns, and the outbox that carries them to the rooms."""

from datetime import timedelta

from django.db import OperationalError

from decks.access import SYSTEM
from decks.cards import make_card
from decks.models import Deck
from decks.moderation import outbox
from decks.moderation.models import OutboxEntry
from decks.services.decks import copy_deck, put_in_library
from decks.services.drafts import add_card
from decks.services.versions import publish
from hotseat.challenges import moderation_sync
from hotseat.rooms.models import StoredRoom
from hotseat.rooms.runtime import batches
from tests.decks.moderation.site import Reviewer, publish_deck, start_game, start_with
from tests.rooms.client import answer, refusal


def report_a_card(seats):
    text = seats[0].draw()
    answer(seats[1].report(text, reason="danger"), 204)
    return text


def row_of(player):
    return StoredRoom.objects.values_list("counter", "active_at").get(code=player.code)


def test_three_players_report_one_card_and_one_of_them_twice(mo):
    ana, bo, cy, _ = start_game(4)
    text = ana.draw()
    answer(bo.report(text, reason="danger"), 204)
    after_the_first = ana.snapshot()
    view = after_the_first["view"]
    assert view["card"] is None
    assert [(team["score"], team["piles"]["cold"]) for team in view["teams"]] == [(0, 12), (0, 12)]
    for player in (ana, cy, bo):
        answer(player.report(text), 204)
    assert ana.snapshot() == after_the_first
    (case,) = mo.items("/cases")
    assert (case["text"], case["reports"], case["reasons"]) == (text, 3, ["danger", "other"])


def test_the_table_sees_the_same_whoever_reports(owner):
    deck, views = publish_deck(owner, "Hum"), []
    for reporter in (1, 2):
        seats = start_with(deck, 4)
        answer(seats[reporter].report(seats[0].draw()), 204)
        snapshot = seats[3].snapshot()
        views.append((snapshot["view"], snapshot["result"], snapshot["version"]))
    assert views[0] == views[1]


def test_a_late_report_hits_the_card_that_was_seen_and_not_the_next(mo):
    ana, bo = start_game()
    first = ana.draw()
    ana.do("veto")
    second = bo.draw()
    answer(ana.report(first), 204)
    assert ana.snapshot()["view"]["card"]["text"] == second
    assert [case["text"] for case in mo.items("/cases")] == [first]
    undrawn = Deck.objects.get().cards.exclude(text__in=[first, second]).first().text
    for text in (undrawn, "", "\x00"):
        assert refusal(ana.report(text)) == (409, "stale")
    assert ana.report(second, reason="\x00").status_code == 422


def test_a_card_can_be_reported_during_a_pause():
    ana, bo = start_game()
    text = ana.draw()
    answer(ana.call("POST", "/pause"))
    answer(bo.report(text), 204)
    assert (bo.snapshot()["status"], bo.snapshot()["view"]["card"]) == ("paused", None)


def test_a_takedown_reaches_every_game_version_and_copy_and_can_be_undone(mo, owner):
    deck = publish_deck(owner, "Hum")
    reporting, drawing = start_with(deck), start_with(deck)
    add_card(user=owner, deck=deck, card=make_card(text="Sing"))
    publish(user=owner, deck=deck)
    copy = copy_deck(user=owner, deck=deck)
    publish(user=owner, deck=copy)
    (waiting, _), (unrelated, _) = start_with(copy), start_game()
    drawing[0].draw()
    report_a_card(reporting)
    untouched = row_of(unrelated)

    (case,) = mo.items("/cases?status=open")
    case = answer(mo.rule(case, "take_down", reason="danger"))
    assert drawing[0].snapshot()["view"]["card"] is None
    assert waiting.piles()[0]["cold"] == start_with(deck)[0].piles()[0]["cold"] == 1
    assert row_of(unrelated) == untouched
    assert refusal(mo.rule(case, "take_down")) == (409, "outdated")
    answer(mo.rule(case, "restore"))
    later, _ = start_with(deck)
    moderation_sync.run_outbox()
    assert later.piles()[0]["cold"] == 2


def test_a_moderator_takes_down_a_public_card_that_nobody_reported(mo, owner):
    ana, _ = start_game()
    card = Deck.objects.get().cards.get(text=ana.draw())
    route = f"/decks/starter/cards/{card.card_id}/takedown"
    assert Reviewer(owner).call("POST", route).status_code == 403
    assert mo.call("POST", route, reason="no such reason").status_code == 422
    assert mo.items("/cases") == []

    case = answer(mo.call("POST", route, reason="danger"))
    assert (case["text"], case["status"], case["reports"]) == (card.text, "taken_down", 0)
    assert ana.snapshot()["view"]["card"] is None
    assert refusal(mo.call("POST", route)) == (404, "unknown_card")
    answer(mo.rule(case, "restore"))
    assert start_game()[0].piles()[0]["cold"] == 13


def test_a_reported_guests_card_stays_out_of_that_room(mo):
    ana, bo = start_game()
    answer(mo.decide(ana.write(heat="hot")))
    answer(bo.report(ana.draw("hot")), 204)
    moderation_sync.run_outbox()
    ana.play_again()
    assert ana.piles()[0]["hot"] == 0


def test_a_reported_card_stays_out_of_the_rematch_and_does_not_stop_it(mo):
    seats = start_game(4, sets=[["starter/cold-1"], ["starter/cold-2"]])
    report_a_card(seats)
    answer(mo.rule(mo.items("/cases")[0], "keep"))
    seats[0].play_again()
    assert [pile["cold"] for pile in seats[0].piles()] == [12, 13]
    assert start_game()[0].piles()[0]["cold"] == 13


def test_a_rematch_whose_only_card_was_reported_ends_with_scores(owner):
    ana, bo = start_with(publish_deck(owner, "Hum"))
    report_a_card([ana, bo])
    answer(ana.call("POST", "/rematch"))
    assert answer(ana.call("POST", "/start"))["result"]["reason"] == "no_cards"


def test_a_new_report_reopens_a_case_that_was_kept(mo, owner):
    deck = publish_deck(owner, "Hum")
    report_a_card(start_with(deck))
    answer(mo.rule(mo.items("/cases")[0], "keep"))
    report_a_card(start_with(deck))
    assert [(case["status"], case["reports"]) for case in mo.items("/cases")] == [("open", 2)]


def test_an_organiser_rules_on_their_own_deck_but_never_over_a_moderator(mo, owner, stranger):
    olive, deck = Reviewer(owner), publish_deck(owner, "Hum")
    report_a_card(start_with(deck))
    report_a_card(start_game())
    (case,) = olive.items("/cases")
    assert Reviewer(stranger).rule(case, "keep").status_code == 404
    put_in_library(user=SYSTEM, deck=deck, version=deck.published)
    assert olive.rule(case, "keep").status_code == 403
    Deck.objects.filter(pk=deck.pk).update(library_version=None)
    case = answer(olive.rule(answer(olive.rule(case, "take_down")), "restore"))
    assert olive.rule(answer(mo.rule(case, "take_down")), "restore").status_code == 403


def test_outbox_entries_outlast_a_database_fault_and_count_once(mo, monkeypatch):
    (ana, _), reporting = start_game(), start_game()
    report_a_card(reporting)
    card = ana.write(heat="hot")

    def fail(writes):
        raise OperationalError

    with monkeypatch.context() as outage:
        outage.setattr(batches, "commit", fail)
        answer(mo.decide(card))
        answer(mo.rule(mo.items("/cases")[0], "take_down"))
        monkeypatch.setattr(outbox, "SETTLING", timedelta(0))
        assert moderation_sync.run_outbox()
    assert ana.piles()[0] == {"cold": 13, "hot": 0}
    entries = list(OutboxEntry.objects.all())
    assert not moderation_sync.run_outbox()
    moderation_sync.run(entries)
    assert ana.piles()[0] == {"cold": 12, "hot": 1}
