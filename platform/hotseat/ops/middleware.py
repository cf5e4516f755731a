"""Hotseat's own middleware, arranged so that a request hops between threads as little as it can."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import translation
from django.utils.decorators import async_only_middleware, sync_only_middleware

from hotseat.http.errors import Handler
from hotseat.ops.health import health, readiness
from hotseat.ops.metrics import REQUEST_SECONDS, scrape

logger = logging.getLogger(__name__)


PROBES: dict[str, Handler] = {"/healthz": health, "/readyz": readiness, "/metrics": scrape}
UNKNOWN_HOST = (
    "Hotseat does not know the address that this page was opened at. Whoever runs it should set "
    "HOTSEAT_PUBLIC_URL to that address, or add its host to HOTSEAT_ALLOWED_HOSTS."
)


@async_only_middleware
def monitoring(get_response: Handler) -> Handler:
    """Answer probes, which come by any host name and without https, and time all the rest."""

    async def handle(request: HttpRequest) -> HttpResponse:
        if probe := PROBES.get(request.path_info):
            return await probe(request)
        started = time.perf_counter()
        response = await get_response(request)
        REQUEST_SECONDS.labels(response.status_code).observe(time.perf_counter() - started)
        return response

    return handle


@async_only_middleware
def public_address(get_response: Handler) -> Handler:
    """Explain an unknown host, and keep a proxy that omits the scheme out of a redirect loop."""

    async def handle(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_SSL_REDIRECT:
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        try:
            request.get_host()
        except DisallowedHost:
            logger.warning("Refused the host %.100r. %s", request.headers.get("Host"), UNKNOWN_HOST)
            return HttpResponseBadRequest(UNKNOWN_HOST, content_type="text/plain")
        return await get_response(request)

    return handle


@sync_only_middleware
def english_admin(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Our admin pages are not translated, and Django's half of them should match.

    As the last middleware, and a synchronous one, it makes Django run all of its own in one
    thread. Otherwise each would hop to a thread twice.
    """

    def handle(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(("/admin/", "/accounts/")):
            translation.activate("en")
        return get_response(request)

    return handle
