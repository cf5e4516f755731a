import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks.models import Deck, Takedown, Topic
from decks.services import decks, presets, versions
from tests.decks.admin.pages import logged_in, set_url, submit, typed
from tests.decks.drafting import cards, change, draft, fill

CARDS = "/admin/decks/draftcard/"


@pytest.fixture
def desk(owner):
    return logged_in(owner)


def test_a_new_deck_can_start_with_the_standard_sets(desk, owner):
    submit(desk.get("/admin/decks/deck/add/"), {"title": "Ça va", "shape": "standard"})
    deck = Deck.objects.get(slug="ca-va", owner=owner)
    assert list(deck.set_heats()) == ["cold-1", "cold-2", "hot-1", "hot-2"]


def test_sets_are_added_renamed_and_deleted(desk, deck):
    desk.post(f"/admin/decks/deck/{deck.pk}/sets/add/", {"heat": "hot"})
    submit(desk.get(set_url(deck, "hot-2") + "settings/"), {"set": "Finale"})
    submit(desk.get(set_url(deck) + "settings/"), {"delete": ""})
    assert deck.set_heats() == {"hot-1": "hot", "Finale": "hot"}


def test_a_clash_in_the_settings_is_shown_before_it_overwrites(desk, deck, teammate):
    page = desk.get(f"/admin/decks/deck/{deck.pk}/settings/")
    decks.update_deck(user=teammate, deck=deck, revision=deck.revision, title="Theirs")
    clash = submit(page, {"title": "Mine"})
    assert "<del>Theirs</del><ins>Mine</ins>" in clash.text
    assert Deck.objects.get().title == "Theirs"
    submit(clash)
    assert Deck.objects.get().title == "Mine"


def test_an_unknown_co_editor_is_named(desk, deck, moderator):
    page = submit(desk.get(f"/admin/decks/deck/{deck.pk}/settings/"), {"editors": "theo mo"})
    assert "No organiser has the username &#x27;mo&#x27;" in page.text


def test_publishing_shows_a_late_edit_first(desk, deck):
    page = desk.get(f"/admin/decks/deck/{deck.pk}/publish/")
    change(deck, "Tango", text="Waltz")
    again = submit(page, {"note": "Dances"})
    assert "<del>Tango</del><ins>Waltz</ins>" in again.text
    assert deck.versions.count() == 1
    submit(again)
    assert deck.versions.first().note == "Dances"


def test_any_two_versions_are_compared_and_one_is_restored(desk, deck, owner):
    change(deck, "Tango", text="Waltz")
    versions.publish(user=owner, deck=deck)
    change(deck, "Waltz", text="Polka")
    url = f"/admin/decks/deck/{deck.pk}/versions/"
    assert "<del>Waltz</del><ins>Polka</ins>" in desk.get(url).text
    assert "<del>Waltz</del><ins>Tango</ins>" in desk.get(url, {"old": 2, "new": 1}).text
    submit(desk.get(f"{url}1/restore/"))
    assert "Tango" in draft(deck)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "LEMON"}, ["Juggle lemons"]),
        ({"set__heat": "hot"}, ["Tango"]),
        ({"topic": "touch"}, ["Hum a tune"]),
        ({"concern": "unlisted"}, ["Tango"]),
        ({"concern": "taken-down"}, ["Juggle lemons"]),
        ({"concern": "alike"}, []),
        ({"clothes": "\0"}, []),
    ],
)
def test_cards_are_searched_and_filtered(desk, deck, listed_topics, query, found):
    change(deck, "Hum a tune", topics=("dancing", "touch"))
    change(deck, "Tango", topics=("touchy",))
    Takedown.objects.create(card_id=draft(deck)["Juggle lemons"].id)
    page = desk.get(CARDS, {"deck": deck.pk} | query)
    assert [card.text for card in page.context["cl"].result_list] == found


def test_a_bulk_edit_reaches_every_card_of_a_filter(desk, deck, listed_topics):
    chosen = {"_selected_action": deck.cards.first().pk, "select_across": 1, "index": 0}
    form = desk.post(f"{CARDS}?set__heat=cold", chosen | {"action": "edit_chosen"})
    wishes = {"confirmed": "", "add_topics": "touch", "reviewed": "true", "set_name": "hot-1"}

    refused = submit(form, wishes | {"add_reward": -9})
    assert "without a sign" in refused.text
    assert typed(refused)["add_topics"] == ["touch"]

    submit(refused, {"confirmed": "", "add_reward": 1})
    after = [(c.heat, c.reward, c.topics, c.reviewed) for c in draft(deck).values()]
    assert after == [("hot", 9, ("touch",), True)] * 2 + [("hot", 16, (), False)]


