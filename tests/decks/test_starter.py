import re

import pytest

from decks import library, starter
from decks.access import SYSTEM
from decks.cards import placed
from decks.default_topics import DEFAULT_TOPICS
from decks.models import AuditEntry, Deck, Topic
from decks.moderation.checks.checker import Checker
from decks.services import decks, owned
from decks.similarity import near_duplicates
from decks.starter.shipped import OTHERS, STARTER
from games.content import STANDARD_REWARDS, standard_penalty, standard_refusal

check = Checker().check
READ = {deck.slug: deck.read() for deck in (STARTER, *OTHERS)}
SETS = {f"{slug}/{each.name}": each for slug, (sets, _) in READ.items() for each in sets}
CARDS = {slug: [card for _, card in placed(sets)] for slug, (sets, _) in READ.items()}
LANGUAGES = {"it", "de", "es", "fr"}


def wordings(card):
    return [{"text": card.text, "penalty_text": card.penalty_text}, *card.translations.values()]


def test_the_decks_have_their_sets():
    assert {slug: [each.name for each in sets] for slug, (sets, _) in READ.items()} == {
        "starter": ["cold-1", "cold-2", "hot-1", "hot-2"],
        "ice-breaker": ["cold-1", "cold-2"],
        "date-night": ["cold-1", "cold-2", "hot-1"],
        "far-apart": ["cold-1", "cold-2", "hot-1"],
    }


def test_no_card_repeats_another_in_any_language():
    cards = [card for deck in CARDS.values() for card in deck]
    texts = [text for card in cards for words in wordings(card) for text in words.values()]
    assert len(set(texts)) == 156 * 5 * 2
    assert not near_duplicates([card.text for card in cards])


@pytest.mark.parametrize("card_set", SETS.values(), ids=SETS)
class TestEachSet:
    def test_has_the_standard_points(self, card_set):
        heat = card_set.name.split("-")[0]
        assert [card.reward for card in card_set.cards] == list(STANDARD_REWARDS[heat])
        for card in card_set.cards:
            assert (card.heat, card.refusal) == (heat, standard_refusal(heat, card.reward))
            assert card.penalty == standard_penalty(card.refusal)

    def test_has_forfeits_reviewed_topics_and_honest_clothing_levels(self, card_set):
        for card in card_set.cards:
            assert card.penalty_text
            assert card.reviewed
            assert set(card.topics) <= set(DEFAULT_TOPICS)
            assert card.clothes <= (1 if card.heat == "cold" else 2)
            assert ("undressing" in card.topics) == (card.clothes > 0)

    def test_mixes_solo_and_partner_cards_and_timers(self, card_set):
        assert {card.partner for card in card_set.cards} >= {"none", "either"}
        assert len({card.seconds for card in card_set.cards}) >= 3

    def test_touches_nobody_who_was_not_asked(self, card_set):
        assert all(card.partner != "none" for card in card_set.cards if "touch" in card.topics)

    def test_names_the_same_people_in_all_five_languages(self, card_set):
        for card in card_set.cards:
            assert set(card.translations) == LANGUAGES
            names = {frozenset(re.findall(r"{.*?}", words["text"])) for words in wordings(card)}
            assert len(names) == 1
            assert names.pop() <= {"{drawer}", *["{partner}"] * (card.partner != "none")}
            # A forfeit is done alone.
            assert not any("{" in words["penalty_text"] for words in wordings(card))

    def test_raises_no_concern_in_any_language(self, card_set):
        assert [(c.text, check(c).concerns) for c in card_set.cards if check(c).concerns] == []


def test_only_the_starter_uses_the_sex_symbol():
    using = {slug for slug, cards in CARDS.items() if any(c.partner == "opposite" for c in cards)}
    assert using == {"starter"}


def test_the_ice_breaker_and_the_video_call_keep_their_distance():
    close = {"touch", "kissing", "massage", "tickling", "romance", "fantasies"}
    assert not any(close & set(card.topics) for card in CARDS["ice-breaker"])
    assert {card.clothes for card in CARDS["ice-breaker"] + CARDS["far-apart"]} == {0}


def load_all():
    starter.load()
    starter.load_other_decks()


def test_loading_lets_anybody_play(db):
    load_all()
    for ref in SETS:
        cards = library.load_set(ref, None).cards
        assert [set(card.translations) for card in cards] == [LANGUAGES] * 13
    assert {topic["slug"] for topic in library.topics()} == set(DEFAULT_TOPICS)
    assert library.load_preset("gentle", None, "spicify")["rules"]
    for deck in Deck.objects.all():
        assert (deck.owner, deck.library_version.number) == (None, 1)
        titled = {code: set(titles) for code, titles in deck.library_version.translations.items()}
        assert titled == {code: {"title", "description"} for code in LANGUAGES}


def test_each_is_loaded_once_so_what_an_admin_deletes_stays_deleted(db):
    load_all()
    for deck in Deck.objects.all():
        owned.delete(user=SYSTEM, item=deck)
    Topic.objects.all().delete()
    entries = AuditEntry.objects.count()
    load_all()
    assert (Deck.objects.count(), Topic.objects.count()) == (0, 0)
    assert AuditEntry.objects.count() == entries


def test_decks_that_have_our_slugs_are_left_alone(db):
    for slug in ("starter", "date-night"):
        decks.create_deck(user=SYSTEM, title="Mine", slug=slug)
    theirs = Deck.objects.filter(title="Mine").values()
    before = list(theirs.all())
    load_all()
    load_all()
    assert list(theirs.all()) == before
    assert Deck.objects.get(title="Date night").slug == "date-night-2"
