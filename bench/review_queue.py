"""What the queue and the checks cost as they grow: python -m bench.review_queue"""

import csv
import os
import tempfile
from functools import partial
from pathlib import Path
from random import Random

import django
from django.core.management import call_command

from bench.deck_import import cpu_seconds

QUEUE = "/admin/moderation/submission/"
REPEATS = 9


def fill(size: int) -> None:
    """Halves of labelled cards, joined at random. One card in four comes from a room."""
    from decks.cards import make_card
    from decks.moderation.models import Submission, to_json

    with Path(__file__).with_name("labelled_cards.csv").open(encoding="utf-8") as file:
        texts = [row["text"] for row in csv.DictReader(file)]
    rng = Random(size)
    Submission.objects.bulk_create(
        Submission(
            card_id=f"guest-{n}",
            room="" if n % 4 else f"R{n // 40}",
            written=to_json(make_card(text=rng.choice(texts)[:35] + rng.choice(texts)[-35:])),
        )
        for n in range(Submission.objects.count(), size)
    )


def measure_pages() -> None:
    from django.test import Client

    from decks.moderation import triage
    from hotseat.accounts.models import User

    client = Client(headers={"host": "localhost"})
    user = User.objects.create_user("bench", role="moderator")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    for size in (500, 5000):
        fill(size)
        print(f"{size} waiting: assessing the new ones {cpu_seconds(triage.catch_up):.1f} s")
        for path in (f"{QUEUE}?order=risk", f"{QUEUE}1/?order=risk"):
            assert client.get(path).status_code == 200
            least = min(cpu_seconds(partial(client.get, path)) for _ in range(REPEATS))
            print(f"  {path} {least * 1000:.0f} ms")


def measure_worst_phrases() -> None:
    """As many phrases as one list takes, with every part matching at every word."""
    from decks.moderation.checks.checker import Checker, Edit
    from decks.moderation.services.check_edits import MAX_ADDED

    phrase = " .. ".join(["a*|ab|ab_ab"] * 12)
    checker = Checker([Edit("any", "danger", (), (phrase,) * MAX_ADDED)])
    for length in (500, 1000, 2000):
        work = partial(checker.marks.__wrapped__, "ab " * (length // 3))
        print(f"{length} characters: {min(cpu_seconds(work) for _ in range(3)) * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(HOTSEAT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="hotseat.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        measure_pages()
        measure_worst_phrases()
