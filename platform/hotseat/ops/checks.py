"""Settings that are each valid, but wrong together."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

from hotseat.http.addresses import is_this_machine


def check_addresses(**options: Any) -> list[checks.CheckMessage]:
    return [*_check_public_url(), *_check_allowed_hosts()]


def _check_public_url() -> Iterator[checks.CheckMessage]:
    public = urlsplit(settings.PUBLIC_URL)
    if public.scheme == "https" and not settings.PROXIES:
        yield checks.Error(
            "HOTSEAT_PUBLIC_URL is https, which needs a proxy, but HOTSEAT_PROXIES is 0.",
            hint="Set HOTSEAT_PROXIES to the number of proxies in front of Hotseat, or unset it.",
            id="hotseat.E001",
        )
    if settings.PROXIES and not settings.PUBLIC_URL:
        yield checks.Warning(
            "HOTSEAT_PROXIES is set, but HOTSEAT_PUBLIC_URL is not.",
            hint="Set HOTSEAT_PUBLIC_URL to the address that guests type.",
            id="hotseat.W002",
        )
    if is_this_machine(public.hostname or "") and not settings.BIND.is_loopback:
        yield checks.Warning(
            "HOTSEAT_PUBLIC_URL names this computer only, so phones cannot follow its QR codes.",
            hint="Set HOTSEAT_PUBLIC_URL to the address that guests type, or unset it.",
            id="hotseat.W003",
        )


def _check_allowed_hosts() -> Iterator[checks.CheckMessage]:
    for host in settings.ALLOWED_HOSTS:
        if "/" in host or ":" in host.rpartition("]")[2]:
            yield checks.Error(
                f"HOTSEAT_ALLOWED_HOSTS holds {host!r}, which no request can match.",
                hint="Give host names only, with no scheme and no port.",
                id="hotseat.E004",
            )


def check_deployment(**options: Any) -> Iterator[checks.CheckMessage]:
    if not settings.PUBLIC_URL.startswith("https://"):
        yield checks.Warning(
            "HOTSEAT_PUBLIC_URL is not an https address.",
            hint="Setting it turns on secure cookies, HSTS and the redirect to https.",
            id="hotseat.W005",
        )
    if not settings.RATE_LIMITS:
        yield checks.Warning(
            "HOTSEAT_RATE_LIMITS is off.", hint="That is for load tests only.", id="hotseat.W006"
        )
