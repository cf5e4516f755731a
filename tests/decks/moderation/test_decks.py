"""What the checks tell an organiser about a deck, and a deck's way through review."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace

from decks.cards import placed
from decks.moderation.models import Submission
from decks.moderation.services import library_requests, preset_requests, reports, reviewing
from decks.services.drafts import Edit, edit_cards
from decks.services.presets import create_preset
from decks.services.reading import read_version
from decks.services.versions import publish
from tests.decks.moderation.site import logged_in, publish_deck

QUEUE = "/admin/moderation/submission/"


def change(deck, **fields):
    row = deck.cards.first()
    edit = Edit(replace(row.as_card(), **fields), card_id=row.card_id, revision=row.revision)
    edit_cards(user=deck.owner, deck=deck, edits=[edit])
    publish(user=deck.owner, deck=deck)


def test_a_concern_in_a_translation_shows_in_the_editor_and_the_library_review(owner, moderator):
    deck = publish_deck(owner, "Hum a tune", "Mime a sport")
    change(deck, translations={"it": {"text": "Canta", "penalty_text": "Bevi tre shot di vodka"}})
    desk, home = logged_in(owner), f"/admin/decks/deck/{deck.pk}"
    assert (
        "Makes someone drink? It says “Bevi tre"
        in desk.get(f"{home}/sets/{deck.sets.get().pk}/").text
    )
    assert "Policy concerns" in desk.get(f"{home}/change/").text
    request = library_requests.ask_for_review(user=owner, deck=deck)
    page = logged_in(moderator).get(f"{QUEUE}{request.pk}/").text
    assert "1 with a concern" in page
    assert "Canta" in page
    assert len(logged_in(moderator).get(f"{QUEUE}?concern=drinking").context["page"]) == 1


def test_the_import_preview_shows_a_concern_beyond_the_cards_that_it_lists(owner):
    rows = ["text,text_it", *(f"Hum tune {n}," for n in range(40)), "Mime,Bevi tre shot di vodka"]
    file = SimpleUploadedFile("pack.csv", "\n".join(rows).encode())
    page = logged_in(owner).post("/admin/decks/deck/import/", {"file": file, "language": "en"})
    assert "<mark>Bevi tre shot di vodka</mark>" in page.text


def test_topics_are_confirmed_card_by_card_and_gaps_are_pointed_out(owner):
    deck = publish_deck(owner, "Take off your shirt and dance", "Count to ten")
    deck.cards.update(reviewed=False)
    desk, url = logged_in(owner), f"/admin/decks/deck/{deck.pk}/topics/"
    page = desk.get(url).context
    assert page["lacking"] == (["dancing", "undressing"], 1)
    assert not deck.cards.filter(reviewed=True).exists()
    sent = {"card": page["card"].id, "revision": 1, "clothes": 0, "topics": ["dancing", "unheard"]}
    assert desk.post(url, sent, follow=True).context["card"].text == "Count to ten"
    assert "Nothing was saved" in desk.post(url, sent | {"topics": []}, follow=True).text
    assert deck.cards.get(reviewed=True).topics == ["dancing"]
    deck.cards.update(reviewed=True)
    assert desk.get(f"{url}?show=lacking").context["lacking"] == (["undressing"], 1)
    assert "That was the last one" in desk.get(f"{url}?show=lacking&from=1").text


@pytest.mark.parametrize(
    ("text", "is_new"),
    [("Describe your dream holiday", True), ("Hum a loud tune for us, and then take a bow", False)],
)
def test_a_reworded_taken_down_card_ends_up_where_its_review_says(
    owner, moderator, admin, text, is_new
):
    deck = publish_deck(owner, "Hum a loud tune for us", "Mime a sport")
    card_id = deck.cards.first().card_id
    reports.take_down_published(user=admin, deck=deck, card_id=card_id, reason="danger", note="")
    change(deck, text=text)
    request = library_requests.ask_for_review(user=owner, deck=deck)
    page = logged_in(moderator).get(f"{QUEUE}{request.pk}/").text
    reviewing.decide(user=moderator, pk=request.pk, revision=1, decision="approve")
    deck.refresh_from_db()
    public = [card.text for _, card in placed(read_version(user=moderator, deck=deck))]
    assert (text in public, "stays out of the library" not in page) == (is_new, is_new)


def test_no_old_request_stays_under_changes_asked(owner, moderator):
    deck = publish_deck(owner, "Hum a tune")
    preset = create_preset(user=owner, game="spicify", name="Ours", rules={})
    for decision in ("changes", "approve"):
        for request in (
            library_requests.ask_for_review(user=owner, deck=deck),
            preset_requests.ask_for_review(user=owner, preset=preset),
        ):
            reviewing.decide(user=moderator, pk=request.pk, revision=1, decision=decision)
    assert (
        sorted(Submission.objects.values_list("status", flat=True))
        == ["approved"] * 2 + ["withdrawn"] * 2
    )
