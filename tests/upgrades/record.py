"""Record what later versions must still open and offer: `python -m tests.upgrades.record`.

It writes a new folder under fixtures/, and docs/openapi.json. It never writes a folder again.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import django
from django.contrib.staticfiles.finders import get_finders
from django.test import Client

from tests.servers import ROOT, Server
from tests.upgrades.evening import Evening, ask
from tests.upgrades.names import offered_names
from tests.upgrades.promises import promises

FIXTURES = Path(__file__).parent / "fixtures"
SCHEMA = ROOT / "docs/openapi.json"
DECK_FILES = ("deck.csv", "deck.json", "deck.xlsx")
# Guests' cards are tied to their authors by the site's secret, which no backup holds.
SETTINGS = {
    "HOTSEAT_SECRET_KEY": "a secret that is only for the upgrade tests and guards nothing",
    "HOTSEAT_ROOM_RETENTION_HOURS": "1000000",
}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path, content):
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def ticket_of(seat):
    view = seat.snapshot()["view"]
    return {"code": seat.code, "seat": seat.seat, "token": seat.token, "view": view}


def record_data(server, folder):
    server.manage("adduser", "ada", "--role", "admin")
    for name in DECK_FILES:
        server.manage("deck", "export", "starter", folder / name)
    evening = Evening(server, server.manage("token", "ada").split()[-1])
    evening.back_up(folder / "backup.zip")
    expected = {
        "account_token": evening.token,
        "event": evening.event,
        "rooms": [list(map(ticket_of, seats)) for seats in evening.rooms],
        "answers": [[question, ask(server.url, *question)] for question in evening.questions()],
        "cards": json.loads(server.manage("deck", "check", folder / "deck.json"))["cards"],
    }
    write_json(folder / "expected.json", expected)


def own_static_files():
    return sorted(
        Path(name).as_posix()
        for finder in get_finders()
        for name, storage in finder.list([".*"])
        if "site-packages" not in Path(storage.location).parts
    )


def record_version(folder, schema):
    with tempfile.TemporaryDirectory() as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        with Server(scratch, **SETTINGS) as server:
            record_data(server, draft)
        offered = {
            "python": offered_names(),
            "static": own_static_files(),
            "schemas": sorted(schema["components"]["schemas"]),
        }
        write_json(draft / "offered.json", offered)
        shutil.copytree(draft, folder)


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", default=version, help="by default, the version")
    parser.add_argument("--schema", action="store_true", help="rewrite only docs/openapi.json")
    arguments = parser.parse_args()
    folder = FIXTURES / arguments.name
    if not arguments.schema and folder.exists():
        sys.exit(f"{folder} exists. Raise the version, or give another name.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    schema = Client().get("/api/v1/openapi.json").json()
    if lost := sorted(promises(read_json(SCHEMA)) - promises(schema)):
        sys.exit("\n".join(["Nothing was written, because the API has lost:", *lost]))
    if not arguments.schema:
        record_version(folder, schema)
    write_json(SCHEMA, schema)


if __name__ == "__main__":
    main()
