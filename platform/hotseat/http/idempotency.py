"""Requests that are safe to repeat.

All that a command makes up (a room's code, a token, a link, a card's id, its receipt) is derived
from its `Idempotency-Key`. A repeat therefore finds what the first request made, and no answer has
to be stored.
"""

import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from games.refusals import Malformed

# A key that could be guessed would give its token to whoever guessed it.
KEY_LENGTHS = range(16, 201)


def has_key(request: HttpRequest) -> bool:
    return request.method != "GET" and "Idempotency-Key" in request.headers


def secret(request: HttpRequest, purpose: str) -> str:
    """32 hex digits: the same for each repeat of this request, and random without a key."""
    if not has_key(request):
        return secrets.token_hex(16)
    key = request.headers["Idempotency-Key"]
    if len(key) not in KEY_LENGTHS:
        raise Malformed("malformed", "An Idempotency-Key needs 16 to 200 random characters.")
    caller = [request.headers.get(name) for name in ("Authorization", "X-Seat")]
    asked = ascii([key, caller, request.method, request.get_full_path(), request.body])
    return salted_hmac(f"idempotency {purpose}", asked, algorithm="sha256").hexdigest()[:32]
