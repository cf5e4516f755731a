"""Import and export, as the admin, the API and the command line all do them."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace as with_options
from itertools import zip_longest

from msgspec.structs import replace as with_fields

from decks import access
from decks.access import Actor, Viewer
from decks.cards import as_runs, check_card, placed, with_points
from decks.files import limits
from decks.files.headers import translated
from decks.files.heat import HEATS
from decks.files.reading import XLS_SIGNATURE, ZIP_SIGNATURE, read_deck
from decks.files.report import Entry, Options, Reading
from decks.files.values import normal_text
from decks.files.writing import write_deck
from decks.models import Deck, Topic
from decks.roles import User
from decks.services import bulk, decks, planning
from decks.services.reading import cards_of, read_draft, titled
from decks.subprocesses import run_in_subprocess
from decks.titles import merged_titles
from decks.translating import after_edit
from games.content import Card, CardSet, Translation
from games.refusals import Malformed, TooLarge

# Below these, the work takes less time than starting a process for it.
SMALL_FILE = 50_000
SMALL_DECK = 200
# The card's fields that stay as they are, unless the file has one of these columns.
FIELDS_BY_COLUMNS = {
    ("penalty_text",): ("penalty_text",),
    ("partner",): ("partner",),
    ("pick",): ("pick",),
    ("clothes",): ("clothes",),
    ("topics",): ("topics",),
    ("topics", "reviewed"): ("reviewed",),
    ("seconds", "minutes"): ("seconds",),
    ("outdated",): ("outdated",),
}


def read_file(
    *,
    user: Viewer,
    data: bytes,
    filename: str,
    options: Options,
    deck: Deck | None = None,
    replace: bool = False,
) -> Reading:
    """With `deck`, for an import into it: its sets' heats and its language count."""
    access.require_organiser(user)
    if deck:
        known = {name: HEATS[heat] for name, heat in deck.set_heats().items()}
        options = with_options(
            options, known_sets=known, language=deck.language, merging=not replace
        )
    options = with_options(options, topics=frozenset(Topic.objects.values_list("slug", flat=True)))
    # A workbook's size says little about the work of reading it.
    is_heavy = len(data) > SMALL_FILE or data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))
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
    entries = planned_entries(user=user, deck=deck, reading=reading, replace=replace)
    if dry_run:
        return bulk.preview_cards(user=user, deck=deck, sets=as_runs(entries), replace=replace)
    sets = as_runs(entries)
    counts = bulk.write_cards(user=user, deck=deck, sets=sets, replace=replace, seen=seen)
    if (titles := merged_titles(deck.translations, reading.titles)) != deck.translations:
        decks.update_deck(user=user, deck=deck, revision=deck.revision, translations=titles)
    return counts


def planned_entries(*, user: Actor, deck: Deck, reading: Reading, replace: bool) -> list[Entry]:
    """The file's cards as they will be saved."""
    entries = reading.entries if replace else _merged(reading, read_draft(user=user, deck=deck))
    for _, card in entries:
        if card.penalty > card.refusal:
            check_card(card, where=f"“{card.text[:40]}”, ")
    return entries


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
    deck = decks.create_deck(
        user=user,
        title=title,
        slug=slug,
        language=language,
        owner=owner,
        translations=reading.titles,
    )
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
    worded = {pair for field in fields if (pair := translated(field))}
    entries = []
    for (name, card), losses in zip_longest(reading.entries, reading.joint_losses):
        if twins := known.get((name, card.text)):
            old = twins.popleft()
            given = fields.union(("refusal", "penalty")[: losses or 0])
            card = _keeping(["text", *kept], old, _with_old_points(given, old, card))
            card = after_edit(old, with_fields(card, translations=_translations(worded, old, card)))
        entries.append(Entry(name, card))
    return entries


def _with_old_points(given: set[str], old: Card, new: Card) -> Card:
    names = ("reward", "refusal", "penalty")
    points = with_points(old, *(getattr(new, name) if name in given else None for name in names))
    return with_fields(new, **{name: getattr(points, name) for name in names})


def _translations(columns: set[tuple[str, str]], old: Card, new: Card) -> dict[str, Translation]:
    merged = old.translations | new.translations
    for code in old.translations.keys() & new.translations.keys():
        if ("penalty_text", code) not in columns:
            merged[code] = {**merged[code], "penalty_text": old.translations[code]["penalty_text"]}
    return merged


def _keeping(fields: list[str], old: Card, new: Card) -> Card:
    card = with_fields(new, **{name: getattr(old, name) for name in fields})
    # Nobody has vouched for the topics of a forfeit that has just arrived.
    if "reviewed" in fields and card.penalty_text != old.penalty_text:
        return with_fields(card, reviewed=False)
    return card


def export_deck(*, user: Viewer, deck: Deck, ending: str, version: int | None = None) -> bytes:
    entries = [Entry(*pair) for pair in placed(cards_of(user=user, deck=deck, version=version))]
    titles = titled(user=user, deck=deck, version=version).translations
    if len(entries) > SMALL_DECK:
        return run_in_subprocess(write_deck, entries, ending, titles)
    return write_deck(entries, ending, titles)


def in_words(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {fate}" for fate, count in counts.items() if count)
