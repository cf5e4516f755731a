"""The side-by-side editor, and translated topics, bonuses and rules."""

import pytest
from django.utils import translation

from decks import library
from decks.models import Topic
from decks.services import decks, versions
from tests.decks.admin.pages import logged_in, set_url, submit, typed
from tests.decks.drafting import cards, change, draft, fill

HUM = {"text": "Canticchia", "penalty_text": ""}


def editor(user, deck, language="it", more=""):
    query = f"?language={language}{more}" if language else ""
    return logged_in(user).get(f"/admin/decks/deck/{deck.pk}/translations/{query}")


def test_a_language_counts_what_it_lacks_and_an_outdated_card_is_confirmed(owner, deck):
    words = {"cards-0-text": "Canticchia", "cards-1-text": "Giocola", "titles-title": "Giardino"}
    assert submit(editor(owner, deck), words).status_code == 302
    deck.refresh_from_db()
    assert deck.translations == {"it": {"title": "Giardino"}}
    submit(logged_in(owner).get(set_url(deck)), {"cards-0-text": "Hum two tunes"})
    assert editor(owner, deck, "").context["languages"] == [
        ("it", {"done": 1, "missing": 1, "outdated": 1})
    ]
    page = editor(owner, deck, more="&show=outdated")
    submit(page)
    assert draft(deck)["Hum two tunes"].shown_translations == {}
    submit(page, {"cards-0-confirm": "on"})
    assert draft(deck)["Hum two tunes"].shown_translations == {"it": HUM}
    submit(editor(owner, deck), {"cards-0-text": ""})
    assert draft(deck)["Hum two tunes"].translations == {}


def test_reworded_names_reach_no_player_until_their_translations_are_confirmed(owner, deck):
    names = {"title": "Giardino", "sets": {"cold-1": "Orto"}}
    translations = {"it": names, "de": {"title": "Garten"}}
    decks.update_deck(user=owner, deck=deck, revision=deck.revision, translations=translations)
    client, settings = logged_in(owner), f"/admin/decks/deck/{deck.pk}/settings/"
    submit(client.get(settings), {"title": "Secret  garden"})
    assert "now outdated" not in client.get(settings).text
    submit(client.get(settings), {"title": "Attic"})
    assert "now outdated: German, Italian." in client.get(settings).text
    submit(client.get(f"{set_url(deck)}settings/"), {"set": "Boxes"})
    assert "now outdated: Italian." in client.get(settings).text
    assert versions.publish(user=owner, deck=deck).translations == {}
    assert editor(owner, deck, "").text.count("Outdated names") == 2

    submit(editor(owner, deck), {"titles-title": "Soffitta"})
    submit(editor(owner, deck, "de"), {"titles-title": ""})
    assert versions.publish(user=owner, deck=deck).translations == {"it": {"title": "Soffitta"}}
    page = editor(owner, deck)
    [tick] = (field.html_name for field in page.context["titles"] if "confirm" in field.name)
    submit(page, {tick: "on"})
    deck.refresh_from_db()
    assert deck.translations == {"it": {"title": "Soffitta", "sets": {"Boxes": "Orto"}}}
    assert deck.outdated_titles == {}


@pytest.mark.parametrize("words", ["Canticchia per {partner}", "x" * 501])
def test_a_faulty_translation_is_marked_and_nothing_typed_is_lost(owner, deck, words):
    page = submit(editor(owner, deck), {"cards-0-text": words, "cards-1-text": "Giocola"})
    assert [list(form.errors) for form in page.context["formset"]] == [["text"], [], []]
    assert (typed(page)["cards-0-text"], typed(page)["cards-1-text"]) == ([words], ["Giocola"])
    assert not any(card.translations for card in draft(deck).values())


def test_an_unknown_language_is_refused(owner, deck):
    assert "is not a language code" in editor(owner, deck, "zz").text


def test_translators_and_a_writer_work_at_once(owner, teammate, deck):
    italian, german, twin = (
        editor(owner, deck),
        editor(teammate, deck, "de"),
        editor(teammate, deck),
    )
    writer = logged_in(owner).get(set_url(deck))
    submit(italian, {"cards-0-text": "Canticchia", "titles-title": "Giardino"})
    submit(german, {"cards-0-text": "Summ", "titles-title": "Garten"})
    assert submit(writer, {"cards-0-reward": "9"}).status_code == 302
    card = draft(deck)["Hum a tune"]
    assert (set(card.shown_translations), card.reward) == ({"it", "de"}, 9)
    clash = submit(twin, {"cards-0-text": "Canta"})
    assert "Someone translated this meanwhile" in clash.text
    submit(clash)
    assert draft(deck)["Hum a tune"].translations["it"]["text"] == "Canta"
    deck.refresh_from_db()
    assert deck.translations == {"it": {"title": "Giardino"}, "de": {"title": "Garten"}}


@pytest.mark.parametrize("meanwhile", ["reworded", "deleted"])
def test_a_translation_of_words_that_have_gone_is_not_saved_unseen(owner, deck, meanwhile):
    page = editor(owner, deck)
    if meanwhile == "deleted":
        deck.cards.get(text="Hum a tune").delete()
    else:
        change(deck, "Hum a tune", text="Shout")
    back = submit(page, {"cards-0-text": "Canticchia"})
    assert f"{meanwhile} " in back.text
    assert typed(back)["cards-0-text"] == ["Canticchia"]
    assert not any(card.translations for card in draft(deck).values())
    assert submit(back).status_code == 302


def test_a_sets_name_is_translated_and_shows_among_the_differences(owner, deck):
    fill(deck, cards("garden", "Dig"))
    page = editor(owner, deck)
    [key] = [name for name in typed(page) if name.startswith("titles-set_")]
    submit(page, {key: "Orto", "cards-0-text": "Canticchia"})
    review = page.client.get(f"/admin/decks/deck/{deck.pk}/publish/").text
    assert all(words in review for words in ("Orto", "Challenge in Italian", "Canticchia"))
    version = versions.publish(user=owner, deck=deck)
    assert version.translations == {"it": {"sets": {"garden": "Orto"}}}
    assert "Canticchia" in page.client.get(f"/admin/decks/deck/{deck.pk}/versions/2/").text


def test_a_presets_labels_are_translated_and_outlive_its_next_edit(owner, preset):
    client, url = logged_in(owner), f"/admin/decks/preset/{preset.pk}"
    page = client.get(f"{url}/translations/?language=it")
    [key] = [name for name in typed(page) if name.startswith("label_")]
    submit(page, {key: "Bendato"})
    assert submit(client.get(f"{url}/change/"), {"name": "Renamed"}).status_code == 302
    preset.refresh_from_db()
    assert preset.rules["translations"] == {"it": {"Blindfolded": "Bendato"}}


def test_an_admin_translates_a_topic(admin_client):
    topic = Topic.objects.create(slug="mud", name="Mud")
    submit(admin_client.get(f"/admin/decks/topic/{topic.pk}/change/"), {"name_it": "Fango"})
    for language, name in (("it", "Fango"), ("de", "Mud")):
        with translation.override(language):
            assert {"slug": "mud", "name": name} in library.topics()
