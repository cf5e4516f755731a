from ipaddress import IPv4Address

import ifaddr
import pytest
from django.core.checks import run_checks
from django.core.management import call_command

from hotseat.http.addresses import client_address, join_base_url
from hotseat.ops.management.commands import serve


@pytest.fixture
def laptop(monkeypatch, settings):
    interfaces = {"lo": "127.0.0.1", "docker0": "192.168.49.1", "wlan0": "10.0.0.7"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.ALLOWED_HOSTS = ["*"]


@pytest.mark.parametrize(
    ("bind", "public", "opened_at", "expected"),
    [
        ("0.0.0.0", "", "localhost:8000", "http://10.0.0.7:8000"),
        ("0.0.0.0", "", "127.0.0.1:9000", "http://10.0.0.7:9000"),
        ("0.0.0.0", "", "laptop.local:8000", "http://laptop.local:8000"),
        ("0.0.0.0", "http://party.lan", "localhost:8000", "http://party.lan"),
        ("127.0.0.1", "", "localhost:8000", "http://localhost:8000"),
    ],
)
def test_links_hold_an_address_that_phones_can_reach(
    laptop, settings, rf, bind, public, opened_at, expected
):
    settings.BIND, settings.PUBLIC_URL = IPv4Address(bind), public
    assert join_base_url(rf.get("/", HTTP_HOST=opened_at)) == expected


def test_printed_password_links_can_be_opened_on_a_phone(laptop, settings, tmp_path, db, capsys):
    settings.BIND, settings.DATA_DIR = IPv4Address(0), tmp_path
    serve.Command()._announce(9000)
    call_command("adduser", "mo")
    assert "http://10.0.0.7:9000/accounts/password/" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9", "198.51.100.1"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_trusted_proxies_name_the_client(settings, rf, proxies, forwarded, expected):
    settings.PROXIES = proxies
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == expected


def test_an_unknown_host_is_told_which_setting_to_change(client, caplog):
    page = client.get("/", HTTP_HOST="party.example.org")
    assert page.status_code == 400
    assert "HOTSEAT_PUBLIC_URL" in page.text
    assert "HOTSEAT_PUBLIC_URL" in caplog.text


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"PUBLIC_URL": "https://party.example.org", "PROXIES": 0}, "HOTSEAT_PROXIES"),
        ({"PROXIES": 1}, "HOTSEAT_PUBLIC_URL"),
        ({"PUBLIC_URL": "http://localhost", "BIND": IPv4Address(0)}, "HOTSEAT_PUBLIC_URL"),
        ({"ALLOWED_HOSTS": ["party.lan:8000"]}, "HOTSEAT_ALLOWED_HOSTS"),
    ],
)
def test_a_system_check_names_the_wrong_setting(settings, changes, named):
    for name, value in changes.items():
        setattr(settings, name, value)
    [problem] = run_checks(tags=["security"])
    assert named in problem.msg
