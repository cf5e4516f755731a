"""Where a request came from, and where guests should be sent."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from hotseat.http.lan import is_behind_wsl, lan_addresses

DEFAULT_URL = "http://127.0.0.1:8000"


def join_base_url(request: HttpRequest) -> str:
    """The start of every link and QR code that is meant for another device."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    own = f"{request.scheme}://{request.get_host()}"
    parts = urlsplit(own)
    if is_this_machine(parts.hostname or "") and (shared := lan_url(parts.port or 80)):
        return shared
    return own


def lan_url(port: int) -> str | None:
    """The address for phones on the same network, if the server is open to them."""
    if settings.BIND.is_loopback or is_behind_wsl():
        return None
    addresses = lan_addresses() if settings.BIND.is_unspecified else [str(settings.BIND)]
    return f"http://{addresses[0]}:{port}" if addresses else None


def is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def client_address(request: HttpRequest) -> str:
    return forwarded_address(
        request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR", "")
    )


def forwarded_address(peer: str, forwarded_for: str) -> str:
    """Count back from the end of X-Forwarded-For: a client can write whatever comes before."""
    hops = forwarded_for.split(",")
    if not 0 < settings.PROXIES <= len(hops):
        return peer
    try:
        return str(ip_address(hops[-settings.PROXIES].strip()))
    except ValueError:
        return peer


def remember_served_url(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url)


def last_served_url() -> str:
    """The start of links that a command prints, with no request to go by."""
    note = settings.DATA_DIR / "address"
    return str(settings.PUBLIC_URL or (note.read_text() if note.exists() else DEFAULT_URL))
