import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.faults.party import Party
from tests.rooms.client import Seat, answer, play_to_the_end, start_game
from tests.servers import Server
from tests.services import Postgres

ADD_ODD_ROWS = """
from decks import audit
from hotseat.accounts.models import User
ada = User.objects.create_user("ada", role="admin", first_name="Zoë \\U0001f336\\n\\u2028")
audit.record(actor=ada, action="test", target=ada, after={"list": [1.5, None, "é"]})
User.objects.create_user("gone").delete()
"""
RESTORE_EACH = """
from django.core.management import CommandError, call_command
for archive in {archives}:
    try:
        call_command("restore", archive, "--replace")
    except CommandError as refusal:
        print(refusal)
"""


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rows_in(path):
    """Without regard to order, since databases sort text and JSON keys differently."""
    return {
        name: sorted(json.dumps(json.loads(line), sort_keys=True) for line in lines.splitlines())
        for name, lines in contents(path).items()
        if name != "manifest.json"
    }


@pytest.fixture(scope="module")
def postgres():
    with Postgres("fsync=off") as running:
        yield running


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup that was taken while games were being played."""
    with Server(tmp_path_factory.mktemp("saved")) as server:
        server.manage("shell", "-c", ADD_ODD_ROWS)
        server.seats = start_game(server.url)
        server.view = server.seats[0].do("pass")["view"]
        server.backup = server.folder / "backup.zip"
        with Party([server.url]) as party:
            party.play_on()
            server.manage("backup", server.backup)
            server.restore_while_serving = server.attempt("restore", server.backup, "--replace")
            party.play_on()
            assert party.audit() == {"lost": [], "doubled": []}
    return server


def test_a_backup_is_private_and_never_overwrites(saved):
    assert saved.backup.stat().st_mode & 0o077 == 0
    assert "already exists" in saved.attempt("backup", saved.backup).stderr


def test_a_backup_makes_the_folder_that_it_is_given_and_names_its_database(saved, tmp_path):
    printed = saved.manage("backup", f"{tmp_path}/nightly/")
    [file] = (tmp_path / "nightly").iterdir()
    assert printed.splitlines()[-1] == str(file)
    assert str(saved.folder / "data/hotseat.sqlite3") in printed


def test_a_restore_waits_for_the_server_to_stop_and_for_the_word_replace(saved):
    assert "stop it first" in saved.restore_while_serving.stderr
    assert "--replace" in saved.attempt("restore", saved.backup).stderr


def test_a_backup_moves_everything_to_postgres_and_back(saved, postgres, tmp_path):
    there = Server(tmp_path / "there", DATABASE_URL=postgres.new_database())
    there.manage("restore", saved.backup)
    there.manage("backup", tmp_path / "there.zip")
    back = Server(tmp_path / "back")
    back.manage("restore", tmp_path / "there.zip")
    back.manage("backup", tmp_path / "back.zip")
    assert (
        rows_in(saved.backup) == rows_in(tmp_path / "there.zip") == rows_in(tmp_path / "back.zip")
    )

    for server in (there, back):
        next_id = server.manage("shell", "-v0", "-c", "print(User.objects.create_user('bo').pk)")
        assert int(next_id) == 3, "the deleted account's id is not given out again"
    with there:
        assert "stop it first" in there.attempt("restore", saved.backup, "--replace").stderr
        seats = [Seat(there.url, vars(seat)) for seat in saved.seats]
        assert seats[0].snapshot()["view"] == saved.view
        assert play_to_the_end(seats)["result"]["winners"]
        assert answer(there.get("/api/v1/decks"))["count"] == 4


def damaged_copies(path, folder):
    files = contents(path)
    changes = {
        "a missing row": {
            "decks_draftcard.jsonl": files["decks_draftcard.jsonl"].split(b"\n", 1)[1]
        },
        "a bad value": {"rooms_room.jsonl": b'["x"]\n'},
        "a dangling reference": {
            "decks_deck.jsonl": files["decks_deck.jsonl"].replace(b"null", b"99")
        },
        "a newer version": {"manifest.json": files["manifest.json"].replace(b"0001_", b"9999_")},
    }
    for name, changed in changes.items():
        with ZipFile(folder / name, "w") as archive:
            for member, content in (files | changed).items():
                archive.writestr(member, content)
    (folder / "cut short").write_bytes(path.read_bytes()[:-500])
    return [folder / name for name in (*changes, "cut short", "absent")]


def test_a_bad_archive_changes_nothing_on_sqlite(saved, tmp_path):
    def stored():
        with closing(sqlite3.connect(saved.folder / "data/hotseat.sqlite3")) as database:
            return list(database.iterdump())

    before = stored()
    archives = list(map(str, damaged_copies(saved.backup, tmp_path)))
    refusals = saved.manage("shell", "-c", RESTORE_EACH.format(archives=archives))
    assert refusals.count("Nothing has changed") == len(archives)
    assert stored() == before


def test_a_bad_archive_changes_nothing_on_postgres(saved, postgres, tmp_path):
    server = Server(tmp_path / "server", DATABASE_URL=postgres.new_database())
    server.manage("adduser", "kept")
    archive = damaged_copies(saved.backup, tmp_path)[1]
    assert "Nothing has changed" in server.attempt("restore", archive, "--replace").stderr
    assert server.manage("token", "kept")
    assert "Restored" in server.manage("restore", saved.backup, "--replace")
