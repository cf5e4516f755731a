"""Whether a socket was opened by one of our own pages."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games.refusals import Forbidden


def check_origin(origin: str | None, host: str) -> None:
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return
    try:
        same_host = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        same_host = False
    if not (same_host and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)):
        raise Forbidden(
            "foreign_origin",
            "This page's address is not the server's. Set HOTSEAT_PUBLIC_URL to the address that "
            "guests open.",
        )
