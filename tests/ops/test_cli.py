import re
import socket
import subprocess

import httpx
import pytest
from django.core.management import get_commands

from hotseat import cli
from hotseat.accounts.tokens import PREFIX
from tests.servers import Server, free_port


def test_a_first_run_prints_its_address_and_a_link_that_stops_once_there_is_an_admin(tmp_path):
    # So that this server, unlike the others, makes its own database.
    (tmp_path / "data").mkdir()
    with Server(tmp_path) as server:
        link = re.search(rf"{server.url}(/accounts/setup/\S+)", server.log.read_text())[1]
        assert server.get(link).status_code == 200
        assert server.url in server.manage("adduser", "ada", "--role", "admin")
        assert server.get(link).status_code == 404
        with pytest.raises(httpx.ConnectError):
            httpx.get(f"http://127.0.0.2:{server.port}/healthz", trust_env=False)
    assert server.process.returncode == 0
    assert (tmp_path / "data/hotseat.sqlite3").stat().st_mode & 0o077 == 0


def test_lan_listens_everywhere_and_prints_a_qr_code(tmp_path):
    with Server(tmp_path, "--lan", HOTSEAT_PUBLIC_URL="http://party.lan", PYTHONUTF8="1") as server:
        assert httpx.get(f"http://127.0.0.2:{server.port}/healthz", trust_env=False).is_success
        assert server.get("/admin/login/", headers={"Host": "laptop.local"}).is_success
    assert re.search(
        r"█.*\nPhones on the same Wi-Fi: http://party.lan", server.log.read_text(), re.S
    )


def test_commands_that_race_on_an_empty_folder_all_work(tmp_path):
    server = Server(tmp_path)
    commands = [[*server.command, "adduser", name] for name in ("ana", "bo", "cy")]
    racers = [subprocess.Popen(command, env=server.environment) for command in commands]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert server.manage("token", "bo").splitlines()[-1].startswith(PREFIX)


def assert_refused(done, *reasons):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert all(reason in done.stderr for reason in reasons), done.stderr


@pytest.mark.parametrize("command", [("serve", "--port"), ("runserver", "--noreload")])
def test_a_busy_port_is_explained(tmp_path, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Server(tmp_path).attempt(*command, taken.getsockname()[1])
    assert_refused(done, "already in use", "--port")


def test_several_workers_are_refused_without_their_services(tmp_path):
    assert_refused(Server(tmp_path).attempt("serve", "--workers", 2), "DATABASE_URL", "REDIS_URL")


def test_a_mistyped_setting_stops_the_start(tmp_path):
    done = Server(tmp_path, HOTSEAT_RATE_LIMITS="of").attempt("serve", "--port", 0)
    assert_refused(done, "HOTSEAT_RATE_LIMITS")


def test_a_database_that_is_down_is_explained(tmp_path):
    server = Server(tmp_path, DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/party")
    done = server.attempt("serve", "--port", 0)
    assert_refused(done, "DATABASE_URL", "refused")
    assert "hunter2" not in done.stderr


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    server = Server(tmp_path, HOTSEAT_PUBLIC_URL="https://party.test", HOTSEAT_RATE_LIMITS="on")
    assert "no issues (0 silenced)" in server.manage("check", "--deploy")


def test_help_leads_with_our_own_commands(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["hotseat", "--help"])
    monkeypatch.setattr("atexit.register", lambda function: function)
    cli.main()
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line[:2] == "  "]
    assert listed[0] == "serve"
    assert set(listed) < set(get_commands())
