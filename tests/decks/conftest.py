import pytest

from decks.models import Topic
from decks.services import decks, owned, presets, versions
from tests.decks.drafting import cards, fill


@pytest.fixture
def deck(owner, teammate):
    """The owner's private deck, shared with the teammate, with its draft published."""
    deck = decks.create_deck(user=owner, title="Secret garden")
    fill(deck, cards("cold-1", "Hum a tune", "Juggle lemons"), cards("hot-1", "Tango", heat="hot"))
    owned.share(user=owner, item=deck, editors=[teammate.username])
    versions.publish(user=owner, deck=deck)
    return deck


@pytest.fixture
def public_deck(deck, moderator):
    decks.put_in_library(user=moderator, deck=deck, version=deck.published)
    return deck


@pytest.fixture
def preset(owner, teammate):
    rules = {"modifiers": True, "bonuses": [{"label": "Blindfolded", "points": 2}]}
    preset = presets.create_preset(user=owner, game="spicify", name="Secret rules", rules=rules)
    owned.share(user=owner, item=preset, editors=[teammate.username])
    return preset


@pytest.fixture
def listed_topics(db):
    for slug in ("touch", "dancing"):
        Topic.objects.create(slug=slug, name=slug.title())
