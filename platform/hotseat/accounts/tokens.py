"""Accounts' API tokens."""

import hashlib
import secrets

from hotseat.accounts.models import ApiToken, User

PREFIX = "hsa_"


def issue_token(*, user: User, label: str = "") -> str:
    return save_with_new_secret(ApiToken(user=user, label=label))


def save_with_new_secret(token: ApiToken) -> str:
    token.secret = PREFIX + secrets.token_urlsafe(32)
    token.digest, token.ending = _digest(token.secret), token.secret[-4:]
    token.save()
    return token.secret


def account_for(token: str) -> User | None:
    if not (token.startswith(PREFIX) and token.isascii()):
        return None
    return User.objects.filter(api_tokens__digest=_digest(token), is_active=True).first()


def _digest(token: str) -> str:
    # A fast, unsalted hash is enough for 256 random bits.
    return hashlib.sha256(token.encode()).hexdigest()
