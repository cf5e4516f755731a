"""The account behind a request's token or session."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest

from hotseat.accounts import tokens
from hotseat.accounts.models import User
from hotseat.http.credentials import bad_token, bearer_token, require_csrf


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
