"""Flagged words and near-duplicates. They advise, and never decide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

from django.db.models.fields.json import KT
from rapidfuzz import fuzz, process

from decks import access
from decks.access import Viewer
from decks.cards import placed
from decks.models import Deck, DraftCard
from decks.moderation import queue
from decks.moderation.models import FlaggedWord, Submission
from decks.similarity import ALIKE, plain
from decks.translating import texts_of
from games.content import Card

MAX_COMPARED = 3000
MAX_SHOWN = 3


class Flags:
    def __init__(self) -> None:
        words = FlaggedWord.objects.values_list("word", flat=True)
        self._letters = {word: "".join(_pieces(word)) for word in words}

    def of(self, card: Card) -> list[str]:
        pieces = _pieces(" ".join((*texts_of(card), *card.topics)))
        joined = "".join(pieces)
        return [
            word
            for word, letters in self._letters.items()
            if letters and letters in joined and _is_spelt_out(letters, pieces)
        ]


def _pieces(text: str) -> list[str]:
    return plain(text).replace("_", " ").split()


def _is_spelt_out(letters: str, pieces: Sequence[str]) -> bool:
    """It starts one piece, or is made of several whole ones: “k i s s”, but not “ski ssh”."""
    joined, edges = "".join(pieces), {0, *accumulate(map(len, pieces))}
    return any(piece.startswith(letters) for piece in pieces) or any(
        joined.startswith(letters, edge) and edge + len(letters) in edges for edge in edges
    )


class NearDuplicate(NamedTuple):
    text: str
    where: str
    card_id: str


class NearDuplicates:
    """Compares with nothing that this reviewer could not read anyway."""

    def __init__(self, user: Viewer, submissions: Iterable[Submission]) -> None:
        targets = [submission.deck_id for submission in submissions if submission.deck_id]
        sources = chain(_submitted(user), _drafted(user, targets), _in_library())
        self._duplicates = list({t.card_id: t for t in islice(sources, MAX_COMPARED)}.values())
        self._plains = [plain(duplicate.text) for duplicate in self._duplicates]

    def of(self, submission: Submission) -> list[NearDuplicate]:
        text = plain(submission.text)
        found = process.extract(
            text, self._plains, scorer=fuzz.ratio, score_cutoff=ALIKE, limit=MAX_SHOWN + 1
        )
        duplicates = (self._duplicates[index] for _, _, index in found)
        return [each for each in duplicates if each.card_id != submission.card_id][:MAX_SHOWN]


def _submitted(user: Viewer) -> Iterator[NearDuplicate]:
    rows = queue.submissions_for(user).filter(version=None).exclude(status="withdrawn")
    # Without model instances, which would take most of a page's time.
    columns = ("pk", "status", "card_id", "preset", KT("written__text"), KT("approved__text"))
    states = {key: str(label).lower() for key, label in Submission.Status.choices}
    latest = rows.order_by("-id").values_list(*columns)[: MAX_COMPARED // 3]
    for pk, status, card_id, preset, written, approved in latest:
        where = f"{'Library request' if preset else 'Guest’s card'} {pk}, {states[status]}"
        yield NearDuplicate(approved or written, where, card_id)


def _drafted(user: Viewer, targets: list[int]) -> Iterator[NearDuplicate]:
    cards = DraftCard.objects.filter(deck__in=access.editable_decks(user).filter(pk__in=targets))
    for row in cards.values_list("text", "deck__title", "card_id")[: MAX_COMPARED // 3]:
        yield NearDuplicate(*row)


def _in_library() -> Iterator[NearDuplicate]:
    public = Deck.objects.filter(library_version__isnull=False).select_related("library_version")
    for deck in public.order_by("id").iterator(chunk_size=5):
        assert deck.library_version
        for _, card in placed(deck.library_version.runs()):
            yield NearDuplicate(card.text, deck.library_version.title, card.id)
