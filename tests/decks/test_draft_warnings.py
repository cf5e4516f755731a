import random

import pytest

from decks import draft_warnings, similarity
from decks.services.reading import draft_rows
from tests.decks.drafting import cards, fill


def test_case_accents_punctuation_and_typos_do_not_hide_a_twin():
    texts = ["Sing at the café!", "Juggle", "SING  at the cafe", "Sing at teh cafe", "🙂", "🔥"]
    assert set(similarity.near_duplicates(texts)) == {0, 2, 3}


@pytest.mark.parametrize("edit", [lambda text: "z" + text, lambda text: text + "z"])
def test_a_large_deck_takes_a_few_comparisons_a_card(monkeypatch, edit):
    rng, ratio, compared = random.Random(1), similarity.fuzz.ratio, []
    texts = [rng.randbytes(15).hex() for _ in range(2000)]
    monkeypatch.setattr(
        similarity.fuzz, "ratio", lambda *pair, **kw: compared.append(pair) or ratio(*pair, **kw)
    )
    assert similarity.near_duplicates([*texts, edit(texts[7])]) == {7: 2000, 2000: 7}
    assert len(compared) <= 4 * 2001


def test_each_concern_finds_its_cards(deck, listed_topics):
    fine = {"reviewed": True, "penalty_text": "Tell a joke"}
    fill(
        deck,
        cards("a", "Nothing to say", topics=("touch",), **fine),
        cards("a", "Odd topic", topics=("juggling",), **fine),
        cards("a", "Hardly dressed", clothes=2, **fine),
        cards("b", "Bare"),
        replace=True,
    )
    rows = draft_rows(deck)
    found = {key: [row.card.text for row in hits] for key, _, hits in draft_warnings.concerns(rows)}
    assert found == {
        "unreviewed": ["Bare"],
        "unlisted": ["Odd topic"],
        "undressed": ["Hardly dressed"],
        "no-forfeit": ["Bare"],
    }
    assert draft_warnings.uneven_heats(rows) == ["cold"]
