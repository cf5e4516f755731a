import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from decks import library
from decks.files.formats import COLUMNS
from decks.models import Deck
from tests.servers import Server

CSV = "text;points;level;who\nCafé;+11/-6;mild;Jo\nDance;20;spicy;Al\nBow;3;mild;Jo\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "ideas.csv"
    path.write_text(CSV, "utf-8")
    return path


def deck(*arguments):
    call_command("deck", *map(str, arguments))


def test_check_prints_cards_and_warnings_apart_and_needs_no_database(file, tmp_path):
    server = Server(tmp_path)
    command = [*server.command, "deck", "check", file]
    done = subprocess.run(command, env=server.environment, capture_output=True, check=True)
    first, *others = json.loads(done.stdout)["cards"]
    assert list(first) == list(COLUMNS)
    assert (first["set"], first["text"], first["refusal"]) == ("cold-1", "Café", 6)
    assert [(card["heat"], card["topics"]) for card in others] == [("hot", []), ("cold", [])]
    assert b'Warning: The column "who" (D) was ignored.' in done.stderr
    assert not list(tmp_path.rglob("*.sqlite3"))


def test_check_takes_corrections(file, capsys):
    deck("check", file, "--column", "who=penalty_text", "--heat", "spicy=cold")
    second = json.loads(capsys.readouterr().out)["cards"][1]
    assert (second["penalty_text"], second["heat"]) == ("Al", "cold")


def test_faults_are_all_named_and_nothing_is_saved(file, owner, capsys):
    file.write_text("text,points\nSing,3\nDance,x\nBow,y")
    with pytest.raises(CommandError) as caught:
        deck("import", file, "--slug", "party", "--owner", owner.username)
    printed = capsys.readouterr()
    assert (caught.value.returncode, printed.out, Deck.objects.count()) == (1, "", 0)
    assert 'row 3, column "points"' in printed.err
    assert 'row 4, column "points"' in printed.err


@pytest.mark.parametrize("ending", ["csv", "XLSX", "json"])
def test_import_twice_then_export_gives_the_file_in_its_order(file, owner, capsys, ending):
    exported = file.with_name(f"out.{ending}")
    for _ in range(2):
        deck("import", file, "--slug", "party", "--owner", owner.username)
    assert capsys.readouterr().out == "party: 3 added.\nparty: 3 unchanged.\n"
    deck("export", "party", exported)
    capsys.readouterr()
    deck("check", exported)
    again = capsys.readouterr().out
    deck("check", file)
    assert again == capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "for_owner", "for_all"), [([], 0, 0), (["--publish"], 1, 0), (["--public"], 1, 1)]
)
def test_a_deck_is_published_and_made_public_only_on_request(
    file, owner, flags, for_owner, for_all
):
    deck("import", file, "--slug", "party", "--owner", owner.username, *flags)
    assert len(library.playable_decks(owner)) == for_owner
    assert len(library.playable_decks(None)) == for_all


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check {file}.gone", "No such file"),
        ("check {file} --column who", "must be a name, then ="),
        ("import {file} --slug party --owner nobody", "No organiser is called"),
        ("import {file} --slug party --owner sam", "sam may not edit it"),
        ("import {file} --slug a/b --owner sam", "slug"),
        ("export gone {file}", "no such deck"),
        ("export party {file}.doc", "End the file's name in"),
        ("export party {file} --deck-version 3", "no such version"),
    ],
)
def test_mistakes_get_a_plain_message(file, owner, stranger, arguments, message):
    deck("import", file, "--slug", "party", "--owner", owner.username)
    with pytest.raises(CommandError, match=message):
        deck(*arguments.format(file=file).split())
