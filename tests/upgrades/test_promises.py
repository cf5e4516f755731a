"""What earlier versions offered to programs is still there."""

import json
from importlib import import_module
from io import StringIO
from types import SimpleNamespace

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from tests.upgrades.names import why_broken
from tests.upgrades.promises import is_part_of, promises
from tests.upgrades.record import DECK_FILES, FIXTURES, SCHEMA, read_json


@pytest.fixture(params=sorted(FIXTURES.glob("*/offered.json")), ids=lambda path: path.parent.name)
def offered(request):
    return read_json(request.param)


@pytest.mark.parametrize("folder", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", DECK_FILES)
def test_an_exported_deck_reads_as_it_did(folder, name):
    call_command("deck", "check", str(folder / name), stdout=(printed := StringIO()))
    cards = read_json(folder / "expected.json")["cards"]
    assert is_part_of(cards, json.loads(printed.getvalue())["cards"])


def test_every_python_name_is_importable_and_takes_the_same_arguments(offered):
    broken = [
        f"{module}.{reason}"
        for module, entries in offered["python"].items()
        for entry in entries
        if (reason := why_broken(import_module(module), entry))
    ]
    assert broken == []


@pytest.mark.parametrize(
    ("deal", "is_kept"),
    [
        (lambda a, b=0, *, c: None, True),
        (lambda a, b=0, d=0, c=0, **more: None, True),
        (None, False),
        (lambda a, *, c: None, False),
        (lambda a, b, *, c: None, False),
        (lambda a, d=0, b=0, *, c: None, False),
        (lambda a, *, b=0, c: None, False),
        (lambda a, /, b=0, *, c: None, False),
        (lambda a, b=0, *, c, d: None, False),
        (lambda renamed, b=0, *, c: None, False),
    ],
)
def test_a_changed_signature_would_be_noticed(deal, is_kept):
    assert (why_broken(SimpleNamespace(deal=deal), "deal(a, b=..., *, c)") is None) == is_kept


@pytest.mark.parametrize("entry", ["Gone", "Card.gone", "Card.gone(self)"])
def test_a_missing_name_would_be_noticed(entry):
    assert why_broken(import_module("games.content"), entry)


def test_every_static_file_keeps_its_url(offered):
    assert [name for name in offered["static"] if not finders.find(name)] == []


def test_every_schema_keeps_its_name(offered, client):
    served = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert [name for name in offered["schemas"] if name not in served] == []


def test_nothing_in_the_api_is_removed_or_renamed(client):
    served = client.get("/api/v1/openapi.json").json()
    assert sorted(promises(read_json(SCHEMA)) - promises(served)) == []


def test_a_renamed_field_would_be_noticed():
    committed = read_json(SCHEMA)
    renamed = json.loads(json.dumps(committed).replace('"token"', '"key"'))
    assert "POST /api/v1/rooms > 201 > token" in promises(committed) - promises(renamed)
