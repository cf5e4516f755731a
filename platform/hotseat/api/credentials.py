"""Tokens and cookies, as a request presents them."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from games.refusals import Forbidden, Unauthenticated
from hotseat.accounts import tokens
from hotseat.accounts.models import User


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


def account_of(request: HttpRequest) -> User | None:
    token = bearer_token(request)
    if token is not None:
        account = tokens.account_for(token)
        if account is None and token.startswith(tokens.PREFIX):
            raise bad_token()
        return account
    if not (request.COOKIES and request.user.is_authenticated):
        return None
    require_csrf(request)
    return request.user


find_account = sync_to_async(account_of)
