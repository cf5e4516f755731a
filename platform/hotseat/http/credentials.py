"""Tokens and cookies, as a request presents them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from games.refusals import Forbidden, Unauthenticated

COOKIE_SECONDS = 14 * 24 * 3600


class BearerAuth(AuthBase):
    openapi_type = "http"
    openapi_scheme = "bearer"


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    # Any other scheme belongs to a proxy in front of us.
    return token.strip() if scheme.lower() == "bearer" else None


def bad_token() -> Unauthenticated:
    return Unauthenticated("unauthenticated", "That token is not valid.")


def require_csrf(request: HttpRequest) -> None:
    if check_csrf(request) is not None:
        raise Forbidden(
            "csrf",
            "The page's safety check failed. Reload it, and allow cookies. If that does not help, "
            "the server's HOTSEAT_PUBLIC_URL must be set to this page's address.",
        )


def set_cookie(response: HttpResponse, name: str, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure)
