import httpx
import pytest

from decks.models import AuditEntry, Deck
from tests.decks.drafting import change, draft

URL = "/decks/secret-garden"


def test_a_script_writes_publishes_compares_and_restores(call, owner):
    new = {"title": "Secret garden", "cards": [{"text": "Hum", "reward": 11}]}
    assert call(owner, "POST", "/decks", new).status_code == 201
    assert call(owner, "GET", "/decks?playable=true").json()["count"] == 0
    assert call(owner, "POST", f"{URL}/publish").json()["number"] == 1

    [card] = call(owner, "GET", f"{URL}/cards").json()["items"]
    patch = {"revision": card["revision"], "reward": 14, "refusal": None}
    edited = call(owner, "PATCH", f"{URL}/cards/{card['id']}", patch).json()
    assert (edited["text"], edited["refusal"], edited["penalty"]) == ("Hum", 7, 3)
    added = call(owner, "POST", f"{URL}/cards", {"text": "Tango", "heat": "hot"}).json()
    assert added["set"] == "hot-1"
    assert call(owner, "POST", f"{URL}/publish", {"note": "More"}).json()["number"] == 2

    changes = call(owner, "GET", f"{URL}/difference?old=1&new=2").json()["items"]
    assert [each["kind"] for each in changes] == ["changed", "added"]
    assert call(owner, "DELETE", f"{URL}/cards/{added['id']}").status_code == 204
    assert call(owner, "POST", f"{URL}/versions/1/restore").status_code == 204
    assert call(owner, "GET", f"{URL}/difference?old=1").json()["count"] == 0
    assert call(owner, "GET", f"{URL}/versions?limit=1").json()["items"][0]["note"] == "More"
    assert call(owner, "POST", f"{URL}/copy").json()["slug"] == "secret-garden-copy"
    assert call(owner, "DELETE", URL).status_code == 204


def editor_routes(deck):
    card = f"/cards/{draft(deck)['Tango'].id}"
    return [
        ("PATCH", "", {"revision": deck.revision, "title": "Mine"}),
        ("DELETE", "", None),
        ("GET", "/cards", None),
        ("POST", "/cards", {"text": "New"}),
        ("PATCH", card, {"revision": 1, "text": "Mine"}),
        ("DELETE", card, None),
        ("POST", "/publish", None),
        ("GET", "/versions", None),
        ("GET", "/difference", None),
        ("POST", "/versions/1/restore", None),
    ]


@pytest.mark.parametrize(("which", "status"), [("deck", 404), ("public_deck", 403)])
def test_only_editors_use_the_draft_routes(request, call, stranger, moderator, which, status):
    routes, entries = editor_routes(request.getfixturevalue(which)), AuditEntry.objects.count()
    for user, expected in ((stranger, status), (moderator, status), (None, 401)):
        answers = {call(user, verb, URL + path, body).status_code for verb, path, body in routes}
        assert answers == {expected}
    assert AuditEntry.objects.count() == entries


def test_a_private_deck_is_unknown_to_strangers(call, deck, teammate, stranger):
    for user, status in ((teammate, 200), (stranger, 404), (None, 404)):
        assert call(user, "GET", URL).status_code == status
        assert call(user, "GET", "/decks").json()["count"] == (status == 200)
    assert call(stranger, "POST", f"{URL}/copy").status_code == 404


def test_card_text_needs_an_account(call, public_deck, stranger):
    assert "Tango" in call(stranger, "GET", URL).text
    for path in (URL, "/decks"):
        answer = call(None, "GET", path).text
        assert "hot-1" in answer
        assert "Tango" not in answer
        assert "theo" not in answer


@pytest.mark.parametrize(("game", "may_read"), [("spicify", True), ("spicy", False)])
def test_a_guest_reads_public_cards_only_with_age_confirmed(server, game, may_read):
    with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as api:
        seat = api.post("/rooms", json={"game": game, "name": "Ana", "adult": may_read}).json()
        deck = api.get("/decks/starter", headers={"Authorization": f"Bearer {seat['token']}"})
    assert bool(deck.json()["cards"]) == may_read


def test_a_stale_revision_is_refused(call, deck, owner):
    card = change(deck, "Tango", text="Waltz").card_id
    answers = [
        call(owner, "PATCH", f"{URL}/cards/{card}", {"revision": 1, "text": "Mine"}),
        call(owner, "DELETE", f"{URL}/cards/{card}?revision=1"),
        call(owner, "PATCH", URL, {"revision": 0, "title": "Mine"}),
        call(owner, "POST", f"{URL}/publish", {"draft_revision": 0}),
    ]
    assert {(a.status_code, a.json()["code"]) for a in answers} == {(409, "edit_conflict")}


def test_only_the_owner_shares(call, deck, owner, teammate, stranger):
    patch = {"revision": deck.revision, "title": "Ours", "editors": ["sam"]}
    assert call(teammate, "PATCH", URL, patch).status_code == 403
    assert Deck.objects.get().title == "Secret garden"
    assert call(owner, "PATCH", URL, patch).json()["editors"] == ["sam"]


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ({"title": " "}, 422, "title"),
        ({"title": "a\0"}, 422, ""),
        ({"title": "\ud800"}, 422, ""),
        ({"title": "x", "slug": "a/b"}, 422, "slug"),
        ({"title": "x", "language": "Elvish"}, 422, "language"),
        ({"title": "x", "public": True}, 422, "public"),
        ({"title": "x", "cards": [{"text": "x", "reward": 10**15}]}, 422, "Card 1, reward"),
        ({"title": "x", "slug": "secret-garden"}, 409, "taken"),
    ],
)
def test_a_faulty_deck_is_refused_whole(call, deck, owner, body, status, named):
    answer = call(owner, "POST", "/decks", body)
    assert answer.status_code == status
    assert named in answer.json()["message"]
    assert Deck.objects.count() == 1


def test_odd_paths_and_pages_get_clear_errors(call, deck, owner):
    paths = [
        "/decks/%00",
        f"{URL}?version={10**30}",
        f"/decks?offset={10**30}",
        "/presets?game=%00",
    ]
    assert [call(owner, "GET", path).status_code for path in paths] == [404, 404, 422, 404]


def test_a_new_title_outdates_the_translations_that_do_not_change_with_it(call, owner, deck):
    def patch(**body):
        deck.refresh_from_db()
        detail = call(owner, "PATCH", f"/decks/{deck.slug}", body | {"revision": deck.revision})
        parts = (detail.json()[part] for part in ("translations", "outdated_titles"))
        return [{code: titles["title"] for code, titles in part.items()} for part in parts]

    titles = {"it": {"title": "Giardino"}, "de": {"title": "Garten"}}
    patch(translations=titles)
    titles["it"]["title"] = "Soffitta"
    assert patch(title="Attic", translations=titles) == [{"it": "Soffitta"}, {"de": "Garten"}]
    assert patch(translations=titles) == [{"it": "Soffitta", "de": "Garten"}, {}]


def test_the_cards_of_a_new_deck_come_with_the_revision_that_a_patch_needs(call, owner):
    new = {"title": "Secret garden", "cards": [{"text": "Hum"}, {"text": "Tango"}]}
    card = call(owner, "POST", "/decks", new).json()["cards"][1]
    patch = {"revision": card["revision"], "reward": 14}
    edited = call(owner, "PATCH", f"{URL}/cards/{card['id']}", patch).json()
    page = call(owner, "GET", f"{URL}?offset=1&limit=1").json()
    assert (page["cards"], page["card_count"], edited["text"]) == ([edited], 2, "Tango")
