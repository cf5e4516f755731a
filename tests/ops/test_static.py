import gzip
import re

import pytest
from django.templatetags.static import static

from hotseat.ops.static import catalogue

MODULE = "export const answer = 42;\n" * 20


@pytest.fixture
def module(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "module.js").write_text(MODULE)
    catalogue.cache_clear()
    yield tmp_path / "module.js"
    catalogue.cache_clear()


def test_a_file_is_compressed_and_cached_for_ever(client, module):
    answer = client.get(static("module.js"), headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(answer.content).decode() == MODULE
    assert answer["Content-Type"].startswith("text/javascript")
    assert "immutable" in answer["Cache-Control"]
    assert client.get(static("module.js")).text == MODULE


def test_changing_one_file_changes_every_url_and_old_ones_are_not_cached(client, module):
    before = static("admin/css/base.css")
    module.write_text("changed")
    catalogue.cache_clear()
    assert static("admin/css/base.css") != before
    assert client.get(before)["Cache-Control"] == "no-cache"


def test_an_unversioned_url_is_revalidated(client, module):
    first = client.get("/static/module.js")
    assert first["Cache-Control"] == "no-cache"
    again = client.get("/static/module.js", headers={"If-None-Match": first["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("name", ["missing.js", "../settings.py", "%00", "admin/"])
def test_only_static_files_are_served(client, db, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_the_admin_finds_its_files(client, db):
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', client.get("/admin/login/").text)
    assert {client.get(path).status_code for path in files} == {200}
