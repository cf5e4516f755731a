"""Decisions over the API: who makes them, on what, and where the card then goes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from msgspec.structs import replace

from decks import library
from decks.cards import make_card
from decks.models import AuditEntry, Deck
from decks.moderation import queue
from decks.moderation.advice import Flags
from decks.moderation.models import FlaggedWord
from decks.moderation.services import reviewing
from decks.services.drafts import add_card
from decks.services.versions import publish
from hotseat.rooms.service import change as change_room
from tests.decks.moderation.site import (
    Caller,
    Reviewer,
    open_room,
    publish_deck,
    start_at_event,
    start_game,
)
from tests.rooms.client import answer, refusal


def test_a_bare_approval_deals_the_card_once_to_each_team_between_turns(mo):
    ana, *_ = start_game(4)
    ana.draw()
    card = answer(mo.decide(ana.write()))
    assert (card["status"], card["reward"], card["deck"]) == ("approved", 8, None)
    assert [piles["cold"] for piles in ana.piles()] == [12, 13]
    ana.do("veto")
    assert [piles["cold"] for piles in ana.piles()] == [13, 14]
    ana.play_again()
    assert [piles["cold"] for piles in ana.piles()] == [14, 14]


def test_a_card_approved_in_the_lobby_is_dealt_at_the_start(mo):
    ana, _ = open_room()
    answer(mo.decide(ana.write("Hum"), heat="hot", text="Hum loudly", reward=20))
    answer(ana.call("POST", "/start", starter=0))
    assert ana.draw("hot") == "Hum loudly"
    assert ana.snapshot()["view"]["card"]["refusal"] == 20


@pytest.mark.parametrize(("topics", "is_covered"), [(None, True), (["touch"], True), ([], False)])
def test_limits_apply_and_only_a_reviewer_vouches_for_topics(mo, topics, is_covered):
    ana, _ = start_game()
    answer(ana.call("PUT", "/limits", avoid_topics=["touch"]))
    answer(mo.decide(ana.write(heat="hot", reviewed=True, topics=[]), topics=topics))
    assert ana.draw("hot") == ("" if is_covered else "Hum a tune.")


def test_of_moderators_who_decide_at_once_one_counts(mo, admin):
    ana, _ = start_game()
    card = ana.write()

    def decide(reviewer, decision):
        try:
            return reviewer.decide(card, decision).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        reviewers = [mo, *(Reviewer(admin) for _ in range(3))]
        statuses = list(pool.map(decide, reviewers, ["approve", "reject"] * 2))
    assert sorted(statuses) == [200, 409, 409, 409]
    is_approved = statuses.index(200) % 2 == 0
    assert ana.piles()[0]["cold"] == 13 + is_approved
    assert AuditEntry.objects.filter(actor_name__in=["mo", "ada"]).count() == 1


def test_text_that_changes_during_review_is_not_approved_unread(mo):
    ana, _ = start_game()
    ana.write("Harmless")
    (read,) = mo.waiting()
    answer(ana.call("PUT", f"/submissions/{read['id']}", text="Something else"))
    assert refusal(mo.decide(read)) == (409, "outdated")
    assert ana.piles()[0]["cold"] == 13


def test_a_refused_decision_changes_nothing(mo, monkeypatch):
    ana, _ = start_game()
    card = ana.write()
    for fault in ({"reward": 10**30}, {"text": " "}, {"reason": "\x00"}, {"deck": "starter"}):
        assert mo.decide(card, **fault).status_code == 422, fault
    monkeypatch.setattr(reviewing, "MAX_CARDS_PER_ROOM", 0)
    assert refusal(mo.decide(card)) == (409, "too_many_cards")
    assert ana.items("/submissions") == [card]


def test_a_cold_table_gets_no_hot_card(mo):
    ana, _ = start_game()
    earlier = ana.write(heat="hot")

    def cool(room, now):
        return replace(room, arrangement=replace(room.arrangement, max_heat="cold"))

    change_room(ana.code, cool)
    assert refusal(ana.call("POST", "/submissions", text="Hum", heat="hot")) == (409, "too_hot")
    assert refusal(mo.decide(ana.write(), heat="hot")) == (409, "too_hot")
    answer(mo.decide(earlier))
    assert ana.piles()[0] == {"cold": 13, "hot": 0}


def test_a_library_card_enters_the_draft_and_not_the_published_deck(mo):
    ana, _ = start_game()
    answer(mo.decide(ana.write(library=True), topics=["performing"]))
    row = Deck.objects.get(slug="starter").cards.get(text="Hum a tune.")
    assert (row.set.name, row.topics, row.reviewed) == ("guests-cold", ["performing"], True)
    assert len(library.playable_decks(None)[0]["sets"]) == 4
    assert ana.piles()[0]["cold"] == 14


def test_the_queue_has_live_rooms_first_then_the_oldest(mo):
    (over, _), (live, _) = start_game(), start_game()
    for player, text in ((over, "Old"), (live, "Live"), (over, "New"), (live, "Later")):
        player.write(text)
    answer(over.call("POST", "/end"))
    assert [card["text"] for card in mo.waiting()] == ["Live", "Later", "Old", "New"]
    page = answer(mo.call("GET", "/submissions?limit=1&offset=2"))
    assert (page["count"], page["items"][0]["text"]) == (4, "Old")
    assert queue.waiting_by_room([live.code, "NOROOM"]) == {live.code: 2}


def test_an_organiser_decides_for_their_own_events_and_decks_only(owner, stranger, mo):
    olive, sam = Reviewer(owner), Reviewer(stranger)
    publish_deck(owner, "Hum", open_to_suggestions=True)
    at_event = start_at_event(owner)[0].write("At the event", library=True)
    elsewhere = start_game()[0].write("Elsewhere")
    for_deck = answer(
        Caller().call("POST", "/decks/ours/suggestions", text="Sing", adult=True), 201
    )
    assert [card["text"] for card in olive.waiting()] == ["At the event", "Sing"]
    assert sam.waiting() == []
    for reviewer, card in ((sam, at_event), (sam, for_deck), (olive, elsewhere)):
        assert reviewer.decide(card).status_code == 404
    assert olive.decide(at_event, deck="starter").status_code == 422
    assert answer(olive.decide(for_deck))["deck"] == "ours"
    assert answer(olive.decide(at_event))["deck"] is None
    passed_on = mo.waiting()[-1]
    assert (passed_on["text"], passed_on["tonight"]) == ("At the event", False)


def test_a_deck_enters_the_library_as_the_version_that_was_read(owner, mo):
    olive, deck = Reviewer(owner), publish_deck(owner, "Hum")
    request = answer(olive.call("POST", "/decks/ours/review"), 201)
    assert olive.decide(request).status_code == 404
    add_card(user=owner, deck=deck, card=make_card(text="Slipped in"))
    publish(user=owner, deck=deck)
    assert [card["text"] for card in mo.items(f"/submissions/{request['id']}/cards")] == ["Hum"]
    answer(mo.decide(request))
    assert [card.text for card in library.load_set("ours/cold-1", None).cards] == ["Hum"]


def test_flags_see_through_case_accents_and_spacing():
    FlaggedWord.objects.bulk_create(FlaggedWord(word=w) for w in ("Café", "ass", "under age"))
    flagged = ["CAFE", "c a f é", "c.a_f-e!", "ca\u200bfe", "ｃａｆｅ", "cafes", "underage"]
    flags = Flags()
    assert [text for text in flagged if not flags.of(make_card(text=f"A {text} b"))] == []
    assert flags.of(make_card(text="A classic, as soon as you can")) == []


def test_flags_and_lookalikes_advise_without_showing_a_private_deck(owner, mo):
    FlaggedWord.objects.create(word="tune")
    publish_deck(owner, "Hum a secret tune", open_to_suggestions=True)
    known = library.load_set("starter/cold-1", None).cards[0].text
    for text in ("Hum a secret tune!", known.upper()):
        answer(Caller().call("POST", "/decks/ours/suggestions", text=text, adult=True), 201)
    secret, copied = mo.waiting()
    assert (secret["flags"], secret["near_duplicates"]) == (["tune"], [])
    assert copied["near_duplicates"] == [{"text": known, "where": "Starter"}]
    assert Reviewer(owner).waiting()[0]["near_duplicates"][0]["where"] == "Ours"
    answer(mo.decide(secret))
