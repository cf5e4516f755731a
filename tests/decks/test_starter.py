import pytest

from decks import library, starter
from decks.access import SYSTEM
from decks.default_topics import DEFAULT_TOPICS
from decks.models import AuditEntry, Deck, Topic
from decks.services import owned
from games.content import STANDARD_REWARDS, standard_penalty, standard_refusal

SETS = starter.starter_sets()


def test_it_has_the_four_standard_sets_of_different_cards():
    assert [card_set.name for card_set in SETS] == ["cold-1", "cold-2", "hot-1", "hot-2"]
    assert len({card.text for card_set in SETS for card in card_set.cards}) == 52
    assert len({card.penalty_text for card_set in SETS for card in card_set.cards}) == 52


@pytest.mark.parametrize("card_set", SETS, ids=lambda card_set: card_set.name)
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

    def test_mixes_its_symbols(self, card_set):
        assert {card.partner for card in card_set.cards} == {"none", "either", "opposite"}
        assert {card.pick for card in card_set.cards} == {"choice", "random"}
        assert {bool(card.seconds) for card in card_set.cards} == {True, False}

    def test_touches_nobody_who_was_not_asked(self, card_set):
        assert all(card.partner != "none" for card in card_set.cards if "touch" in card.topics)


def test_loading_lets_anybody_play(db):
    starter.load()
    assert len(library.load_set("starter/hot-2", None).cards) == 13
    assert {topic["slug"] for topic in library.topics()} == set(DEFAULT_TOPICS)
    assert library.load_preset("gentle", None, "spicify")["rules"]
    assert Deck.objects.get().owner is None


def test_it_is_loaded_once_so_what_an_admin_deletes_stays_deleted(db):
    starter.load()
    owned.delete(user=SYSTEM, item=Deck.objects.get())
    Topic.objects.all().delete()
    entries = AuditEntry.objects.count()
    starter.load()
    assert (Deck.objects.count(), Topic.objects.count()) == (0, 0)
    assert AuditEntry.objects.count() == entries
