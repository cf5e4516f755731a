"""Import and export, as the admin, the API and the command line all do them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace as with_options

from msgspec.structs import replace as with_fields

from decks import access
from decks.access import Actor, Viewer
from decks.cards import as_runs, placed
from decks.files import limits
from decks.files.reading import ZIP_SIGNATURE, read_deck
from decks.files.report import Entry, Options, Reading
from decks.files.values import normal_text
from decks.files.writing import write_deck
from decks.models import Deck, Topic
from decks.roles import User
from decks.services import bulk, decks, planning
from decks.services.reading import cards_of, read_draft
from decks.subprocesses import run_in_subprocess
from games.content import Card, CardSet
from games.refusals import Malformed, TooLarge

# Below these, the work takes less time than starting a process for it.
SMALL_FILE = 50_000
SMALL_DECK = 200
# The card's fields that stay as they are, unless the file has one of these columns.
FIELDS_BY_COLUMNS = {
    ("penalty_text",): ("penalty_text",),
    ("reward",): ("reward",),
    ("reward", "refusal", "penalty"): ("refusal", "penalty"),
    ("partner",): ("partner",),
    ("pick",): ("pick",),
    ("clothes",): ("clothes",),
    ("topics",): ("topics",),
    ("topics", "reviewed"): ("reviewed",),
    ("seconds", "minutes"): ("seconds",),
}


def read_file(*, user: Viewer, data: bytes, filename: str, options: Options) -> Reading:
    access.require_organiser(user)
    options = with_options(options, topics=frozenset(Topic.objects.values_list("slug", flat=True)))
    # A workbook's size says little about the work of reading it.
    is_heavy = len(data) > SMALL_FILE or data.startswith(ZIP_SIGNATURE)
    if is_heavy and len(data) <= limits.MAX_BYTES:
        return run_in_subprocess(read_deck, data, filename, options)
    return read_deck(data, filename, options)


def require_sound(reading: Reading) -> None:
    faults = "\n".join(reading.fault_lines)
    if reading.over_limit:
        raise TooLarge("too_large", "%(faults)s", faults=faults)
    if faults:
        raise Malformed("bad_deck_file", "%(faults)s", faults=faults)


def import_cards(
    *,
    user: Actor,
    deck: Deck,
    reading: Reading,
    replace: bool = False,
    dry_run: bool = False,
    seen: bulk.Seen = None,
) -> dict[str, int]:
    """Merge a file into the draft, or replace the draft. Answers how many cards each fate met."""
    access.require_editor(user, deck)
    require_sound(reading)
    if seen is None and not replace:
        # A merge copies from the draft, and must not write that over a later edit.
        deck.refresh_from_db()
        seen = deck.draft_revision
    entries = reading.entries if replace else _merged(reading, read_draft(user=user, deck=deck))
    if dry_run:
        return bulk.preview_cards(user=user, deck=deck, sets=as_runs(entries), replace=replace)
    return bulk.write_cards(user=user, deck=deck, sets=as_runs(entries), replace=replace, seen=seen)


def import_new_deck(
    *,
    user: Actor,
    reading: Reading,
    title: str,
    slug: str = "",
    language: str = "en",
    owner: User | None = None,
) -> Deck:
    require_sound(reading)
    sets = as_runs(reading.entries)
    planning.check_sets(sets)
    deck = decks.create_deck(user=user, title=title, slug=slug, language=language, owner=owner)
    try:
        bulk.write_cards(user=user, deck=deck, sets=sets)
    except BaseException:
        # One transaction round both steps would keep live games waiting while cards are prepared.
        deck.delete()
        raise
    return deck


def _merged(reading: Reading, draft: Iterable[CardSet]) -> list[Entry]:
    """A file of texts alone must not reset the points and topics that were set since."""
    fields = reading.fields
    kept = [
        name
        for columns, names in FIELDS_BY_COLUMNS.items()
        if fields.isdisjoint(columns)
        for name in names
    ]
    known: dict[tuple[str, str], deque[Card]] = defaultdict(deque)
    for name, card in placed(draft):
        known[name, normal_text(card.text).strip()].append(card)
    return [
        Entry(name, _keeping(["text", *kept], twins.popleft(), card))
        if (twins := known.get((name, card.text)))
        else Entry(name, card)
        for name, card in reading.entries
    ]


def _keeping(fields: list[str], old: Card, new: Card) -> Card:
    card = with_fields(new, **{name: getattr(old, name) for name in fields})
    # Nobody has vouched for the topics of a forfeit that has just arrived.
    if "reviewed" in fields and card.penalty_text != old.penalty_text:
        return with_fields(card, reviewed=False)
    return card


def export_deck(*, user: Viewer, deck: Deck, ending: str, version: int | None = None) -> bytes:
    entries = [Entry(*pair) for pair in placed(cards_of(user=user, deck=deck, version=version))]
    if len(entries) > SMALL_DECK:
        return run_in_subprocess(write_deck, entries, ending)
    return write_deck(entries, ending)


def in_words(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {fate}" for fate, count in counts.items() if count)
