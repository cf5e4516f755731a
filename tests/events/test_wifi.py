"""The second QR code, which joins the Wi-Fi."""

import segno
from django.test import Client
from django.utils.html import escape

from hotseat.events.models import Event
from tests.events.party import answer

NETWORK = {"name": "Café; <b>", "password": 'se:cr\\et"42'}
PAYLOAD = 'WIFI:T:WPA;S:Café\\; <b>;P:se\\:cr\\\\et\\"42;;'
CODE = segno.make_qr(PAYLOAD, error="m", encoding="utf-8").svg_data_uri(
    border=3, omitsize=True, dark="#2a1433", light="#fff"
)


def test_only_the_signs_and_the_tv_with_its_secret_have_the_code(night, owner, client):
    answer(night.call("PUT", "/wifi", **NETWORK), 204)
    admin = f"/admin/events/event/{Event.objects.get().pk}"
    secret = {"Authorization": f"Bearer {night.dashboard()['tv_url'].split('#')[1]}"}
    client.force_login(owner)
    signs = client.get(f"{admin}/signs/").text
    assert (signs.count(escape(CODE)), signs.count("Café; &lt;b&gt;")) == (4, 4)
    assert escape(CODE) in Client().get(f"/e/{night.code}/tv/now", headers=secret).text
    for page in ("", "/now", "/tv", "/tv/now"):
        assert "Café" not in Client().get(f"/e/{night.code}{page}").text
    history = client.get(f"{admin}/history/").text
    assert ("Café" in history, "se:cr" in history) == (True, False)

    assert client.post(f"{admin}/wifi/", {"name": "x" * 33}).status_code == 200
    short = {"name": "Attic", "password": "7 chars"}
    assert "at least 8" in client.post(f"{admin}/wifi/", short).text
    assert "at least 8" in answer(night.call("PUT", "/wifi", **short), 422)["message"]
    assert client.post(f"{admin}/wifi/", {"name": "", "password": "left over"}).status_code == 302
    assert Event.objects.get().wifi_password == ""
    assert escape(CODE) not in client.get(f"{admin}/signs/").text
