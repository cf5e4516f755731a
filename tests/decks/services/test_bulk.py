import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext

from decks import audit
from decks.cards import MAX_CARDS, make_card
from decks.services import bulk, reading, versions
from decks.validation import EditConflict, Invalid
from games.content import CardSet
from games.refusals import TooLarge
from tests.decks.drafting import cards, change, draft, fill


@pytest.mark.parametrize("replace", [False, True])
def test_the_same_cards_twice_change_nothing_even_with_twins_among_them(deck, owner, replace):
    sets = [cards("a", "One", "One", "Two"), cards("b", "One")]
    fill(deck, *sets, replace=replace)
    versions.publish(user=owner, deck=deck)
    before = reading.read_draft(user=owner, deck=deck)

    counts = fill(deck, *sets, replace=replace)

    assert counts == {"added": 0, "changed": 0, "removed": 0, "unchanged": 4}
    assert reading.read_draft(user=owner, deck=deck) == before
    assert not deck.has_unpublished_changes


def test_a_merge_updates_in_place_and_appends_the_rest(deck):
    before = draft(deck)
    fill(deck, cards("cold-1", "New", "Hum a tune", reward=3, topics=("jonglage à deux",)))
    after = draft(deck)
    assert list(after) == [*before, "New"]
    assert after["Hum a tune"].id == before["Hum a tune"].id
    assert (after["Hum a tune"].reward, after["New"].topics) == (3, ("jonglage à deux",))


def test_replacing_keeps_the_order_of_sets_that_interleave(deck, owner):
    kept = draft(deck)["Juggle lemons"].id
    sets = [cards("cold-1", "Juggle lemons"), cards("b", "Two"), cards("cold-1", "Three")]

    assert fill(deck, *sets, replace=True)["removed"] == 2

    runs = versions.publish(user=owner, deck=deck).runs()
    assert [run.name for run in runs] == ["cold-1", "b", "cold-1"]
    assert runs[0].cards[0].id == kept
    assert deck.set_heats() == {"cold-1": "cold", "b": "cold"}


@pytest.mark.parametrize(
    "faulty",
    [
        cards("a", " "),
        cards("a", "x" * 501),
        cards("a", "nul\0"),
        cards("a", "lone \ud800"),
        cards("a", "x", reward=10**30),
        cards("a", "x", refusal=1, penalty=2),
        cards("a", "x", seconds=0),
        cards("a", "x", clothes=5),
        cards("a", "x", partner="cat"),
        cards("a", "x", topics=("",)),
        cards("", "x"),
        cards("cold-1", "x", heat="hot"),
    ],
)
def test_one_faulty_card_saves_nothing(deck, faulty):
    before = draft(deck)
    with pytest.raises(Invalid):
        fill(deck, cards("fine", "Fine"), faulty)
    assert draft(deck) == before


def test_a_write_that_cannot_be_audited_is_undone(deck, monkeypatch):
    def refuse(**entry):
        raise DatabaseError

    before = draft(deck)
    monkeypatch.setattr(audit, "record", refuse)
    with pytest.raises(DatabaseError):
        fill(deck, cards("a", "New"), replace=True)
    assert draft(deck) == before


def test_a_deck_past_the_limit_is_refused(deck):
    with pytest.raises(TooLarge):
        fill(deck, CardSet("a", (make_card(text="x"),) * (MAX_CARDS + 1)))


def test_ids_that_come_with_the_cards_are_not_trusted(deck):
    fill(deck, cards("a", "Rude", id="1-someone-elses"))
    assert "someone" not in draft(deck)["Rude"].id


def test_statements_do_not_grow_with_the_cards(deck):
    def statements(name, count):
        with CaptureQueriesContext(connection) as queries:
            fill(deck, cards(name, *map(str, range(count))))
        return len(queries)

    assert statements("few", 2) == statements("many", 2000)


@pytest.mark.parametrize("interruptions", [1, 3])
def test_an_edit_between_planning_and_writing_is_never_lost(deck, monkeypatch, interruptions):
    plan, rewards = bulk.plan_import, list(range(interruptions))

    def interrupted(*arguments, **options):
        planned = plan(*arguments, **options)
        if rewards:
            change(type(deck).objects.get(pk=deck.pk), "Tango", reward=rewards.pop())
        return planned

    monkeypatch.setattr(bulk, "plan_import", interrupted)
    if interruptions == 1:
        fill(deck, cards("a", "New"))
    else:
        with pytest.raises(EditConflict):
            fill(deck, cards("a", "New"))
    assert ("New" in draft(deck), draft(deck)["Tango"].reward) == (interruptions == 1, 0)
