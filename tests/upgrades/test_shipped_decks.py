"""The starter deck as it was released gets its translations, and keeps what was done to it."""

import json

import pytest
from msgspec.structs import replace

from decks import library, starter
from decks.access import SYSTEM
from decks.cards import placed
from decks.models import AuditEntry, Deck, DraftCard, DraftSet, Takedown, Version
from decks.services import decks, drafts, owned, versions
from hotseat.accounts.models import User
from hotseat.ops.backups.sequences import continue_after
from tests.upgrades.record import FIXTURES, read_json

RELEASED = FIXTURES / "0.1.0" / "database"
LANGUAGES = {"it", "de", "es", "fr"}


@pytest.fixture
def deck(db):
    tables = read_json(RELEASED / "manifest.json")["tables"]
    for model in (Deck, Version, DraftSet, DraftCard, AuditEntry):
        name = model._meta.db_table
        lines = (RELEASED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        rows = (dict(zip(tables[name]["columns"], json.loads(x), strict=True)) for x in lines)
        model.objects.bulk_create(model(**row) for row in rows)
        continue_after(model, tables[name]["last_id"])
    return Deck.objects.get()


@pytest.fixture
def admin(db):
    return User.objects.create_superuser("root")


def upgrade(deck):
    starter.load()
    deck.refresh_from_db()


def edit(user, deck, position, **changes):
    row = deck.cards.get(position=position)
    change = drafts.Edit(replace(row.as_card(), **changes), "", row.card_id, row.revision)
    drafts.edit_cards(user=user, deck=deck, edits=[change])


def in_draft(deck):
    return [row.as_card() for row in deck.cards.select_related("set")]


def in_version(version):
    return [card for _, card in placed(version.runs())]


def untranslated(cards):
    return [place for place, card in enumerate(cards) if set(card.translations) != LANGUAGES]


def bare(cards):
    return [replace(card, translations={}) for card in cards]


def test_it_becomes_what_a_new_site_has_once_and_takedowns_hold(deck):
    before = in_version(deck.published)
    Takedown.objects.create(card_id=before[0].id)
    upgrade(deck)
    after = in_version(deck.library_version)
    assert bare(after) == before
    assert [replace(card, id="") for card in after] == [
        card for _, card in placed(starter.starter_sets())
    ]
    assert (in_draft(deck), deck.has_unpublished_changes) == (after, False)
    assert (deck.published, deck.published.number) == (deck.library_version, 2)
    assert deck.published.translations["de"]["title"] == "Zum Einstieg"
    played = library.load_set("starter/cold-1", None).cards
    assert [card.id for card in played] == [card.id for card in before[1:13]]


def test_a_removed_translation_does_not_come_back(deck, admin):
    upgrade(deck)
    edit(admin, deck, 0, translations={})
    entries = AuditEntry.objects.count()
    upgrade(deck)
    assert (untranslated(in_draft(deck)), AuditEntry.objects.count()) == ([0], entries)


def test_reworded_cards_and_titles_keep_their_words_and_get_no_translation(deck, admin):
    own = {"text": "Parole mie", "penalty_text": "Pegno mio"}
    edit(admin, deck, 0, text="Sing.")
    edit(admin, deck, 1, penalty_text="Hum.")
    edit(admin, deck, 2, reward=99)
    edit(admin, deck, 3, translations={"it": own})
    deck.cards.get(position=51).delete()
    decks.update_deck(user=admin, deck=deck, revision=deck.revision, title="Ours")
    before = in_version(versions.publish(user=admin, deck=deck))
    upgrade(deck)
    after = in_version(deck.library_version)
    assert bare(after) == bare(before)
    assert untranslated(after) == [0, 1]
    assert (after[0].translations, after[1].translations) == ({}, {})
    assert after[3].translations["it"] == own
    assert deck.library_version.title == "Ours"
    assert set(deck.library_version.translations["it"]) == {"description"}


@pytest.mark.parametrize("is_pending", [True, False])
def test_unpublished_and_unreviewed_edits_stay_so(deck, admin, is_pending):
    helper = User.objects.create_user("helper", role="organiser")
    deck.editors.add(helper)
    edit(helper, deck, 0, text="Not reviewed.")
    versions.publish(user=helper, deck=deck)
    if is_pending:
        edit(admin, deck, 1, text="Not published.")
    deck.refresh_from_db()

    def copies():
        return [in_version(deck.library_version), in_version(deck.published), in_draft(deck)]

    before = copies()
    upgrade(deck)
    assert [bare(cards) for cards in copies()] == before
    assert [untranslated(cards) for cards in copies()] == [[], [0], [0, 1][: 1 + is_pending]]
    assert deck.has_unpublished_changes == is_pending


def test_it_does_not_return_to_the_library(deck, admin):
    decks.remove_from_library(user=admin, deck=deck)
    upgrade(deck)
    assert (deck.library_version, untranslated(in_version(deck.published))) == (None, [])


def test_it_stays_deleted_and_a_deck_that_took_its_slug_is_left_alone(deck, admin):
    copy = decks.copy_deck(user=admin, deck=deck)
    owned.delete(user=SYSTEM, item=deck)
    starter.load()
    assert list(Deck.objects.all()) == [copy]
    theirs = decks.copy_deck(user=admin, deck=copy, slug="starter")
    before = in_draft(theirs)
    upgrade(theirs)
    assert (in_draft(theirs), theirs.translations, theirs.published) == (before, {}, None)
