import re

import pytest
from django.contrib.admin.models import LogEntry

from decks.models import AuditEntry, Deck
from decks.services import decks, versions
from tests.decks.admin.pages import logged_in, set_url, submit
from tests.decks.drafting import change

SECRETS = re.compile("Secret garden|Secret rules|Hum a tune")
LISTS = ["deck/", "draftcard/", "preset/"]


def private_urls(deck, preset):
    pages = ["history", "delete", "settings", "publish", "versions", "versions/1/restore"]
    return [
        *(f"/admin/decks/deck/{deck.pk}/{page}/" for page in pages),
        *(f"/admin/decks/preset/{preset.pk}/{page}/" for page in ("history", "delete")),
        *(set_url(deck) + page for page in ("", "settings/")),
        f"/admin/decks/draftcard/{deck.cards.first().pk}/change/",
    ]


def readable_urls(deck, preset):
    pages = [f"deck/{deck.pk}/change", f"deck/{deck.pk}/versions/1", f"preset/{preset.pk}/change"]
    return [f"/admin/decks/{page}/" for page in pages]


def button_urls(deck, preset):
    pages = [f"deck/{deck.pk}/{page}" for page in ("copy", "library", "sets/add")]
    pages.append(f"preset/{preset.pk}/copy")
    return [*(f"/admin/decks/{page}/" for page in pages), set_url(deck) + "preview/"]


@pytest.mark.parametrize("who", ["owner", "teammate", "admin"])
def test_editors_open_every_page_but_only_the_owner_deletes(request, deck, preset, who):
    client = logged_in(request.getfixturevalue(who))
    for url in private_urls(deck, preset) + readable_urls(deck, preset):
        expected = 403 if who == "teammate" and "delete" in url else 200
        assert client.get(url, follow=True).status_code == expected, url


@pytest.mark.parametrize("who", ["stranger", "moderator"])
def test_direct_urls_of_private_content_are_not_found(request, deck, preset, who):
    client = logged_in(request.getfixturevalue(who))
    pages = private_urls(deck, preset) + readable_urls(deck, preset)
    assert {client.get(url).status_code for url in pages} == {404}
    assert {client.post(url).status_code for url in pages + button_urls(deck, preset)} == {404}


def test_lists_searches_filters_and_autocompletes_hold_only_ones_own(deck, preset, stranger, owner):
    lookup = "/admin/autocomplete/?app_label=decks&model_name=draftcard&field_name=deck&term=garden"
    queries = [
        "",
        "?q=e",
        "?whose=shared",
        f"?deck={deck.pk}",
        f"?deck={deck.pk}&concern=unreviewed",
    ]
    urls = ["/admin/", lookup, *(f"/admin/decks/{a}{b}" for a in LISTS for b in queries)]
    outsider, insider = logged_in(stranger), logged_in(owner)

    assert [url for url in urls if SECRETS.search(outsider.get(url).text)] == []
    for url in (lookup, *(f"/admin/decks/{name}?q=e" for name in LISTS)):
        assert SECRETS.search(insider.get(url).text), url


def test_an_organiser_cannot_list_accounts_or_edit_topics(deck, owner):
    client = logged_in(owner)
    accounts = "/admin/autocomplete/?app_label=decks&model_name=deck&field_name=editors"
    assert [client.get(url).status_code for url in (accounts, "/admin/decks/topic/")] == [403, 403]


@pytest.mark.parametrize("is_public", [False, True])
def test_bulk_actions_cannot_touch_what_is_not_ones_own(request, deck, preset, stranger, is_public):
    if is_public:
        request.getfixturevalue("public_deck")
    change(deck, "Tango", text="Waltz")
    client, entries = logged_in(stranger), AuditEntry.objects.count()
    for name, item in zip(LISTS, (deck, deck.cards.first(), preset), strict=True):
        for action in ("delete_chosen", "delete_selected", "publish_chosen", "edit_chosen"):
            form = {"action": action, "_selected_action": item.pk, "confirmed": "", "post": "yes"}
            client.post(f"/admin/decks/{name}", form | {"reward": 1})
    assert AuditEntry.objects.count() == entries
    assert Deck.objects.get().cards.count() == 3


def test_a_public_deck_shows_its_reviewed_version_and_can_be_copied(public_deck, owner, stranger):
    deck, client = public_deck, logged_in(stranger)
    change(deck, "Tango", text="Unreviewed")
    decks.update_deck(user=owner, deck=deck, revision=deck.revision, title="Unreviewed")
    versions.publish(user=owner, deck=deck)
    url = f"/admin/decks/deck/{deck.pk}"

    assert "Tango" in client.get(f"{url}/change/").text
    for page in (f"{url}/change/", "/admin/decks/deck/", "/admin/decks/draftcard/"):
        assert "Unreviewed" not in client.get(page).text, page
    assert client.get(f"{url}/versions/2/").status_code == 404
    assert {client.get(f"{url}/{p}/").status_code for p in ("history", "versions")} == {403}
    assert client.post(f"{url}/library/", {"remove": ""}).status_code == 403
    assert "Secret garden (copy)" in client.post(f"{url}/copy/", follow=True).text


def test_only_an_admin_makes_a_deck_public_without_a_review(deck, owner, admin):
    url = f"/admin/decks/deck/{deck.pk}/library/"
    assert logged_in(owner).post(url, {"version": 1}).status_code == 403
    logged_in(admin).post(url, {"version": 1})
    assert Deck.objects.get().is_public
    logged_in(owner).post(url, {"remove": ""})
    assert not Deck.objects.get().is_public


def test_a_former_co_editor_keeps_no_trace_of_the_deck(deck, owner, teammate):
    url, client = f"/admin/decks/deck/{deck.pk}/settings/", logged_in(teammate)
    submit(client.get(url), {"description": "By Theo", "editors": "theo, ada"})
    assert list(deck.editors.all()) == [teammate]

    submit(logged_in(owner).get(url), {"editors": ""})

    assert client.get(url).status_code == 404
    assert not SECRETS.search(client.get("/admin/").text)
    assert not LogEntry.objects.exists()
