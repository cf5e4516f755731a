"""An account's request that is sent again with its `Idempotency-Key`."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client

from decks.models import AuditEntry, Deck, RequestReceipt
from decks.services import bulk, owned
from hotseat.accounts.tokens import issue_token
from tests.events.party import TONIGHT, answer, refusal

DECK = {"title": "Garden", "cards": [{"text": "Hum a tune"}]}
EVENT = {"name": "Game night", "starts_at": TONIGHT}


@pytest.fixture
def post(owner):
    token = issue_token(user=owner)

    def send(path, body, key="k" * 16):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
        return Client().post(f"/api/v1{path}", body, "application/json", headers=headers)

    return send


def test_a_repeat_gets_the_first_answer_and_writes_nothing(post):
    event = answer(post("/events", EVENT, "e" * 16), 201)["code"]
    answer(post("/decks", {"title": "Shed"}), 201)
    table = answer(
        post(f"/events/{event}/tables", {"name": "Sofa", "game": "spicy"}, "t" * 16), 201
    )
    requests = {
        "/decks": DECK,
        "/decks/shed/cards": {"text": "Juggle"},
        "/presets": {"game": "spicy", "name": "Quick"},
        "/events": EVENT,
        f"/events/{event}/tables": {"name": "Kitchen", "game": "spicy"},
        f"/events/{event}/programme": {"title": "Final"},
        "/decks/garden/copy": {},
        f"/events/{event}/copy": {},
        f"/events/{event}/tables/{table['id']}/copy": {},
    }
    first = {path: answer(post(path, body), 201) for path, body in requests.items()}
    entries = AuditEntry.objects.count()
    assert {path: answer(post(path, body), 201) for path, body in requests.items()} == first
    assert AuditEntry.objects.count() == entries
    for path, body in requests.items():
        assert answer(post(path, body, "n" * 16), 201) != first[path]


@pytest.mark.parametrize(("path", "body"), [("/decks", DECK), ("/decks/shed/copy", {})])
def test_a_repeat_finishes_a_deck_that_an_outage_left_empty(post, monkeypatch, path, body):
    def fail(*_):
        raise OperationalError

    answer(post("/decks", DECK | {"title": "Shed"}, "s" * 16), 201)
    with monkeypatch.context() as outage:
        outage.setattr(bulk, "carry_out", fail)
        assert refusal(post(path, body)) == (503, "unavailable")
    assert answer(post(path, body), 201)["card_count"] == 1
    Deck.objects.exclude(slug="shed").get().cards.all().delete()
    assert answer(post(path, body), 201)["card_count"] == 0


def test_a_refusal_leaves_no_receipt_and_a_receipt_lasts_a_day(post):
    assert refusal(post("/decks", DECK, "short")) == (422, "malformed")
    assert post("/decks", DECK | {"language": "?"}).status_code == 422
    assert not RequestReceipt.objects.exists()
    answer(post("/decks", DECK), 201)
    Deck.objects.all().delete()
    assert refusal(post("/decks", DECK)) == (404, "not_found")
    RequestReceipt.objects.update(at=F("at") - timedelta(days=1))
    answer(post("/decks", DECK), 201)


def test_repeats_at_the_same_moment_make_one(transactional_db, post):
    def send(_):
        try:
            return answer(post("/decks", DECK), 201)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        decks = list(threads.map(send, range(4)))
    assert {(deck["slug"], deck["card_count"]) for deck in decks} == {("garden", 1)}


@pytest.mark.parametrize(
    ("path", "body"),
    [("/decks", {"title": "Shed"}), ("/presets", {"game": "spicy", "name": "Shed"})],
)
def test_two_of_one_name_at_the_same_moment_both_get_a_slug(post, monkeypatch, path, body):
    free_slug = owned.free_slug

    def overtaken(*arguments):
        slug = free_slug(*arguments)
        monkeypatch.setattr(owned, "free_slug", free_slug)
        assert answer(post(path, body, "r" * 16), 201)["slug"] == slug == "shed"
        return slug

    monkeypatch.setattr(owned, "free_slug", overtaken)
    assert answer(post(path, body), 201)["slug"] == "shed-2"
    assert refusal(post(path, body | {"slug": "shed"}, "c" * 16)) == (409, "slug_taken")
