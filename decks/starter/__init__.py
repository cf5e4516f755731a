"""The starter deck, the default topics and the shipped house rules."""

from importlib.resources import files

from django.db import transaction

from decks import audit
from decks.access import SYSTEM
from decks.cards import as_runs
from decks.default_topics import DEFAULT_TOPICS
from decks.files.reading import read_deck
from decks.models import AuditEntry, Deck, Topic
from decks.services import bulk, decks, versions
from decks.shipped_presets import install_presets
from games.content import CardSet

SLUG = "starter"
INSTALLED = "starter.install"
DESCRIPTION = (
    "52 playful dares for consenting adults, in teams or as a couple. The cold sets run from"
    " silly to flirtatious. The hot sets go as far as kisses and underwear."
)


def starter_sets() -> list[CardSet]:
    return as_runs(read_deck((files(__name__) / "cards.csv").read_bytes(), "cards.csv").entries)


def load() -> None:
    """Install everything once, and from then on keep the shipped presets up to date.

    The audit log remembers, so what an admin deletes stays deleted.
    """
    installed = AuditEntry.objects.filter(action=INSTALLED)
    if installed.exists():
        install_presets()
        return
    with transaction.atomic():
        # Another process may have got the lock first.
        if not installed.exists():
            _install()


def _install() -> None:
    topics = [Topic(slug=slug, name=name) for slug, name in DEFAULT_TOPICS.items()]
    Topic.objects.bulk_create(topics, ignore_conflicts=True)
    install_presets()
    deck = Deck.objects.filter(slug=SLUG).first() or _install_deck()
    audit.record(actor=SYSTEM, action=INSTALLED, target=deck)


def _install_deck() -> Deck:
    deck = decks.create_deck(user=SYSTEM, title="Starter", slug=SLUG, description=DESCRIPTION)
    bulk.write_cards(user=SYSTEM, deck=deck, sets=starter_sets())
    version = versions.publish(user=SYSTEM, deck=deck)
    decks.put_in_library(user=SYSTEM, deck=deck, version=version)
    return deck
