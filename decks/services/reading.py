"""Drafts and versions as `CardSet` runs, in their cards' order. `whole_sets` joins the runs."""

from typing import NamedTuple

from decks import access, library
from decks.access import Viewer
from decks.cards import as_runs
from decks.models import Deck, DraftCard, Version
from games.content import Card, CardSet
from games.refusals import NotFound

# The fields that a draft's row and a `Card` share by name.
CARD_FIELDS = (
    *("text", "penalty_text", "reward", "refusal", "penalty"),
    *("partner", "pick", "clothes", "topics", "reviewed", "seconds", "translations"),
    "outdated",
)


class Row(NamedTuple):
    pk: int
    position: int
    set_name: str
    card: Card


def draft_rows(deck: Deck) -> list[Row]:
    """Without model instances, which would take most of the time on a large deck."""
    columns = ("pk", "position", "set__name", "card_id", "set__heat", *CARD_FIELDS)
    rows = []
    for pk, position, name, *values in DraftCard.objects.filter(deck=deck).values_list(*columns):
        fields = dict(zip(("id", "heat", *CARD_FIELDS), values, strict=True))
        fields["topics"], fields["outdated"] = tuple(fields["topics"]), tuple(fields["outdated"])
        rows.append(Row(pk, position, name, Card(**fields)))
    return rows


def read_draft(*, user: Viewer, deck: Deck) -> list[CardSet]:
    access.require_editor(user, deck)
    return as_runs((row.set_name, row.card) for row in draft_rows(deck))


def find_version(*, user: Viewer, deck: Deck, number: int | None = None) -> Version:
    """By default the one that this user plays. Only editors may ask for any other."""
    access.require_visible(user, deck)
    version = library.playable_version(deck, user)
    if number is not None and access.can_edit(user, deck):
        version = deck.versions.filter(number=number).first()
    if version is None or number not in (None, version.number):
        raise NotFound("unknown_version", "That deck has no such version.")
    return version


def read_version(*, user: Viewer, deck: Deck, number: int | None = None) -> list[CardSet]:
    """Without the cards that are taken down."""
    runs = find_version(user=user, deck=deck, number=number).runs()
    return [run for run in library.without(library.taken_down(), runs) if run.cards]


def read_deck(*, user: Viewer, deck: Deck) -> list[CardSet]:
    """The draft for editors, and the public version for everyone else."""
    read = read_draft if access.can_edit(user, deck) else read_version
    return read(user=user, deck=deck)


def cards_of(*, user: Viewer, deck: Deck, version: int | None = None) -> list[CardSet]:
    """A numbered version. Without one, the draft for editors and the public version for others."""
    if version is None:
        return read_deck(user=user, deck=deck)
    return read_version(user=user, deck=deck, number=version)


def titled(*, user: Viewer, deck: Deck, version: int | None = None) -> Deck | Version:
    """What holds the title and its translations for the cards of `cards_of`."""
    if version is None and access.can_edit(user, deck):
        return deck
    return find_version(user=user, deck=deck, number=version)


def read_whole(*, user: Viewer, deck: Deck, number: int | None) -> list[CardSet]:
    """For editors to compare: a version with its taken-down cards, or with None the draft."""
    access.require_editor(user, deck)
    if number is None:
        return read_draft(user=user, deck=deck)
    return find_version(user=user, deck=deck, number=number).runs()
