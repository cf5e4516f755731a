import pytest

from decks import library
from decks.differences import compare
from decks.models import AuditEntry, Deck, Takedown, Version
from decks.models.base import Immutable
from decks.services import decks, owned, reading, versions
from decks.validation import EditConflict
from games.refusals import Forbidden, NotFound, Refusal
from tests.decks.drafting import cards, change, draft, fill, texts

HOT = "secret-garden/hot-1"


def test_edits_reach_players_only_once_published(deck, owner):
    change(deck, "Tango", text="Waltz")
    first = library.load_set(HOT, owner)
    versions.publish(user=owner, deck=deck)
    second = library.load_set(HOT, owner)
    assert (first.name, texts(first), texts(second)) == (HOT, ["Tango"], ["Waltz"])
    assert first.cards[0].id == second.cards[0].id


def test_publishing_twice_makes_one_version(deck, owner):
    assert versions.publish(user=owner, deck=deck).number == 1


def test_an_empty_deck_cannot_be_published(owner):
    with pytest.raises(Refusal, match="at least one card"):
        versions.publish(user=owner, deck=decks.create_deck(user=owner, title="Empty"))


def test_only_the_draft_that_was_seen_is_published_or_replaced(deck, owner):
    seen = {"user": owner, "deck": deck, "draft_revision": deck.draft_revision}
    change(deck, "Tango", text="Waltz")
    with pytest.raises(EditConflict):
        versions.publish(**seen)
    with pytest.raises(EditConflict):
        versions.restore(number=1, **seen)


@pytest.mark.parametrize("model", [Version, AuditEntry])
def test_history_cannot_be_rewritten(deck, model):
    row, rows = model.objects.first(), model.objects.all()
    for attempt in (row.save, row.delete, rows.delete, lambda: rows.update(id=0)):
        with pytest.raises(Immutable):
            attempt()


def test_the_audit_log_outlives_a_deck_and_its_owner(deck, owner):
    owned.delete(user=owner, item=deck)
    owner.delete()
    assert not Version.objects.exists()
    assert str(AuditEntry.objects.first()) == "olive: deck.delete Secret garden"


def test_restoring_brings_back_cards_sets_and_ids(deck, owner):
    original = reading.read_draft(user=owner, deck=deck)
    fill(deck, cards("hot-1", "Cold now"), cards("other", "Else"), replace=True)
    versions.restore(user=owner, deck=deck, number=1)
    assert reading.read_draft(user=owner, deck=deck) == original


def test_a_difference_names_each_changed_field_and_word(deck, owner):
    change(deck, "Hum a tune", text="Hum a sad tune", clothes=1)
    deck.cards.filter(text="Tango").delete()
    fill(deck, cards("cold-1", "New"))

    changed, added, removed = compare(
        deck.published.runs(), reading.read_draft(user=owner, deck=deck)
    )

    assert [(c.kind, c.card.text) for c in (added, removed)] == [
        ("added", "New"),
        ("removed", "Tango"),
    ]
    words, clothes = changed.fields
    assert list(words.pieces()) == [("same", "Hum a"), ("added", " sad"), ("same", " tune")]
    assert clothes == ("Clothes", "Fully dressed", "Shirt off")


def test_strangers_cannot_pick_a_private_deck(deck, teammate, stranger, moderator):
    assert texts(library.load_set(HOT, teammate)) == ["Tango"]
    for user in (stranger, moderator, None):
        assert library.playable_decks(user) == []
        with pytest.raises(NotFound):
            library.load_set(HOT, user)


@pytest.mark.parametrize("ref", ["", "secret-garden", "secret-garden/x", "a\0/b", "\ud800/\0"])
def test_an_unknown_set_is_not_found(deck, owner, ref):
    with pytest.raises(NotFound):
        library.load_set(ref, owner)


def test_the_public_gets_only_the_version_that_was_reviewed(public_deck, owner, stranger):
    deck = public_deck
    change(deck, "Tango", text="Unreviewed")
    decks.update_deck(user=owner, deck=deck, revision=deck.revision, title="Unreviewed")
    version = versions.publish(user=owner, deck=deck)

    assert texts(library.load_set(HOT, None)) == ["Tango"]
    assert library.playable_decks(None)[0]["title"] == "Secret garden"
    assert "Unreviewed" not in draft(decks.copy_deck(user=stranger, deck=deck))
    with pytest.raises(NotFound):
        reading.read_version(user=stranger, deck=deck, number=2)
    with pytest.raises(Forbidden):
        decks.put_in_library(user=owner, deck=deck, version=version)


def test_what_an_admin_publishes_needs_no_review(public_deck, admin):
    change(public_deck, "Tango", text="Waltz")
    versions.publish(user=admin, deck=public_deck)
    assert texts(library.load_set(HOT, None)) == ["Waltz"]


def test_a_takedown_reaches_copies_and_can_be_undone(public_deck, stranger):
    copy = decks.copy_deck(user=stranger, deck=public_deck)
    change(copy, "Hum a tune", reward=3)
    versions.publish(user=stranger, deck=copy)
    takedown = Takedown.objects.create(card_id=draft(public_deck)["Hum a tune"].id)

    for deck in Deck.objects.all():
        assert texts(library.load_set(f"{deck.slug}/cold-1", stranger)) == ["Juggle lemons"]
    assert [deck["sets"][0]["cards"] for deck in library.playable_decks(stranger)] == [1, 1]

    takedown.delete()
    assert len(library.load_set(f"{copy.slug}/cold-1", stranger).cards) == 2


def test_the_takedown_of_a_reworded_copy_spares_the_original(public_deck, stranger):
    copy = decks.copy_deck(user=stranger, deck=public_deck)
    Takedown.objects.create(card_id=change(copy, "Tango", text="Something vile").card_id)
    assert texts(library.load_set(HOT, None)) == ["Tango"]
    [only] = compare(public_deck.published.runs(), reading.read_draft(user=stranger, deck=copy))
    assert only.kind == "changed"
