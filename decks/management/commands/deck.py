from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand, CommandError

from decks import access
from decks.access import SYSTEM
from decks.files import services
from decks.files.corrections import parse_options
from decks.files.formats import jsonfile
from decks.files.limits import MAX_BYTES
from decks.files.reading import read_deck
from decks.files.report import Options, Reading
from decks.files.writing import FORMATS, record_of
from decks.models import Deck
from decks.printing.services import print_deck
from decks.printing.sheets import PAPERS
from decks.roles import User
from decks.services import decks, versions
from decks.validation import is_storable
from games.refusals import Refusal


class Command(BaseCommand):
    help = "Check, import or export a deck file. The format follows the file's ending."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        _add_reading(actions.add_parser("check", help="print a file's cards, and store nothing"))
        _add_import(actions.add_parser("import", help="read a file into a new or existing deck"))
        _add_export(actions.add_parser("export", help="write a deck to a file"))

    def handle(self, *args: Any, **options: Any) -> None:
        action = {"check": self._check, "import": self._import, "export": self._export}
        try:
            action[options["action"]](options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}") from None

    def _check(self, options: dict[str, Any]) -> None:
        reading = read_deck(_content(options["file"]), options["file"].name, _corrections(options))
        self._report(reading)
        # Escaped, the JSON survives a console or a pipe of any encoding.
        records = map(record_of, reading.entries)
        self.stdout.write(jsonfile.dumps(records, ascii_only=True, titles=reading.titles))

    def _import(self, options: dict[str, Any]) -> None:
        owner, path = _organiser(options["owner"]), options["file"]
        slug = options["slug"]
        deck = Deck.objects.filter(slug=slug).first() if is_storable(slug) else None
        if deck and not access.can_edit(owner, deck):
            raise CommandError(f"The deck {slug} exists, and {owner.username} may not edit it.")
        reading = services.read_file(
            user=owner,
            data=_content(path),
            filename=path.name,
            options=_corrections(options),
            deck=deck,
            replace=options["replace"],
        )
        self._report(reading)
        deck = self._save(owner, deck, reading, options)
        if options["publish"] or options["public"]:
            version = versions.publish(user=owner, deck=deck, draft_revision=deck.draft_revision)
            self.stdout.write(f"Published as version {version.number}.")
            if options["public"]:
                decks.put_in_library(user=SYSTEM, deck=deck, version=version)
                self.stdout.write("It is in the public library.")

    def _save(
        self, owner: User, deck: Deck | None, reading: Reading, options: dict[str, Any]
    ) -> Deck:
        slug = options["slug"]
        if deck is None:
            title = options["title"] or slug.replace("-", " ").capitalize()
            deck = services.import_new_deck(
                user=owner, reading=reading, title=title, slug=slug, language=options["language"]
            )
            counts = {"added": len(reading.entries)}
        else:
            # By default, the draft as it was before the file was read.
            seen = options["draft_revision"]
            counts = services.import_cards(
                user=owner,
                deck=deck,
                reading=reading,
                replace=options["replace"],
                seen=deck.draft_revision if seen is None else seen,
            )
        self.stdout.write(f"{deck.slug}: {services.in_words(counts)}.")
        return deck

    def _export(self, options: dict[str, Any]) -> None:
        path, version = options["file"], options["deck_version"]
        ending = path.suffix.lower().removeprefix(".")
        if ending not in (*FORMATS, "pdf"):
            raise CommandError(f"End the file's name in one of: {', '.join(FORMATS)}, pdf.")
        deck = access.visible_deck(SYSTEM, options["slug"])
        if ending == "pdf":
            data, warning = print_deck(
                user=SYSTEM,
                deck=deck,
                version=version,
                paper=options["paper"],
                language=options["language"],
            )
            self._warn([warning] if warning else [])
        else:
            data = services.export_deck(user=SYSTEM, deck=deck, ending=ending, version=version)
        path.write_bytes(data)
        self.stdout.write(f"Wrote {path}.")

    def _report(self, reading: Reading) -> None:
        self._warn(reading.warnings)
        for line in reading.fault_lines:
            self.stderr.write(f"Error: {line}")
        if reading.faults:
            raise CommandError("The file was not accepted, and nothing was saved.")

    def _warn(self, warnings: list[str]) -> None:
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path)
    add("--encoding", default="", help="such as cp1250; by default Unicode or cp1252, as detected")
    add("--header-row", type=int, metavar="N", help="the header's row number, or 0 for none")
    add("--column", action="append", default=[], metavar="NAME=FIELD", help="by header or letter")
    add("--heat", action="append", default=[], metavar="WORD=cold|hot", help="map a heat word")
    add("--set-heat", action="append", default=[], metavar="SET=cold|hot", help="of a whole set")
    add("--placeholder", action="append", default=[], metavar="SPELLING=drawer|partner|place|keep")
    add("--language", default="en", help="the cards' own language, in a new deck")


def _add_import(parser: ArgumentParser) -> None:
    _add_reading(parser)
    add = parser.add_argument
    add("--slug", required=True, help="the deck's short name; it is created if need be")
    add("--owner", required=True, help="an organiser's username")
    add("--title", default="", help="of a new deck")
    add("--draft-revision", type=int, metavar="N", help="refuse if the draft has changed since")
    add("--replace", action="store_true", help="remove the cards that the file does not hold")
    add("--publish", action="store_true")
    add("--public", action="store_true", help="publish, and put it in the public library")


def _add_export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("slug")
    add("file", type=Path)
    add("--deck-version", type=int, metavar="N", help="a published version, not the draft")
    add("--paper", choices=PAPERS, default="a4", help="of a PDF")
    add("--language", default="", help="of a PDF; by default the deck's own")


def _corrections(options: dict[str, Any]) -> Options:
    return parse_options(
        encoding=options["encoding"],
        header_row=options["header_row"],
        columns=options["column"],
        heats=options["heat"],
        set_heats=options["set_heat"],
        placeholders=options["placeholder"],
        language=options["language"],
    )


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _organiser(name: str) -> User:
    accounts = get_user_model().objects.filter(is_active=True)
    account = accounts.filter(username=name).first() if is_storable(name) else None
    if account is None or not account.can_organise:
        raise CommandError(f"No organiser is called {name!r}. Create one with hotseat adduser.")
    return account
