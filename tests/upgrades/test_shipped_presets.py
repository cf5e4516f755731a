"""A released site gets today's shipped presets, but for those that somebody has edited."""

import shutil

import pytest

from decks import starter
from decks.models import AuditEntry, Preset
from decks.services import presets
from decks.shipped_presets import shipped_rules
from hotseat.accounts.models import User
from tests.rooms.client import answer
from tests.servers import Server
from tests.upgrades.record import FIXTURES


def test_a_released_site_gets_todays_presets(tmp_path):
    server = Server(tmp_path)
    released = FIXTURES / "0.1.0" / "database"
    server.manage("restore", shutil.make_archive(tmp_path / "backup", "zip", released))
    with server:
        for slug, rules in shipped_rules("spicify").items():
            assert answer(server.get(f"/api/v1/presets/spicify/{slug}"))["rules"] == rules


@pytest.mark.django_db
@pytest.mark.parametrize("edit", [{"rules": {"max_turns": 5}}, {"table_rules": "Shoes off"}])
def test_an_edited_or_deleted_preset_stays_so_and_an_update_happens_once(edit):
    starter.load()
    ours = Preset.objects.filter(game="spicify")
    ours.update(rules={"max_turns": 9})
    admin = User.objects.create_superuser("root")
    presets.update_preset(user=admin, preset=ours.get(slug="gentle"), revision=1, **edit)
    ours.get(slug="classic").delete()
    starter.load()
    assert dict(ours.values_list("slug", "rules")) == {
        "gentle": edit.get("rules", {"max_turns": 9}),
        "everything-on": shipped_rules("spicify")["everything-on"],
    }
    assert ours.get(slug="everything-on").is_public
    entries = AuditEntry.objects.count()
    starter.load()
    assert AuditEntry.objects.count() == entries
