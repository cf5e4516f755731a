"""Knowing a browser again, by its lasting cookie."""

import secrets

from django.http import HttpRequest, HttpResponse

from hotseat.http.credentials import set_cookie
from hotseat.rooms.codes import GUEST_COOKIE, digest


def browser_of(request: HttpRequest) -> str:
    """As in `Member.guest`, or empty for a browser without the cookie."""
    secret = request.COOKIES.get(GUEST_COOKIE)
    return digest(secret) if secret else ""


def with_guest_cookie(request: HttpRequest, page: HttpResponse) -> HttpResponse:
    """It comes with the page, so that a join whose answer was lost is known when retried."""
    if not browser_of(request):
        set_cookie(page, GUEST_COOKIE, secrets.token_urlsafe(18))
        page["Cache-Control"] = "no-store"
    return page
