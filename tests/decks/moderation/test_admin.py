"""The admin's pages obey the same rules as the API."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from decks.models import AuditEntry, Deck
from decks.models.base import Immutable
from decks.moderation.models import Block, Case, FlaggedWord, Submission
from tests.decks.moderation.site import logged_in, publish_deck, start_game
from tests.rooms.client import answer

QUEUE = "/admin/moderation/submission/"
LOG = "/admin/decks/auditentry/"
MARKUP = "<img src=x onerror=alert(1)>"
TERMS = {"heat": "cold", "partner": "none", "pick": "choice", "clothes": 0, "text": "Hum"}


@pytest.fixture
def desk(moderator):
    return logged_in(moderator)


def review(desk, card, verdict, **fields):
    data = {"revision": card["revision"], "verdict": verdict} | TERMS | fields
    return desk.post(f"{QUEUE}{card['id']}/", data, follow=True).text


def test_edit_and_approve_sets_points_topics_and_deck(desk):
    ana, _ = start_game()
    card, deck = ana.write(library=True), Deck.objects.get()
    faulty = review(desk, card, "approve", text="Kept words", refusal=1, penalty=2)
    assert "Nothing was decided" in faulty
    assert "Kept words" in faulty
    review(desk, card, "approve", text="Hum twice", reward=11, topics=["touch"], deck=deck.pk)
    row = deck.cards.get(text="Hum twice")
    assert (row.reward, row.refusal, row.topics, row.reviewed) == (11, 6, ["touch"], True)
    entry = AuditEntry.objects.get(action="submission.approve")
    assert (entry.actor_name, entry.before["reward"], entry.after["reward"]) == ("mo", 8, 11)
    assert (entry.before["wording"], entry.after["wording"]) == ("as written", "edited")


def test_the_form_and_bulk_decisions_bind_to_the_revision_that_was_shown(desk):
    ana, _ = start_game()
    swapped, honest = ana.write("Harmless"), ana.write()
    answer(ana.call("PUT", f"/submissions/{swapped['id']}", text="Something else"))
    for fields in ({}, {"reward": "many"}):
        page = review(desk, swapped, "approve", **fields)
        assert "rewritten after you opened it" in page
        assert "Something else" in page
    chosen = [f"{card['id']}:1" for card in (swapped, honest, honest)] + ["\x00", "9" * 30 + ":1"]
    page = desk.post(QUEUE, {"verdict": "approve", "chosen": chosen}, follow=True).text
    assert "Approved: 1." in page
    assert ana.piles()[0]["cold"] == 14
    assert not Submission.objects.get(pk=honest["id"]).card.reviewed


def test_a_mistaken_approval_is_taken_down_without_a_report_and_restored(desk, mo):
    ana, _ = start_game()
    card = answer(mo.decide(ana.write()))
    desk.post(f"{QUEUE}{card['id']}/take-down/")
    ana.play_again()
    assert ana.piles()[0]["cold"] == 13
    case = Case.objects.get()
    ruling = {"revision": case.revision, "verdict": "restore"}
    desk.post(f"/admin/moderation/case/{case.pk}/decide/", ruling)
    assert ana.piles()[0]["cold"] == 14


def test_an_owner_asks_for_the_library_and_reads_the_answer(desk, owner):
    deck, studio = publish_deck(owner, "Hum"), logged_in(owner)
    settings = f"/admin/decks/deck/{deck.pk}/settings/"
    assert "Ask for a review of version 1" in studio.get(settings).text
    for verdict, shown in (("changes", "Add forfeits"), ("approve", "Everyone can play version 1")):
        studio.post(f"{QUEUE}deck/{deck.pk}/")
        request = Submission.objects.values("id", "revision").get(status="pending")
        assert "Hum" in desk.get(f"{QUEUE}{request['id']}/").text
        review(desk, request, verdict, changes_note="Add forfeits")
        assert shown in studio.get(settings).text


def test_markup_stays_text_on_every_page(admin, mo):
    desk, (ana, bo) = logged_in(admin), start_game()
    desk.post("/admin/moderation/flaggedword/add/", {"word": MARKUP})
    assert FlaggedWord.objects.get().word == MARKUP
    fields = {"penalty_text": MARKUP, "topics": [MARKUP], "heat": "hot"}
    waiting, rejected, approved = (ana.write(MARKUP, **fields) for _ in range(3))
    answer(mo.decide(rejected, "reject", reason=MARKUP))
    answer(mo.decide(approved))
    answer(bo.report(ana.draw("hot")), 204)
    desk.post(f"{QUEUE}{waiting['id']}/stop/", {"note": MARKUP})
    assert Block.objects.get().note == MARKUP
    pages = [QUEUE, f"{QUEUE}?status=rejected", f"{QUEUE}{waiting['id']}/", LOG]
    for url in (*pages, "/admin/moderation/case/", "/admin/moderation/block/"):
        page = desk.get(url).text
        assert MARKUP not in page
        assert "&lt;img src=x" in page


def test_the_log_filters_hides_private_decks_and_cannot_be_changed(desk, mo, admin, owner):
    publish_deck(owner, "Hum", title="Very private")
    answer(mo.decide(start_game()[0].write(), "reject", reason="danger", note="Stairs"))
    assert "Very private" not in desk.get(LOG).text
    for query in ("who=mo", "action=submission.reject", "q=stairs&days=1"):
        (entry,) = logged_in(admin).get(f"{LOG}?{query}").context["page"]
        assert entry.reason == "Could hurt someone: Stairs"
    assert not desk.get(f"{LOG}?q=%00&days=x").context["page"]
    deletion = {"action": "delete_selected", "_selected_action": entry.pk, "post": "yes"}
    for path in ("", "add/", f"{entry.pk}/change/", f"{entry.pk}/delete/"):
        assert logged_in(admin).post(LOG + path, deletion).status_code in (404, 405)
    for rewrite in (entry.save, entry.delete, AuditEntry.objects.all().delete):
        with pytest.raises(Immutable):
            rewrite()


def test_the_first_page_counts_what_waits_and_says_for_how_long(desk, stranger):
    def backlogs(client):
        return re.findall(r"<b>(\d+)</b>", client.get("/admin/").text)

    ana, bo = start_game()
    ana.write()
    answer(bo.report(ana.draw()), 204)
    assert backlogs(desk) == ["1", "1", "0", "0"]
    answer(ana.call("POST", "/end"))
    assert backlogs(desk) == ["0", "1", "1", "0"]
    assert backlogs(logged_in(stranger)) == []
    Submission.objects.update(submitted_at=timezone.now() - timedelta(hours=3))
    assert "Oldest: 3\xa0hours" in desk.get("/admin/").text


@pytest.mark.parametrize("url", ["/admin/", QUEUE, LOG, "/api/v1/submissions"])
def test_a_list_costs_the_same_for_one_card_and_for_many(desk, url):
    ana, _ = start_game()
    costs = []
    for more in (1, 5):
        for _ in range(more):
            ana.write(library=True)
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(url).status_code == 200
        costs.append(len(queries))
    assert costs[0] == costs[1]


def test_a_card_is_taken_down_from_its_decks_page(desk, owner):
    page = f"/admin/decks/deck/{Deck.objects.get().pk}/versions/1/"
    link = re.search(r'href="([^"]+)">Take down', desk.get(page).text)[1]
    assert link not in logged_in(owner).get(page).text
    assert "Why take it down?" in desk.get(link).text
    assert "Undo the takedown" in desk.post(link, {"verdict": "take_down:danger"}, follow=True).text
    assert Case.objects.get().reason == "danger"
    assert link not in desk.get(page).text
