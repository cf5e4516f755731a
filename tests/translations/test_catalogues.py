"""When one of these fails, run scripts/translations and translate what it lists."""

import re
from gettext import GNUTranslations

import polib
import pytest
from django.conf import settings

from tests.translations import catalogues
from tests.translations.catalogues import DOMAINS, LANGUAGES, catalogue_path

each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    templates = catalogues.extract(tmp_path_factory.mktemp("sources"))
    return {domain: polib.pofile(path) for domain, path in templates.items()}


def read(language, domain):
    return polib.pofile(catalogue_path(language, domain))


def keys(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def forms(entry):
    """Each English form with its translation."""
    if not entry.msgid_plural:
        return [(entry.msgid, entry.msgstr)]
    return zip((entry.msgid, entry.msgid_plural), entry.msgstr_plural.values(), strict=True)


def placeholders(text):
    return sorted(re.findall(r"%\(\w+\)\w|%.?|<[^>]*>", text))


def compiled(path):
    with path.open("rb") as file:
        return GNUTranslations(file)._catalog


def test_every_language_but_english_has_catalogues():
    assert sorted(["en", *LANGUAGES]) == sorted(dict(settings.LANGUAGES))


def test_phrases_refusals_templates_and_scripts_are_found_but_not_the_admin(marked):
    server, browser = ({entry.msgid for entry in marked[domain]} for domain in DOMAINS)
    assert {"It is not your turn.", "There is no such game.", "cold cards", "Lobby"} <= server
    assert "Start the game" in browser
    assert "The draft has no such card." not in server


@each_catalogue
def test_every_marked_string_is_translated_and_no_other(marked, language, domain):
    assert keys(read(language, domain).translated_entries()) == keys(marked[domain])


@each_catalogue
def test_a_translation_has_the_same_placeholders_and_plural_forms(language, domain):
    catalogue = read(language, domain)
    rule = "n > 1" if language == "fr" else "n != 1"
    assert catalogue.metadata["Plural-Forms"] == f"nplurals=2; plural=({rule});"
    for entry in catalogue.translated_entries():
        for english, translated in forms(entry):
            assert placeholders(translated) == placeholders(english), english


@pytest.mark.parametrize("domain", DOMAINS)
def test_french_punctuation_cannot_wrap_onto_a_line_of_its_own(domain):
    texts = [text for entry in read("fr", domain) for _, text in forms(entry)]
    assert [text for text in texts if re.search(" [:;!?»]|« ", text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_server_and_the_browser_use_the_same_words(language):
    server, browser = ({e.msgid: e.msgstr for e in read(language, domain)} for domain in DOMAINS)
    assert [key for key in server.keys() & browser.keys() if server[key] != browser[key]] == []


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(tmp_path, language, domain):
    source = catalogue_path(language, domain)
    catalogues.compile_catalogue(source, tmp_path / "fresh.mo")
    assert compiled(source.with_suffix(".mo")) == compiled(tmp_path / "fresh.mo")


@each_catalogue
def test_a_catalogue_has_no_dates_places_or_people(language, domain):
    catalogue = read(language, domain)
    assert "Model-made" in catalogue.header
    assert [name for name in catalogue.metadata if re.search("Date|Translator|Team", name)] == []
    assert not any(entry.occurrences for entry in catalogue)
