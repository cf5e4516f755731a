"""Short files, which leave a guesser the least to go by."""

import pytest

from tests.decks.files.helpers import texts

WORDS = [
    "Score −3",
    "Привет",
    "Sag „Spaß“",
    "Perché sì",
    "¿Qué?",
    "日本語",
    "שלום",
    "😀",
    "é",
    "£5 €3",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_one_short_card_is_read_in_every_unicode_encoding(encoding):
    for word in WORDS:
        assert texts(f"text\n{word}\n".encode(encoding)) == [word]
