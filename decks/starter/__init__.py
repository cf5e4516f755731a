"""Installs the shipped decks, the default topics and the shipped house rules."""

from django.db import transaction

from decks import audit
from decks.access import SYSTEM
from decks.default_topics import DEFAULT_TOPICS
from decks.models import AuditEntry, Deck, Topic
from decks.services import bulk, decks, owned, versions
from decks.shipped_presets import install_presets
from decks.starter.shipped import OTHERS, STARTER, ShippedDeck
from decks.starter.translating import TRANSLATED, translate_starter
from games.content import CardSet

SLUG = STARTER.slug
INSTALLED = "starter.install"
ADDED = "starter.add_deck"


def starter_sets() -> list[CardSet]:
    return STARTER.read()[0]


def load() -> None:
    """Install the starter, topics and presets once, and from then on keep them up to date.

    The audit log remembers, so what an admin deletes stays deleted.
    """
    installed = AuditEntry.objects.filter(action=INSTALLED)
    if installed.exists():
        install_presets()
        translate_starter()
        return
    with transaction.atomic():
        # Another process may have got the lock first.
        if not installed.exists():
            _install()


def load_other_decks() -> None:
    """Install each once. If its slug is taken, it gets the next free one."""
    added = set(AuditEntry.objects.filter(action=ADDED).values_list("after__shipped", flat=True))
    for shipped in OTHERS:
        if shipped.slug not in added:
            with transaction.atomic():
                deck = _install_deck(shipped)
                after = {"shipped": shipped.slug}
                audit.record(actor=SYSTEM, action=ADDED, target=deck, after=after)


def _install() -> None:
    topics = [Topic(slug=slug, name=name) for slug, name in DEFAULT_TOPICS.items()]
    Topic.objects.bulk_create(topics, ignore_conflicts=True)
    install_presets()
    deck = Deck.objects.filter(slug=SLUG).first() or _install_starter()
    audit.record(actor=SYSTEM, action=INSTALLED, target=deck)


def _install_starter() -> Deck:
    deck = _install_deck(STARTER)
    audit.record(actor=SYSTEM, action=TRANSLATED, target=deck)
    return deck


def _install_deck(shipped: ShippedDeck) -> Deck:
    sets, titles = shipped.read()
    deck = decks.create_deck(
        user=SYSTEM,
        title=shipped.title,
        slug=owned.free_slug(shipped.slug, Deck.objects.all()),
        description=shipped.description,
        translations=titles,
    )
    bulk.write_cards(user=SYSTEM, deck=deck, sets=sets)
    version = versions.publish(user=SYSTEM, deck=deck)
    decks.put_in_library(user=SYSTEM, deck=deck, version=version)
    return deck
