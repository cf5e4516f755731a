"""Finds the marked strings, and keeps the catalogues in step with them."""

import fnmatch
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.test import override_settings

from games.refusals import Refusal

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "platform/hotseat/locale"
LANGUAGES = sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir())
DOMAINS = ("django", "djangojs")
SOURCES = ("decks", "games", "platform", "templates")
SUFFIXES = (".py", ".html", ".js")

# The admin is English, so files whose messages need an account to be seen are left out.
# A file that has one message for a guest is translated whole.
ORGANISERS_ONLY = (
    "*/admin/*.py",
    "decks/subprocesses.py",
    "decks/api/*",
    "decks/files/*",
    "decks/moderation/api.py",
    "decks/moderation/queue.py",
    "decks/moderation/services/library_requests.py",
    "decks/moderation/services/reviewing.py",
    "decks/moderation/services/safeguards.py",
    "decks/printing/services.py",
    "decks/services/*",
    "platform/hotseat/events/services/*",
)


class MakeMessages(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Phrase",
        *(f"--keyword={kind.__name__}:2" for kind in (Refusal, *Refusal.__subclasses__())),
    ]


def guests_sources():
    paths = [path for top in SOURCES for path in (ROOT / top).rglob("*") if path.suffix in SUFFIXES]
    names = {path.relative_to(ROOT).as_posix() for path in paths}
    return names.difference(*(fnmatch.filter(names, pattern) for pattern in ORGANISERS_ONLY))


def extract(folder):
    """Each domain's template. It works on a copy, as makemessages writes beside the sources."""
    for name in guests_sources():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    with chdir(folder), override_settings(LOCALE_PATHS=[folder / "locale"]):
        for domain in DOMAINS:
            call_command(MakeMessages(), domain=domain, all=True, keep_pot=True, verbosity=0)
    return {domain: folder / "locale" / f"{domain}.pot" for domain in DOMAINS}


def catalogue_path(language, domain):
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def compile_catalogue(source, target):
    subprocess.run(["msgfmt", "--check-format", "--no-hash", "-o", target, source], check=True)


def update(path, template):
    merge = ["msgmerge", "--quiet", "--previous", "--no-location", path, template]
    catalogue = polib.pofile(subprocess.check_output(merge, encoding="utf-8"), wrapwidth=0)
    catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
    catalogue.metadata.pop("POT-Creation-Date", None)
    catalogue.save(path)
    compile_catalogue(path, path.with_suffix(".mo"))
    return [entry.msgid for entry in catalogue if not entry.translated()]


def main():
    settings.configure()
    django.setup()
    with tempfile.TemporaryDirectory() as folder:
        templates = extract(Path(folder))
        left = [
            f"{language}/{domain}.po: {message}"
            for language in LANGUAGES
            for domain in DOMAINS
            for message in update(catalogue_path(language, domain), templates[domain])
        ]
    sys.exit("\n".join(["Translate these, then run this again:", *left]) if left else 0)


if __name__ == "__main__":
    main()
