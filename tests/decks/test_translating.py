"""Translations in drafts, copies, files and print."""

import io
import json

import pytest
from pypdf import PdfReader

from decks.access import SYSTEM
from decks.cards import card_problems, make_card
from decks.files import services
from decks.files.report import Options
from decks.printing.services import print_deck
from decks.services import decks, drafts, versions
from decks.translating import without_names
from decks.validation import Invalid
from hotseat.rooms.names import clean_name
from hotseat.web.templatetags.web import initial
from tests.decks.drafting import change, draft
from tests.decks.files.helpers import faults

TITLES = {"it": {"title": "Giardino", "sets": {"cold-1": "Orto"}}}
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def words(text, forfeit=""):
    return {"text": text, "penalty_text": forfeit}


@pytest.fixture
def translated(deck):
    both = {"it": words("Canta per {partner}"), "de": words("Sing für {partner}")}
    change(deck, "Hum a tune", text="Sing to {partner}", translations=both)
    decks.update_deck(user=SYSTEM, deck=deck, revision=deck.revision, translations=TITLES)
    return deck


def import_into(deck, data, name, replace=False):
    reading = services.read_file(
        user=SYSTEM, data=data, filename=name, options=Options(), deck=deck, replace=replace
    )
    services.import_cards(user=SYSTEM, deck=deck, reading=reading, replace=replace)


@pytest.mark.parametrize(
    ("translations", "place"),
    [
        ({"zz": words("Brr {partner}")}, "translations"),
        ({"it": words("Canta")}, "translations.it.text"),
        ({"it": words("{drawer}, canta per {partner}")}, "translations.it.text"),
        ({"it": words("Canta per {partner}", "Salta")}, "translations.it.penalty_text"),
    ],
)
def test_a_faulty_translation_is_refused_with_its_place(translations, place):
    card = make_card(
        text="Sing to {partner}", penalty_text="Hop, {drawer}", translations=translations
    )
    assert list(card_problems(card)) == [place]


@pytest.mark.parametrize(
    ("content", "name", "place"),
    [
        ("text,text_zz\nSing,Brr brr", "a.csv", 'row 1, column "text_zz" (B)'),
        ("text,text_it\nHop,Salta\nHug {partner},Abbraccia", "a.csv", 'row 3, column "text_it"'),
        ('[{"text": "A"}, {"text": "B", "translations": {"zz": "C"}}]', "a.json", "row 2"),
        ('{"translations": {"zz": {"title": "T"}}, "cards": ["A"]}', "a.json", "translations"),
    ],
)
def test_a_file_is_refused_with_the_place(content, name, place):
    [fault] = faults(content, name)
    assert str(fault).startswith(place)


def test_only_rewording_outdates_and_only_what_was_not_reworded_with_it(translated):
    assert change(translated, "Sing to {partner}", reward=12).as_card().outdated == ()
    both = draft(translated)["Sing to {partner}"].translations | {"de": words("Sing laut")}
    row = change(translated, "Sing to {partner}", text="Sing loudly", translations=both)
    assert row.as_card().outdated == ("it",)
    with pytest.raises(Invalid, match=r"translations\.it\.text"):
        change(translated, "Sing loudly", outdated=())


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("replace", [False, True])
def test_an_outdated_translation_stays_so_through_a_file(owner, translated, ending, replace):
    change(translated, "Sing to {partner}", text="Sing loudly")
    data = services.export_deck(user=SYSTEM, deck=translated, ending=ending)
    other = decks.create_deck(user=owner, title="Other")
    for deck in (other, translated):
        import_into(deck, data, f"deck.{ending}", replace)
        assert draft(deck)["Sing loudly"].outdated == ("de", "it")
    assert other.translations == (TITLES if ending == "json" else {})


def test_a_card_that_is_reworded_in_a_file_comes_back_outdated(translated):
    pack = json.loads(services.export_deck(user=SYSTEM, deck=translated, ending="json"))
    pack["cards"][0]["text"] = "Shout at {partner}"
    pack["cards"][0]["translations"]["de"]["text"] = "Schrei {partner} an"
    import_into(translated, json.dumps(pack).encode(), "deck.json", replace=True)
    assert draft(translated)["Shout at {partner}"].outdated == ("it",)


def test_a_copy_and_a_restored_version_keep_the_marks_and_a_renamed_set_its_name(owner, translated):
    versions.publish(user=owner, deck=translated)
    change(translated, "Sing to {partner}", text="Sing loudly")
    copy = decks.copy_deck(user=owner, deck=translated)
    assert (draft(copy)["Sing loudly"].outdated, copy.translations) == (("de", "it"), TITLES)
    versions.restore(user=owner, deck=translated, number=2)
    assert len(draft(translated)["Sing to {partner}"].shown_translations) == 2
    drafts.rename_set(user=owner, card_set=copy.sets.get(name="cold-1"), name="garden")
    copy.refresh_from_db()
    assert copy.outdated_titles == {"it": {"sets": {"garden": "Orto"}}}
    assert "sets" not in copy.translations["it"]
    assert decks.copy_deck(user=owner, deck=copy).outdated_titles == copy.outdated_titles
    drafts.delete_set(user=owner, card_set=copy.sets.get(name="garden"))
    assert copy.outdated_titles == {}


def test_print_takes_a_language_and_falls_back_to_the_original(owner, translated):
    pdf = print_deck(user=owner, deck=translated, language="it", for_teams=False).pdf
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    assert all(each in text for each in ("Canta per", "Juggle lemons", "Giardino", "Orto"))
    assert "{" not in text
    assert "Sing" not in text


def test_without_players_the_placeholders_are_words():
    text = "{drawer}, hug {partner}. {partner} says {hello}."
    assert without_names(text) == "The drawer, hug your partner. Your partner says {hello}."


@pytest.mark.parametrize("emblem", ["🇮🇹", "👩‍🚀", "👋🏽", SCOTLAND])
def test_a_name_keeps_its_whole_first_grapheme(emblem):
    assert initial(clean_name(f"{emblem} Kim")) == emblem


def test_tag_characters_outside_a_flag_are_dropped():
    assert clean_name("Kim\U000e0067\U000e0062\U000e007f") == "Kim"
