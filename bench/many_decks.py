"""What lists of sets cost on a site with 500 decks: python -m bench.many_decks"""

import json
import os
import tempfile
from functools import partial

import django
from django.core.management import call_command

from bench.deck_import import cpu_seconds, deck_file

DECKS = 500
CARDS = 60
REPEATS = 7


def measure() -> dict[str, float]:
    from django.test import Client
    from django.utils import timezone

    from decks import starter
    from decks.files.reading import read_deck
    from decks.files.services import import_new_deck
    from decks.models import Deck, Takedown, Version
    from decks.services.versions import publish
    from hotseat.accounts import tokens
    from hotseat.accounts.models import User
    from hotseat.events.models import Event

    starter.load()
    user = User.objects.create_user("bench", role="organiser")
    reading = read_deck(deck_file(CARDS, "json"), "deck.json")
    import_new_deck(user=user, title="Deck", reading=reading)
    deck = Deck.objects.get(owner=user)
    publish(user=user, deck=deck)
    version = Version.objects.get(deck=deck)
    ids = [card.id for run in version.runs() for card in run.cards]
    fields = {"summary": version.summary, "number": 1, "published_by": "bench"}
    for n in range(1, DECKS):
        copy = Deck.objects.create(owner=user, slug=f"deck-{n}", title=f"Deck {n}")
        content = version.content.replace('"id":"', f'"id":"{n}-')
        copy.published = Version.objects.create(deck=copy, content=content, **fields)
        copy.save()
    event = Event.objects.create(owner=user, name="Night", starts_at=timezone.now())

    bearer = {"Authorization": f"Bearer {tokens.issue_token(user=user)}"}
    client = Client(headers={"host": "localhost"} | bearer)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def kilobytes(path: str) -> float:
        response = client.get(path)
        assert response.status_code == 200, path
        return len(response.content) / 1000

    def list_ms(repeats: int = REPEATS) -> float:
        listing = partial(kilobytes, f"/api/v1/decks?limit={DECKS}")
        return min(cpu_seconds(listing) for _ in range(repeats)) * 1000

    admin, before = f"/admin/events/event/{event.pk}", list_ms()
    Takedown.objects.create(card_id=ids[0])
    return {
        "add_table_kb": kilobytes(f"{admin}/tables/add/?game=spicify"),
        "add_round_kb": kilobytes(f"{admin}/programme/add/?game=spicify"),
        "deck_list_ms": before,
        "first_list_after_takedown_ratio": list_ms(1) / before,
        "takedown_list_ratio": list_ms() / before,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(HOTSEAT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="hotseat.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        print(json.dumps(measure()))
