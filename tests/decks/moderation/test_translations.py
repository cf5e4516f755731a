"""Translated cards at a table, in a review and under a takedown."""

import pytest

from decks import library
from decks.access import SYSTEM
from decks.models import Deck
from decks.moderation.models import FlaggedWord
from decks.moderation.services.library_requests import ask_for_review
from decks.services.decks import copy_deck, update_deck
from decks.services.versions import publish
from tests.decks.drafting import cards, change, draft, fill
from tests.decks.moderation.site import logged_in, open_room, publish_deck, start_with
from tests.rooms.client import answer

ITALIAN = {"it": {"text": "Canticchia", "penalty_text": ""}}
GERMAN = {"de": {"text": "Summ", "penalty_text": ""}}


@pytest.fixture
def ours(owner):
    deck = publish_deck(owner, "Sing")
    change(deck, "Sing", translations=ITALIAN | GERMAN, clothes=1)
    renewed = {"it": {"text": "Canticchia piano", "penalty_text": ""}}
    change(deck, "Sing", text="Hum", translations=renewed | GERMAN)
    publish(user=SYSTEM, deck=deck)
    return Deck.objects.get(pk=deck.pk)


def test_a_view_has_no_outdated_translation_and_a_covered_card_none(ours):
    ana, bo, *_ = start_with(ours, 4)
    answer(bo.call("PUT", "/limits", max_clothes=0))
    ana.draw()
    assert list(ana.snapshot()["view"]["card"]["translations"]) == ["it"]
    assert bo.snapshot()["view"]["covered"]
    assert "Canticchia" not in str(bo.snapshot())


def test_a_takedown_covers_every_language_and_translated_copies(ours, owner, mo):
    copy = copy_deck(user=owner, deck=ours)
    card = draft(copy)["Hum"]
    french = {"fr": {"text": "Fredonne", "penalty_text": ""}}
    twin = change(copy, "Hum", translations=card.translations | french).card_id
    ana, bo = start_with(ours)
    ana.draw()
    answer(bo.report("Canticchia piano"), 204)
    [case] = mo.items("/cases")
    assert set(case["translations"]) == {"it", "de"}
    answer(mo.rule(case, "take_down"))
    assert library.taken_down() == {card.id, twin}
    assert fill(ours, cards("cold-1", "Canticchia piano"))["added"] == 0
    answer(mo.rule(mo.items("/cases?status=taken_down")[0], "restore"))
    assert library.taken_down() == set()


def test_a_library_review_reads_every_language(ours, owner, moderator, mo):
    FlaggedWord.objects.create(word="piano")
    titles = {"it": {"description": "Un giardino"}}
    update_deck(user=owner, deck=ours, revision=ours.revision, translations=titles)
    publish(user=owner, deck=ours)
    request = ask_for_review(user=owner, deck=ours)
    page = logged_in(moderator).get(f"/admin/moderation/submission/{request.pk}/", follow=True)
    assert all(words in page.text for words in ("Canticchia piano", "Summ", "Un giardino"))
    assert page.context["flagged"] == 1
    [card] = mo.items(f"/submissions/{request.pk}/cards")
    assert set(card["translations"]) == {"it", "de"}


def test_the_rules_in_words_use_the_translated_names():
    rule = {"name": "Double", "then": {"on": "winner", "do": "add", "value": 2}}
    rules = {"custom_rules": [rule], "translations": {"en-gb": {"Double": "Twice"}}}
    [ana] = open_room(1, game="spicy", rules=rules)
    assert "“Twice”" in answer(ana.call("GET", "/setup"))["in_words"][-1]
    refused = ana.call("PUT", "/setup", rules={"translations": {"zz": {"Double": "Brr"}}})
    assert "rules.translations" in answer(refused, 422)["message"]
