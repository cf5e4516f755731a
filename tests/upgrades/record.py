"""Record what later versions must still open: `python -m tests.upgrades.record`.

It writes this version's folder under fixtures/, and docs/openapi.json. Folders of versions that
have been released are never written again.
"""

import json
import shutil
import tempfile
import tomllib
from pathlib import Path
from random import Random
from zipfile import ZipFile

from tests.rooms.client import answer, pick, start_game
from tests.servers import ROOT, Server

FIXTURES = Path(__file__).parent / "fixtures"
SCHEMA = ROOT / "docs/openapi.json"
DECK_FILES = ("deck.csv", "deck.json", "deck.xlsx")
TABLES = (("spicy", 3), ("spicify", 4), ("spicify", 2))
MOVES = 7


def write_json(path, content):
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def half_played(url, game, players):
    seats, rng = start_game(url, game, players), Random(0)
    if game == "spicify":
        answer(seats[1].call("PUT", "/limits", max_heat="cold"))
    for _ in range(MOVES):
        seat = seats[seats[0].snapshot()["awaited"][0]]
        offers = [offer for offer in seat.snapshot()["actions"] if offer["type"] != "veto"]
        answer(seat.act(pick(rng.choice(offers), rng)))
    return [
        {"code": seat.code, "seat": seat.seat, "token": seat.token, "view": seat.snapshot()["view"]}
        for seat in seats
    ]


def record(server, folder):
    server.manage("adduser", "ada", "--role", "admin")
    for name in DECK_FILES:
        server.manage("deck", "export", "starter", folder / name)
    expected = {
        "account_token": server.manage("token", "ada").split()[-1],
        "rooms": [half_played(server.url, *table) for table in TABLES],
        "cards": json.loads(server.manage("deck", "check", folder / "deck.json"))["cards"],
    }
    write_json(folder / "expected.json", expected)
    server.manage("backup", server.folder / "backup.zip")
    with ZipFile(server.folder / "backup.zip") as backup:
        filled = [entry for entry in backup.infolist() if entry.file_size]
        backup.extractall(folder / "database", filled)
    write_json(SCHEMA, server.get("/api/v1/openapi.json").json())


def main():
    folder = FIXTURES / tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as server:
        record(server, folder)


if __name__ == "__main__":
    main()
