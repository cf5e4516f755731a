import io
from urllib.parse import unquote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from pypdf import PdfReader

from decks.access import SYSTEM
from decks.files.limits import MAX_BYTES
from decks.services import decks, versions
from hotseat.accounts.tokens import issue_token
from tests.decks.files.helpers import texts

DECK = "/api/v1/decks/party"


def client_of(user):
    return Client(headers={"Authorization": f"Bearer {issue_token(user=user)}"})


def send(client, content, query="", path=f"{DECK}/import", content_type="text/csv"):
    return client.post(f"{path}?{query}", content, content_type=content_type)


def exported(client):
    return texts(client.get(f"{DECK}/export").content, "deck.json")


@pytest.fixture
def deck(owner):
    return decks.create_deck(user=owner, title="Party")


@pytest.fixture
def api(owner, deck):
    client = client_of(owner)
    assert send(client, "text\nSing").json()["added"] == 1
    return client


def test_a_file_may_be_the_body_or_part_of_a_form(api):
    send(api, '["Dance"]', content_type="application/json")
    send(api, "dare;points\nHum;3", content_type="application/x-www-form-urlencoded")
    api.post(f"{DECK}/import", {"file": SimpleUploadedFile("more.txt", b"Bow, twice")})
    assert exported(api) == ["Sing", "Dance", "Hum", "Bow, twice"]


def test_a_dry_run_tells_what_would_change(api):
    answer = send(api, "text,who\nDance,Jo", "replace=true&dry_run=true").json()
    assert (answer["added"], answer["removed"], exported(api)) == (1, 1, ["Sing"])
    assert '"who"' in answer["warnings"][0]


def test_checking_takes_corrections(api):
    query = "column=Sfida=text&column=B=heat&heat=piccante=hot&encoding=utf-8"
    answer = send(api, "Sfida;Grado\nCanta;piccante", query, "/api/v1/deck-files/check")
    assert [(card["text"], card["heat"]) for card in answer.json()["cards"]] == [("Canta", "hot")]


@pytest.mark.parametrize(
    ("content", "query", "status", "words"),
    [
        ("text,points\nA,1\nB,x", "", 422, 'row 3, column "points"'),
        ("text,set,heat\nA,cold-1,hot", "", 422, "cannot take a hot card"),
        ("", "", 422, "no cards"),
        ("text\nA", "column=text", 422, "must be a name"),
        ("text\nA", "format=doc", 422, "format"),
        (MAX_BYTES + 1, "", 413, ""),
    ],
)
def test_a_bad_file_changes_nothing(api, content, query, status, words):
    answer = send(api, b"x" * content if isinstance(content, int) else content, query)
    assert answer.status_code == status
    assert words in answer.json()["message"]
    assert exported(api) == ["Sing"]


def test_a_file_beyond_the_usual_limit_on_bodies_is_taken(api):
    content = "text,notes\n" + "".join(f"{n},{'x' * 100_000}\n" for n in range(110))
    assert send(api, content).json()["added"] == 110


def test_a_private_deck_is_closed_to_strangers(api, stranger):
    for client, status in ((Client(), 401), (client_of(stranger), 404)):
        assert send(client, "text\nDance").status_code == status
        assert client.get(f"{DECK}/export").status_code == status
        assert client.get(f"{DECK}/print").status_code == status


def test_others_get_the_public_version_and_never_the_draft(api, deck, owner, stranger):
    decks.put_in_library(user=SYSTEM, deck=deck, version=versions.publish(user=owner, deck=deck))
    send(api, "text\nSecret")
    versions.publish(user=owner, deck=deck)
    outsider = client_of(stranger)
    assert exported(outsider) == ["Sing"]
    assert outsider.get(f"{DECK}/export?version=2").status_code == 404
    assert send(outsider, "text\nDance").status_code == 403


def test_printing_warns_of_what_no_font_has(api):
    send(api, "text\n\U000f0000")
    answer = api.get(f"{DECK}/print?paper=letter&teams=false&backs=false")
    (page,) = PdfReader(io.BytesIO(answer.content)).pages
    assert (page.mediabox.width, answer["Content-Type"]) == (612, "application/pdf")
    assert "\U000f0000" in unquote(answer["X-Hotseat-Warning"])
    assert api.get(f"{DECK}/print?set=gone").status_code == 404


def test_an_import_can_insist_on_the_draft_that_was_read(api):
    query = f"replace=true&draft_revision={api.get(DECK).json()['draft_revision']}"
    assert send(api, "text\nHum", query).status_code == 200
    assert send(api, "text\nBow", query).json()["code"] == "edit_conflict"
    assert exported(api) == ["Hum"]
