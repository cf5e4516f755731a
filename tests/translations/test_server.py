"""What the server says to a guest, in the guest's language."""

import io

import pytest
from django.utils import translation
from pypdf import PdfReader

from decks import library, starter
from decks.access import SYSTEM
from decks.models import Deck, Preset, Topic
from decks.printing.services import print_deck
from games.refusals import Malformed
from games.registry import ENGINES

BONUS = {"label": "Hop", "points": 1}


def names(client, path, language):
    items = client.get(f"/api/v1{path}", HTTP_ACCEPT_LANGUAGE=language).json()["items"]
    return {item["slug"]: item["name"] for item in items}


@pytest.fixture(autouse=True)
def english_afterwards():
    with translation.override("en"):
        yield


@pytest.mark.parametrize(
    ("game", "rules", "reason"),
    [
        ("spicy", {"hand_size": 0}, "Der kleinste Wert ist 1."),
        ("spicy", {"turn_seconds": 601}, "Der größte Wert ist 600."),
        ("spicy", {"copies": 1}, "Ein Deck mit 40 Karten reicht nicht"),
        ("spicy", {"variants": ["copy_cat", "copy_cat"]}, "nur einmal wählen"),
        ("spicy", {"variants": ["copy_cat", "random"]}, "Eine zufällige Variante"),
        ("spicify", {"bonuses": [BONUS, BONUS]}, "Zwei Boni"),
        ("spicify", {"bonuses": [BONUS | {"label": " "}]}, "nicht leer"),
        ("spicify", {"bonuses": [BONUS | {"label": "a" * 61}]}, "Platz für 60 Zeichen"),
        ("spicify", {"bonuses": [BONUS | {"label": "a\tb"}]}, "unsichtbares Zeichen"),
    ],
)
def test_whatever_the_rules_form_can_get_wrong_is_translated(game, rules, reason):
    with pytest.raises(Malformed) as refusal:
        ENGINES[game].rules_model.parse(rules)
    translation.activate("de")
    assert reason in refusal.value.phrase.render(translation.gettext)


@pytest.mark.django_db
def test_shipped_names_are_translated_and_an_organisers_own_are_not(client):
    starter.load()
    Topic.objects.filter(slug="food").update(name="Cold")
    Preset.objects.filter(slug="gentle").update(name="Hot")
    topics = names(client, "/topics", "it")
    assert (topics["kissing"], topics["food"]) == ("Baci", "Cold")
    assert list(topics.values()) == sorted(topics.values())
    presets = names(client, "/presets?game=spicy", "de")
    assert presets == {"classic": "Klassisch", "everything-on": "Mit allem", "gentle": "Hot"}


@pytest.mark.django_db
def test_a_card_in_play_carries_its_decks_language():
    starter.load()
    Deck.objects.update(language="pt-br")
    assert {card.language for card in library.load_set("starter/cold-1", None).cards} == {"pt-br"}


@pytest.mark.django_db
def test_printed_labels_are_in_the_decks_language():
    starter.load()
    Deck.objects.update(language="it")
    printout = print_deck(user=SYSTEM, deck=Deck.objects.get(), set_names=["cold-1"])
    assert "Rifiuto" in PdfReader(io.BytesIO(printout.pdf)).pages[0].extract_text()
