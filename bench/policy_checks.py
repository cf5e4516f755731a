"""The policy checks on the held-out labelled cards: python -m bench.policy_checks"""

import csv
from pathlib import Path

from decks.cards import make_card
from decks.moderation.checks.checker import Checker

if __name__ == "__main__":
    with Path(__file__).with_name("labelled_cards.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["half"] == "held-out"]
    check = Checker().check
    for name, is_breach in (("breaches", True), ("innocent cards", False)):
        texts = [row["text"] for row in rows if (row["label"] != "none") == is_breach]
        raised = sum(bool(check(make_card(text=text)).concerns) for text in texts)
        print(f"{raised} of {len(texts)} {name} ({raised / len(texts):.0%})")
