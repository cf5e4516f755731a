"""What differs from one host's computer to the next."""

import os
import sqlite3
import subprocess
import sys
from ipaddress import IPv4Address
from types import SimpleNamespace

import pytest

from hotseat.accounts.links import first_admin_path
from hotseat.environment import BadSetting, require_recent_sqlite
from hotseat.http import lan
from hotseat.http.addresses import lan_url
from hotseat.ops.management.commands import serve
from tests.servers import ROOT, Server, wait_until

FAILS_IN_TWISTED = """
from hotseat.server import reactor
from hotseat.cli import main
reactor.callLater(0, lambda: 1 / 0)
main()
"""


@pytest.mark.parametrize("program", ["same_frames", "direct_reads"])
def test_our_short_cuts_do_what_autobahn_and_twisted_do(program):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", f"tests.ops.{program}"]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_open_shows_the_first_run_page_and_twisteds_errors_reach_the_log(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >{tmp_path}/opened\n')
    browser.chmod(0o755)
    server = Server(tmp_path, "--open", BROWSER=str(browser))
    server.command = [sys.executable, "-c", FAILS_IN_TWISTED]
    with server:
        link = wait_until(lambda: "".join(file.read_text() for file in tmp_path.glob("opened")))
        assert "Start a game" in server.get(link.strip().removeprefix(server.url)).text
        assert "ZeroDivisionError" in server.log.read_text()


@pytest.mark.django_db
def test_the_first_run_page_has_a_qr_code_only_if_phones_can_follow_it(client, settings):
    assert "QR code" not in client.get(first_admin_path(), HTTP_HOST="localhost").text
    settings.PUBLIC_URL = "http://party.test"
    assert "QR code of http://party.test" in client.get(first_admin_path()).text


def test_an_old_sqlite_is_refused_with_the_reason(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(BadSetting, match=r"needs SQLite 3\.35"):
        require_recent_sqlite()


@pytest.mark.parametrize(("adapter", "is_reachable"), [("lo", False), ("loopback0", True)])
def test_under_wsl_no_address_is_given_that_phones_cannot_reach(
    monkeypatch, settings, capsys, adapter, is_reachable
):
    ips = [SimpleNamespace(ip="172.20.1.2")]
    adapters = [SimpleNamespace(name=name, nice_name=name, ips=ips) for name in ("eth0", adapter)]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(lan.platform, "release", lambda: "5.15.153.1-microsoft-standard-WSL2")
    settings.BIND = IPv4Address("0.0.0.0")
    serve.Command()._invite_phones(8000)
    printed = capsys.readouterr().out
    assert ("172.20.1.2" in printed) == bool(lan_url(8000)) == is_reachable
    assert ("networkingMode=mirrored" in printed) != is_reachable
