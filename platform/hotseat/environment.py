"""Everything that an operator can set, read from the environment and checked at the start."""

import difflib
import os
import secrets
import sqlite3
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


class BadSetting(ImproperlyConfigured):
    pass


def _default_data_dir() -> Path:
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"]) / "hotseat"
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/hotseat"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "hotseat"


def _scheme(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in schemes:
            raise ValueError("must start with " + " or ".join(f"{name}://" for name in schemes))
        try:
            # PostgreSQL's address may list several hosts.
            for host in parts.netloc.rpartition("@")[2].split(","):
                urlsplit(f"//{host}").port  # noqa: B018
        except ValueError:
            raise ValueError("has a port that is not a number up to 65535") from None
        return url

    return AfterValidator(check)


def _origin(url: str) -> str:
    """The address as a browser writes it in its Origin header."""
    parts = urlsplit(url.lower())
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("must be a host with no path, like https://party.example.org")
    if parts.username or " " in parts.netloc:
        raise ValueError("must hold no user name and no space")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    netloc = parts.netloc.replace(parts.hostname, parts.hostname.encode("idna").decode())
    return f"{parts.scheme}://{netloc.removesuffix(usual_port)}"


def _lasting(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme == "sqlite" and (not parts.path.strip("/") or ":memory:" in url):
        raise ValueError("must name a file, since a database in memory would lose everything")
    return url


def _mail_server(url: str) -> str:
    parts = urlsplit(url)
    if not parts.hostname:
        raise ValueError("must name a host, like smtp+tls://user:password@mail.example.org")
    netloc = f"{parts.netloc.removesuffix(':')}:{MAIL_PORTS[parts.scheme]}"
    return url if parts.port else parts._replace(netloc=netloc).geturl()


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


class Environment(BaseModel, frozen=True):
    """Field `x` is the variable `HOTSEAT_X`, unless it has an alias."""

    data_dir: Path = Field(default_factory=_default_data_dir)
    database_url: Annotated[
        str, _scheme("postgres", "postgresql", "sqlite"), AfterValidator(_lasting)
    ] = Field("", alias="DATABASE_URL")
    database_connections: int = Field(10, ge=4, le=1000)
    redis_url: Annotated[str, _scheme("redis", "rediss", "unix")] = Field("", alias="REDIS_URL")
    secret_key: str = Field("", min_length=50)

    bind: IPv4Address = IPv4Address("127.0.0.1")
    public_url: Annotated[str, _scheme("http", "https"), AfterValidator(_origin)] = ""
    allowed_hosts: Annotated[list[str], BeforeValidator(_split)] = []
    proxies: int | None = Field(None, ge=0, le=10)
    hsts_days: int = Field(30, ge=0, le=730)

    rate_limits: bool = True
    rooms_need_organiser: bool = False
    own_cards: bool = True
    max_rooms: int = Field(50_000, ge=1)
    room_retention_hours: float = Field(24, gt=0, le=1_000_000)
    time_zone: ZoneInfo = ZoneInfo("UTC")

    email_url: Annotated[str, _scheme(*MAIL_PORTS), AfterValidator(_mail_server)] = ""
    email_from: str = ""

    metrics_token: str = Field("", min_length=16)
    log_format: Literal["text", "json"] = "text"
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = "info"
    log_error_text: bool = False
    debug: bool = False


def variable_names() -> dict[str, str]:
    """Each variable's name, with the key that the model knows it by."""
    return {
        field.alias or f"HOTSEAT_{name.upper()}": field.alias or name
        for name, field in Environment.model_fields.items()
    }


def read_environment(variables: Mapping[str, str]) -> Environment:
    keys = variable_names()
    _refuse_misspelt_names(variables)
    values: dict[str, Any] = {
        key: value for name, key in keys.items() if (value := variables.get(name, "").strip())
    }
    try:
        return Environment.model_validate(values)
    except ValidationError as error:
        names = {key: name for name, key in keys.items()}
        # The value is left out, since it may hold a password.
        faults = [
            f"{names[str(fault['loc'][0])]}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        ]
        raise BadSetting("\n".join(faults)) from None


def _refuse_misspelt_names(variables: Mapping[str, str]) -> None:
    # Only near misses count: Kubernetes, for one, sets HOTSEAT_PORT for a service of that name.
    known = {name.removeprefix("HOTSEAT_"): name for name in variable_names()}
    for name in variables.keys() - known.values():
        if not name.startswith("HOTSEAT_"):
            continue
        if near := difflib.get_close_matches(name.removeprefix("HOTSEAT_"), known, 1, 0.8):
            raise BadSetting(f"{name} is not a setting. Did you mean {known[near[0]]}?")


def prepare_data_dir(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise BadSetting(f"HOTSEAT_DATA_DIR: cannot use {folder}: {error.strerror}") from None
    if not os.access(folder, os.W_OK):
        raise BadSetting(f"HOTSEAT_DATA_DIR: cannot write to {folder}")
    return folder


def require_recent_sqlite() -> None:
    # Rooms are committed with UPDATE … FROM … RETURNING.
    if sqlite3.sqlite_version_info < (3, 35):
        raise BadSetting(
            f"It needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
            "Install a newer Python, or set DATABASE_URL to use PostgreSQL."
        )


def stored_secret(folder: Path) -> str:
    """The folder's secret key. Processes that start together all get the same one."""
    path = folder / "secret"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    if secret := path.read_text().strip():
        return secret
    raise BadSetting(f"HOTSEAT_DATA_DIR: {path} is empty. Delete it to get a new secret.")