@pytest.mark.parametrize("name", ["deck", "draftcard"])
def test_a_bulk_deletion_asks_first(desk, deck, name):
    rows = Deck.objects.all() if name == "deck" else deck.cards.filter(text="Tango")
    chosen = {"action": "delete_chosen", "_selected_action": rows.get().pk, "index": 0}
    question = desk.post(f"/admin/decks/{name}/", chosen)
    assert rows.exists()
    submit(question, {"confirmed": ""})
    assert not rows.exists()


def bulk_page(action):
    def open_page(desk, deck):
        chosen = {"_selected_action": deck.cards.first().pk, "index": 0}
        return desk.post(CARDS, chosen | {"action": action})

    return open_page


def set_page(ending):
    return lambda desk, deck: desk.get(set_url(deck) + ending)


@pytest.mark.parametrize(
    ("open_page", "wishes"),
    [
        (bulk_page("edit_chosen"), {"confirmed": "", "reward": 9}),
        (bulk_page("delete_chosen"), {"confirmed": ""}),
        (set_page(""), {"spread": ""}),
        (set_page("settings/"), {"set": "Finale"}),
        (set_page("settings/"), {"delete": ""}),
    ],
)
def test_a_sweeping_edit_waits_until_another_editors_change_was_seen(desk, deck, open_page, wishes):
    def state():
        return draft(deck), deck.set_heats()

    page = open_page(desk, deck)
    change(deck, "Hum a tune", reward=13)
    theirs = state()
    refused = submit(page, wishes)
    refused = desk.get(refused.url) if refused.status_code == 302 else refused
    assert "Someone else changed" in refused.text
    assert state() == theirs
    submit(refused, wishes)
    assert state() != theirs


def test_nonsense_gets_no_server_error(desk, deck):
    url, huge = f"/admin/decks/deck/{deck.pk}", "9" * 30
    answers = [
        desk.get(f"/admin/decks/deck/{huge}/change/"),
        desk.get(f"{url}/versions/{huge}/"),
        desk.get(f"{url}/versions/", {"old": "\0", "page": "x"}),
        desk.get(CARDS, {"deck": huge, "q": "\0", "set": "x"}),
        desk.get(CARDS, {"deck__owner__password__startswith": "a"}),
        desk.post(CARDS, {"action": "edit_chosen", "_selected_action": "x", "index": 0}),
        desk.post(f"{url}/sets/add/", {"heat": "\0"}),
        desk.post(set_url(deck), {"cards-TOTAL_FORMS": huge, "cards-INITIAL_FORMS": "x"}),
        desk.post(set_url(deck) + "preview/", {"row": huge}),
    ]
    assert [answer.status_code for answer in answers] == [
        404,
        404,
        200,
        200,
        400,
        400,
        302,
        200,
        200,
    ]


def test_an_admin_keeps_the_topics(admin):
    client = logged_in(admin)
    client.post("/admin/decks/topic/add/", {"name": "Mime", "slug": "mime"})
    url = f"/admin/decks/topic/{Topic.objects.get().pk}"
    client.post(f"{url}/change/", {"name": "Miming", "slug": "other"})
    assert list(Topic.objects.values_list("slug", "name")) == [("mime", "Miming")]
    client.post(f"{url}/delete/", {"post": "yes"})
    assert not Topic.objects.exists()


def test_pages_cost_the_same_queries_for_few_rows_and_for_many(desk, deck, preset, owner):
    def queries():
        lists = [f"/admin/decks/{name}/" for name in ("deck", "preset", "draftcard")]
        pages = [f"/admin/decks/deck/{deck.pk}/{p}/" for p in ("change", "history", "versions")]
        counts = {}
        for url in [*lists, *pages, set_url(deck), "/api/v1/decks", "/api/v1/presets"]:
            with CaptureQueriesContext(connection) as made:
                assert desk.get(url).status_code == 200
            counts[url] = len(made)
        return counts

    few = queries()
    for number in map(str, range(5)):
        fill(deck, cards(number, "One", "Two"), cards("cold-1", number))
        versions.publish(user=owner, deck=deck)
        versions.publish(user=owner, deck=decks.copy_deck(user=owner, deck=deck))
        presets.copy_preset(user=owner, preset=preset)
    assert queries() == few
