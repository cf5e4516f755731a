import os
import time

import pytest
from django.db import DatabaseError

from decks import subprocesses
from decks.cards import placed
from decks.files import services
from decks.files.report import Options
from decks.models import Deck, Takedown, Topic
from decks.services import adjustments, bulk
from decks.validation import EditConflict
from games.content import Limits
from games.refusals import Forbidden, Malformed, TooLarge
from games.spicify.limits import suits

FULL = "text,reward,forfeit,topics\nSing,11,Bow,none\nDance,5,,none\nDance,6,,none"


def read(user, content):
    return services.read_file(user=user, data=content.encode(), filename="a.csv", options=Options())


def draft(user, deck):
    return [card for _, card in placed(services.cards_of(user=user, deck=deck))]


@pytest.fixture
def deck(owner):
    return services.import_new_deck(user=owner, reading=read(owner, FULL), title="Party")


def test_the_same_file_imported_twice_makes_no_duplicates(owner, deck):
    before = draft(owner, deck)
    assert services.import_cards(user=owner, deck=deck, reading=read(owner, FULL))["unchanged"] == 3
    assert draft(owner, deck) == before


def test_a_merge_changes_only_what_the_file_has_columns_for(owner, deck):
    services.import_cards(user=owner, deck=deck, reading=read(owner, "text,timer\nSing,30\nHum,"))
    sing, *_, hum = draft(owner, deck)
    assert (sing.reward, sing.penalty_text, sing.reviewed, sing.seconds) == (11, "Bow", True, 30)
    assert hum.text == "Hum"


def test_a_new_forfeit_without_topics_needs_a_new_review(owner, deck):
    services.import_cards(user=owner, deck=deck, reading=read(owner, "text,forfeit\nSing,Kiss"))
    assert not draft(owner, deck)[0].reviewed


def test_a_merge_does_not_undo_an_edit_made_while_it_is_prepared(owner, deck, monkeypatch):
    def edit_meanwhile(sets):
        adjustments.spread_points(user=owner, card_set=deck.sets.get())

    monkeypatch.setattr(bulk, "check_sets", edit_meanwhile)
    with pytest.raises(EditConflict):
        services.import_cards(user=owner, deck=deck, reading=read(owner, "text,timer\nSing,30"))
    assert draft(owner, deck)[0].reward == 14


def test_a_takedown_follows_its_card_through_a_file_but_not_to_a_stranger(owner, stranger, deck):
    gone = Takedown.objects.create(card_id=draft(owner, deck)[0].id).card_id
    moved = "set,text,forfeit\nA,Sing,Bow\nB,Sing,Bow\nA,Sing,Hop"
    copy = services.import_new_deck(user=owner, reading=read(owner, moved), title="Copy")
    services.import_cards(user=owner, deck=deck, reading=read(owner, moved), replace=True)
    for each in (copy, deck):
        assert [card.id == gone for card in draft(owner, each)] == [True, False]
    assert services.import_cards(user=owner, deck=deck, reading=read(owner, FULL))["added"] == 2
    other = services.import_new_deck(user=stranger, reading=read(stranger, FULL), title="Other")
    assert draft(stranger, other)[0].id != gone


def test_replacing_makes_the_draft_the_file(owner, deck):
    services.import_cards(user=owner, deck=deck, reading=read(owner, "text\nSing"), replace=True)
    assert [(card.text, card.reward) for card in draft(owner, deck)] == [("Sing", 8)]


def test_one_bad_cell_saves_nothing(owner, deck):
    before = draft(owner, deck)
    with pytest.raises(Malformed, match="row 3"):
        services.import_cards(user=owner, deck=deck, reading=read(owner, "text,points\nA,1\nB,x"))
    assert draft(owner, deck) == before


def test_a_failed_save_leaves_no_empty_deck_behind(owner, monkeypatch):
    monkeypatch.setattr(bulk, "_INSERT", bulk._INSERT.replace("INTO ", "INTO missing_"))
    with pytest.raises(DatabaseError):
        services.import_new_deck(user=owner, reading=read(owner, FULL), title="Party")
    assert not Deck.objects.exists()


def test_an_untagged_pack_is_kept_from_whoever_avoids_a_topic(owner):
    Topic.objects.create(slug="feet", name="Feet")
    reading = read(owner, "text,topics\nUntagged,\nForeign,funny\nTagged,feet")
    deck = services.import_new_deck(user=owner, reading=reading, title="Pack")
    careful = Limits(avoid_topics=("touch",))
    assert [card.text for card in draft(owner, deck) if suits(card, careful)] == ["Tagged"]


def test_only_organisers_have_files_read(moderator):
    with pytest.raises(Forbidden):
        read(moderator, FULL)


def test_a_large_deck_goes_in_and_out_through_another_process(owner):
    content = "text\n" + "".join(f"{n:0200}\n" for n in range(300))
    assert len(content) > services.SMALL_FILE
    deck = services.import_new_deck(user=owner, reading=read(owner, content), title="Big")
    assert services.export_deck(user=owner, deck=deck, ending="csv").count(b"\n") == 301
    assert subprocesses.run_in_subprocess(os.getpid) != os.getpid()


def test_work_that_runs_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(subprocesses, "MAX_SECONDS", 0.1)
    for _ in range(subprocesses.MAX_JOBS + 1):
        with pytest.raises(TooLarge):
            subprocesses.run_in_subprocess(time.sleep, 60)
