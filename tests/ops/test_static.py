import re

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.core.asgi import get_asgi_application
from django.templatetags.static import static

from hotseat.http.static import catalogue, with_static_files

MODULE = "export const answer = 42;\n" * 20


@async_to_sync
async def get(path, **options):
    transport = httpx.ASGITransport(with_static_files(get_asgi_application()))
    async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
        return await client.get(path, **options)


@pytest.fixture
def module(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "module.js").write_text(MODULE)
    catalogue.cache_clear()
    yield tmp_path / "module.js"
    catalogue.cache_clear()


def test_a_file_is_compressed_and_cached_for_ever(module):
    answer = get(static("module.js"), headers={"Accept-Encoding": "gzip, br"})
    assert (answer.headers["Content-Encoding"], answer.text) == ("gzip", MODULE)
    assert answer.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in answer.headers["Cache-Control"]
    assert get(static("module.js"), headers={"Accept-Encoding": ""}).num_bytes_downloaded == len(
        MODULE
    )


def test_changing_one_file_changes_every_url_and_old_ones_are_not_cached(module):
    before = static("admin/css/base.css")
    module.write_text("changed")
    catalogue.cache_clear()
    assert static("admin/css/base.css") != before
    assert get(before).headers["Cache-Control"] == "no-cache"


def test_an_unversioned_url_is_revalidated(module):
    first = get("/static/module.js")
    assert first.headers["Cache-Control"] == "no-cache"
    again = get("/static/module.js", headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize("name", ["missing.js", "%2e%2e/settings.py", "%00", "admin/"])
def test_only_static_files_are_served(server, name):
    assert server.get(f"/static/{name}").status_code == 404


def test_the_admin_finds_its_files(server):
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', server.get("/admin/login/").text)
    assert {server.get(path).status_code for path in files} == {200}
