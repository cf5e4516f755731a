"""The site's name and its own pages."""

import pytest
from django.core.cache import cache

FORM = "/admin/web/sitedetails/"


@pytest.fixture(autouse=True)
def forget_details():
    cache.clear()
    yield
    cache.clear()


def test_an_admin_starts_from_what_is_stored_and_players_read_what_was_written(
    client, admin, settings
):
    settings.ROOM_RETENTION_HOURS = 6
    assert "/about/" not in client.get("/").text
    assert client.get("/about/privacy").status_code == 404
    client.force_login(admin)
    assert "erased 6 hours after" in client.get(FORM).text
    written = {
        "name": "<Club> night",
        "contact": "Write to us@example.org <b>now</b>",
        "privacy": "None.",
    }
    assert client.post(FORM, written).status_code == 302
    client.logout()
    home = client.get("/", headers={"Accept-Language": "de"}).text
    assert "&lt;Club&gt; night" in home
    assert '"/about/privacy">Datenschutz' in home
    assert "/about/terms" not in home
    contact = client.get("/about/contact").text
    assert 'href="mailto:us@example.org"' in contact
    assert "&lt;b&gt;now" in contact
    assert client.get("/about/name").status_code == 404


def test_a_name_that_is_too_long_comes_back_with_all_that_was_typed(client, admin):
    client.force_login(admin)
    page = client.post(FORM, {"name": "x" * 41, "terms": "Be kind."}).text
    assert "at most 40 characters" in page
    assert "Be kind." in page
