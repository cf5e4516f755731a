from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from hotseat.environment import (
    BadSetting,
    prepare_data_dir,
    read_environment,
    stored_secret,
    variable_names,
)
from tests.servers import ROOT


def test_the_defaults_are_safe():
    defaults = read_environment({})
    assert not defaults.debug
    assert defaults.rate_limits
    assert defaults.bind.is_loopback


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HOTSEAT_RATE_LIMITS", "of"),
        ("HOTSEAT_PUBLIC_URL", "party.example.org"),
        ("HOTSEAT_PUBLIC_URL", "https://example.org/party"),
        ("HOTSEAT_PUBLIC_URL", "https://example.org:port"),
        ("HOTSEAT_PUBLIC_URL", "https://"),
        ("HOTSEAT_ROOM_RETENTION_HOURS", "nan"),
        ("HOTSEAT_ROOM_RETENTION_HOURS", "-1"),
        ("HOTSEAT_PROXIES", "yes"),
        ("HOTSEAT_TIME_ZONE", "Mars/Olympus"),
        ("HOTSEAT_SECRET_KEY", "hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/party"),
        ("DATABASE_URL", "postgres://me:hunter2/party"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "sqlite:///:memory:"),
        ("REDIS_URL", "localhost:6379"),
        ("HOTSEAT_EMAIL_URL", "smtp://me:hunter2@"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_not_repeated(name, value):
    with pytest.raises(BadSetting, match=name) as refusal:
        read_environment({name: value})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("HOTSEAT_PUBLIC_ULR", "HOTSEAT_PUBLIC_URL"), ("HOTSEAT_DATABASE_URL", "DATABASE_URL")],
)
def test_a_misspelt_name_is_refused_with_the_right_one(typed, meant):
    with pytest.raises(BadSetting, match=f"Did you mean {meant}"):
        read_environment({typed: "x"})


def test_unrelated_and_empty_variables_are_ignored():
    variables = {"HOTSEAT_SERVICE_PORT": "80", "HOTSEAT_PORT": "x", "DATABASE_URL": ""}
    assert read_environment(variables) == read_environment({})


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Party.Example.org:443/", "https://party.example.org"),
        ("http://München.example:8000", "http://xn--mnchen-3ya.example:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_url_is_written_as_a_browser_would(typed, origin):
    assert read_environment({"HOTSEAT_PUBLIC_URL": typed}).public_url == origin


@pytest.mark.parametrize(
    ("typed", "port"),
    [("smtp+tls://me:pw@mail", 587), ("smtp+ssl://mail/", 465), ("smtp+tls://mail:2525", 2525)],
)
def test_a_mail_server_has_its_schemes_usual_port(typed, port):
    assert urlsplit(read_environment({"HOTSEAT_EMAIL_URL": typed}).email_url).port == port


def test_starts_that_race_share_one_private_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(stored_secret, [tmp_path] * 8))) == 1
    [file] = tmp_path.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadSetting, match="HOTSEAT_DATA_DIR"):
        prepare_data_dir(tmp_path / "file")


def test_every_setting_is_in_the_operators_guide():
    guide = (ROOT / "docs/operators.md").read_text()
    assert [name for name in variable_names() if f"`{name}`" not in guide] == []
