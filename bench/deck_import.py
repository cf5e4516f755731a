"""Time and memory of a deck import, from 2,000 to 20,000 cards: python bench/deck_import.py"""

import gc
import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

import django
from django.core.management import call_command

ROOT = Path(__file__).resolve().parents[1]
SIZES = (2_000, 5_000, 10_000, 20_000)
ENDINGS = ("csv", "json", "xlsx")
REPEATS = 3


def cpu_seconds(work: Callable[[], object]) -> float:
    """Unlike the clock, CPU time leaves out the machine's other work."""
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def deck_file(size: int, ending: str) -> bytes:
    """The starter deck's cards over and over, each with words of its own."""
    from msgspec.structs import replace

    from decks.cards import placed
    from decks.files.report import Entry
    from decks.files.writing import write_deck
    from decks.starter import starter_sets

    entries = (
        Entry(
            name,
            replace(
                card,
                translations={},
                text=f"{n}. {card.text}",
                penalty_text=f"{n}. {card.penalty_text}",
            ),
        )
        for n, (name, card) in zip(range(size), cycle(placed(starter_sets())), strict=False)
    )
    return write_deck(entries, ending)


def measure(size: int, ending: str) -> str:
    from decks.access import SYSTEM
    from decks.files.reading import read_deck
    from decks.files.services import import_new_deck

    data = deck_file(size, ending)
    read = partial(read_deck, data, f"deck.{ending}")
    save = partial(import_new_deck, user=SYSTEM, title="Bench")
    reading = read()
    assert len(reading.entries) == size
    reading_time = min(cpu_seconds(read) for _ in range(REPEATS))
    saving_time = min(cpu_seconds(partial(save, reading=reading)) for _ in range(REPEATS))
    peak = peak_megabytes(lambda: save(reading=read()))
    return (
        f"| {ending} | {size:,} | {len(data) / 2**20:.1f} | {reading_time:.2f} | {saving_time:.2f}"
        f" | {(reading_time + saving_time) / size * 1e6:.0f} | {peak:.0f} |"
    )


def main() -> None:
    sys.path[:0] = [str(ROOT), str(ROOT / "platform")]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(HOTSEAT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="hotseat.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        print("| Format | Cards | File, MB | Read, s | Save, s | µs a card | Peak, MB |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        for ending in ENDINGS:
            for size in SIZES:
                print(measure(size, ending), flush=True)


if __name__ == "__main__":
    main()
