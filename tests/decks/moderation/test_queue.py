"""Working through a long queue: filters, groups, colleagues and the overview."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from decks.models import Deck
from decks.moderation.models import Submission, Viewing
from hotseat.api.policy_checks import CHECKS_PER_ADDRESS
from tests.decks.moderation.site import logged_in, start_at_event, start_game

QUEUE = "/admin/moderation/submission/"


@pytest.fixture
def desk(moderator):
    return logged_in(moderator)


def groups(desk, **query):
    entries = desk.get(QUEUE, query).context["entries"]
    return [[entry[0].pk for entry in group] for group in entries]


def test_the_queue_is_filtered_by_event_deck_and_language(desk, owner, stranger):
    here = start_at_event(owner)[0].write("Canta una canzone per il tuo partner")["id"]
    offered = start_game()[0].write("Tell the table a joke", library=True)["id"]
    event = Submission.objects.get(pk=here).event
    assert groups(desk, event=event) == groups(desk, language="it") == [[here]]
    assert groups(desk, deck=Deck.objects.get().pk) == groups(desk, language="en") == [[offered]]
    for name in ("deck", "event", "language", "group"):
        assert groups(desk, **{name: "\0"}) == groups(desk, **{name: "9" * 30}) == []
    assert "Friday" in logged_in(owner).get(QUEUE).text
    assert "Friday" not in desk.get(QUEUE).text
    assert event not in logged_in(stranger).get(QUEUE).text


def test_near_duplicates_are_grouped_across_pages_until_one_is_rewritten(desk, monkeypatch):
    monkeypatch.setattr("decks.admin.base.PAGE_SIZE", 2)
    ana, _ = start_game()
    texts = ("Hum a tune for us", "Mime a sport", "Hum a tune for us!", "hum a tune for me us")
    a, b, c, d = (ana.write(text)["id"] for text in texts)
    assert groups(desk) == [[a, c, d], [b]]
    assert desk.get(f"{QUEUE}{c}/").context["alike"] == 2
    ana.call("PUT", f"/submissions/{a}", text="Tell a joke")
    assert groups(desk) == [[b], [c, d]]
    desk.post(QUEUE, {"verdict": "reject:duplicate", "chosen": [f"{c}:1", f"{d}:1"]})
    assert groups(desk) == [[b], [a]]


def test_skipping_and_deciding_keep_the_order_and_pass_a_colleagues_card(desk, admin):
    ana, _ = start_game()
    texts = ("Hum a tune", "Down three shots", "Hold a knife", "Let a child keep the score")
    hum, shots, knife, child = (ana.write(text)["id"] for text in texts)
    pages = [desk.get(f"{QUEUE}{pk}/?order=risk").context for pk in (child, knife, shots, hum)]
    assert [(p["place"], p["following"]) for p in pages] == [
        (1, knife),
        (2, shots),
        (3, hum),
        (4, child),
    ]
    logged_in(admin).get(f"{QUEUE}{knife}/")
    for url in (QUEUE, f"{QUEUE}{knife}/"):
        assert desk.get(url).text.count(f"{admin.username} has this open") == 1
    done = desk.post(f"{QUEUE}{child}/?order=risk", {"revision": 1, "verdict": "reject:minors"})
    assert done.url == f"{QUEUE}{shots}/?order=risk"
    Viewing.objects.update(opened_at=timezone.now() - timedelta(minutes=6))
    assert "has this open" not in desk.get(QUEUE).text


def test_reopening_and_blocking_keep_the_order_and_filters(desk, mo):
    mo.decide(card := start_game()[0].write(), "reject")
    page, query = f"{QUEUE}{card['id']}/", "?q=hum&order=risk"
    assert desk.post(page + query, {"reopen": ""}).url == page + query
    assert f'action="{page}stop/?q=hum&amp;order=risk"' in desk.get(page + query).text
    assert desk.post(f"{page}stop/{query}").url == page + query


def test_suggested_topics_are_offered_but_never_vouch_by_themselves(desk):
    card = start_game()[0].write("Take off your shirt and dance")
    terms = desk.get(f"{QUEUE}{card['id']}/").context["terms"]
    assert (terms["topics"].value(), terms.lacking.clothes) == (["dancing", "undressing"], 1)
    desk.post(QUEUE, {"verdict": "approve", "chosen": f"{card['id']}:1"})
    approved = Submission.objects.get(status="approved").card
    assert (approved.topics, approved.reviewed) == ((), False)


def test_the_overview_counts_ages_reasons_and_overruled_checks(desk, mo, stranger):
    ana, _ = start_game()
    mo.decide(ana.write("Hold the scissors"))
    mo.decide(ana.write("Throw a knife"), "reject", reason="danger")
    ana.write()
    old = Submission.objects.filter(pk=ana.write("Mime")["id"])
    old.update(submitted_at=timezone.now() - timedelta(days=2))
    page = desk.get(f"{QUEUE}overview/").context
    assert list(page["ages"].values()) == [1, 0, 1, 0]
    assert page["decisions"] == {"Approved": 1, "Rejected: Could hurt someone": 1}
    assert [(c.example, c.approved, c.raised) for c in page["overruled"]] == [("scissors", 1, 2)]
    assert "scissors" not in logged_in(stranger).get(f"{QUEUE}overview/").text


def test_checking_words_has_a_rate_limit(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(CHECKS_PER_ADDRESS, "most", 2)
    monkeypatch.setattr(CHECKS_PER_ADDRESS, "seconds", 10**9)
    answers = [
        Client().post("/api/v1/policy/check", {"text": "Hum"}, "application/json") for _ in range(3)
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 429]


def test_the_log_finds_a_taken_down_card_by_its_words_and_links_to_it(desk, mo):
    ana, _ = start_game()
    for text in ("Yodel loudly", "Mime a sport"):
        mo.decide(card := ana.write(text))
        desk.post(f"{QUEUE}{card['id']}/take-down/")
    ((entry, _, link),) = desk.get("/admin/decks/auditentry/?q=yodel").context["entries"]
    assert entry.action == "report.take_down"
    assert [case.card.text for case in desk.get(link).context["page"]] == ["Yodel loudly"]


def test_asking_for_changes_without_a_note_gives_no_reason(desk, mo):
    ana, _ = start_game()
    mo.decide(ana.write(), "changes")
    desk.post(f"{QUEUE}{ana.write()['id']}/", {"revision": 1, "verdict": "changes"})
    told = [(card["status"], card["reason_in_words"]) for card in ana.items("/submissions")]
    assert told == [("changes", "")] * 2


def test_the_first_page_links_to_suggestions_while_a_deck_takes_them():
    for is_open in (False, True):
        Deck.objects.update(open_to_suggestions=is_open)
        assert Client().get("/").text.count('href="/suggest"') == is_open
