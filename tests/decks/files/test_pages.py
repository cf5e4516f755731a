import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfReader

from decks.access import SYSTEM
from decks.models import Deck
from decks.services import decks, presets, versions
from tests.decks.admin.pages import submit
from tests.decks.drafting import change
from tests.decks.files.helpers import cards, texts

NEW = "/admin/decks/deck/import/"
TOOLS = ("import", "export", "print", "rehearse")
PASTED = "Dare\tPoints\tLevel\tWho\r\n<b>Sing</b>\t4\tmild\t<i>Jo</i>\r\nDance\t9\tmild\tAl"
REHEARSAL = {"guests": 4, "mix": "even", "crowd": "game", "sets": "cold-1"}


def url(deck, tool):
    return f"/admin/decks/deck/{deck.pk}/{tool}/"


def exported(client, deck, **query):
    return texts(client.get(url(deck, "export"), {"format": "csv"} | query).content)


@pytest.fixture
def deck(client, owner):
    client.force_login(owner)
    client.post(NEW, {"pasted": PASTED, "title": "Party", "language": "en", "save": ""})
    return Deck.objects.get(title="Party")


def test_a_preview_saves_nothing_and_keeps_markup_as_text(client, owner):
    client.force_login(owner)
    page = client.post(NEW, {"pasted": PASTED, "language": "en"}).text
    assert "2 cards found" in page
    assert "&lt;b&gt;Sing" in page
    assert "<b>Sing" not in page
    assert "<i>Jo" not in page
    assert not Deck.objects.exists()


def test_an_upload_is_saved_with_its_corrections(client, owner):
    client.force_login(owner)
    upload = SimpleUploadedFile("hen_night.csv", "Úkol;Síla\nZpívej ř;ostrá".encode("cp1250"))
    corrections = {"column:Úkol": "text", "column:Síla": "heat", "heat:ostrá": "cold"}
    form = {"file": upload, "language": "cs", "encoding": "cp1250", "save": ""}
    client.post(NEW, form | corrections)
    deck = Deck.objects.get(title="hen night", language="cs", owner=owner)
    (card,) = cards(client.get(url(deck, "export"), {"format": "json"}).content, "deck.json")
    assert (card.text, card.heat) == ("Zpívej ř", "cold")


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"pasted": "text,points\nHum,1\nBow,x"}, "Row 3, column &quot;points&quot;"),
        ({"pasted": "text,set,heat\nHum,cold-1,hot"}, "cannot take a hot card"),
        ({"pasted": "Hum\0"}, "Null characters"),
        ({}, "Choose a file"),
    ],
)
def test_a_fault_is_shown_and_nothing_is_saved(client, deck, form, words):
    page = client.post(url(deck, "import"), form | {"mode": "merge", "save": ""}).text
    assert words in page
    assert 'name="save"' not in page
    assert len(exported(client, deck)) == 2


@pytest.mark.parametrize(
    ("mode", "outcome", "after"),
    [
        ("merge", "1 added", ["<b>Sing</b>", "Dance", "Hum"]),
        ("replace", "1 added, 2 removed", ["Hum"]),
    ],
)
def test_an_import_does_what_its_preview_said(client, deck, owner, mode, outcome, after):
    versions.publish(user=owner, deck=deck)
    form = {"pasted": "Hum", "mode": mode}
    assert f"<span>{outcome}</span>" in client.post(url(deck, "import"), form).text
    client.post(url(deck, "import"), form | {"save": ""})
    assert exported(client, deck) == after
    assert len(exported(client, deck, version=1)) == 2


def test_an_import_spares_what_a_co_editor_wrote_after_its_preview(client, deck):
    preview = client.post(url(deck, "import"), {"pasted": "Hum", "mode": "replace"})
    change(deck, "Dance", text="Waltz")
    refused = submit(preview, {"save": ""})
    assert "Someone else changed" in refused.text
    assert exported(client, deck) == ["<b>Sing</b>", "Waltz"]
    submit(submit(refused), {"save": ""})
    assert exported(client, deck) == ["Hum"]


def test_the_print_page_warns_before_it_prints(client, deck):
    client.post(url(deck, "import"), {"pasted": "\U000f0000", "mode": "merge", "save": ""})
    assert "cannot print these characters" in client.get(url(deck, "print")).text
    query = {"sets": "cold-1", "paper": "a4", "players": "couple", "backs": "on"}
    front, back = PdfReader(io.BytesIO(client.get(url(deck, "print"), query).content)).pages
    assert "<b>Sing</b>" in front.extract_text()
    assert "Party" in back.extract_text()


def test_a_rehearsal_plays_by_the_preset_and_states_its_assumptions(client, deck, owner):
    presets.create_preset(user=owner, game="spicify", name="Short", rules={"max_turns": 3})
    page = client.get(url(deck, "rehearse"), REHEARSAL | {"preset": "short"}).text
    assert "400 simulated games of 3 turns" in page
    assert "accepts 85% of cold cards" in page


def test_a_rehearsal_refuses_what_a_room_would(client, deck):
    assert "Three cannot play" in client.get(url(deck, "rehearse"), REHEARSAL | {"guests": 3}).text


def test_the_tools_open_on_an_empty_deck(client, owner):
    client.force_login(owner)
    empty = decks.create_deck(user=owner, title="Empty")
    assert [client.get(url(empty, tool)).status_code for tool in TOOLS] == [200] * 4


def test_others_may_not_import_and_see_only_the_public_version(client, deck, owner, stranger):
    client.force_login(stranger)
    assert [client.get(url(deck, tool)).status_code for tool in TOOLS] == [404] * 4
    decks.put_in_library(user=SYSTEM, deck=deck, version=versions.publish(user=owner, deck=deck))
    decks.update_deck(user=owner, deck=deck, revision=deck.revision, title="Secret")
    pages = [client.get(url(deck, tool)) for tool in TOOLS]
    assert [page.status_code for page in pages] == [403, 200, 200, 200]
    assert not any("Secret" in page.text for page in pages)
    client.force_login(owner)
    client.post(url(deck, "import"), {"pasted": "Hum", "mode": "merge", "save": ""})
    client.force_login(stranger)
    assert "games of 4 turns" in client.get(url(deck, "rehearse"), REHEARSAL).text


def test_only_organisers_import(client, moderator):
    assert client.get(NEW).status_code == 302
    client.force_login(moderator)
    assert client.post(NEW, {"pasted": "Sing", "language": "en", "save": ""}).status_code == 403
