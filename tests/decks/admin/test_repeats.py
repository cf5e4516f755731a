"""The answer to a form is lost, and the form is sent again."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from decks.models import Deck, DraftCard, DraftSet, FormReceipt, Preset
from hotseat.events.models import Event
from tests.decks.admin.pages import logged_in, submit, typed

NEW_DECK = "/admin/decks/deck/add/"


@pytest.mark.parametrize(
    ("model", "path", "field"),
    [
        (Deck, NEW_DECK, "title"),
        (Preset, "/admin/decks/preset/add/?game=spicy", "name"),
        (Event, "/admin/events/event/add/", "name"),
    ],
)
def test_create_counts_once_from_the_same_page_or_a_new_one(owner, model, path, field):
    client, before = logged_in(owner), model.objects.count()
    page = client.get(path)
    answers = [submit(each, {field: "Picnic"}) for each in (page, page, client.get(path))]
    assert len({answer.url for answer in answers}) == 1
    assert model.objects.count() == before + 1
    submit(page, {field: "Supper"})
    assert model.objects.count() == before + 2


def test_an_import_counts_once_and_another_file_is_another_deck(owner):
    page = logged_in(owner).get("/admin/decks/deck/import/")
    for content in (b"text\nPurr", b"text\nPurr", b"text\nRoar"):
        submit(page, {"file": SimpleUploadedFile("cats.csv", content)})
        submit(page, {"file": SimpleUploadedFile("cats.csv", content), "save": ""})
    assert sorted(DraftCard.objects.values_list("text", flat=True)) == ["Purr", "Roar"]


def test_whoever_has_done_something_since_means_it(owner):
    page = logged_in(owner).get(NEW_DECK)
    submit(page, {"title": "Picnic"})
    page.client.post(f"/admin/decks/deck/{Deck.objects.get().pk}/delete/")
    assert not Deck.objects.exists()
    submit(page, {"title": "Picnic"})
    assert Deck.objects.get().title == "Picnic"


def test_a_repeat_that_overtakes_the_first_makes_nothing(owner):
    page = logged_in(owner).get(NEW_DECK)
    submit(page, {"title": "Picnic"})
    FormReceipt.objects.update(location="")
    assert submit(page, {"title": "Picnic"}).url == "/admin/decks/deck/"
    assert Deck.objects.count() == 1


def test_a_button_counts_once_for_each_visit(owner, deck):
    client, before = logged_in(owner), DraftSet.objects.count()
    for visit in "aab":
        sent = {"heat": "hot", "csrfmiddlewaretoken": visit}
        client.post(f"/admin/decks/deck/{deck.pk}/sets/add/", sent)
    assert DraftSet.objects.count() == before + 2


def test_new_cards_are_added_once(owner, deck):
    client = logged_in(owner)
    sent = client.post(f"/admin/decks/deck/{deck.pk}/sets/add/", {"heat": "hot"})
    page = client.get(sent.url)
    name = next(name for name in typed(page) if name.endswith("-0-text"))
    for _ in range(2):
        submit(page, {name: "Roar twice"})
    assert DraftCard.objects.filter(text="Roar twice").count() == 1
