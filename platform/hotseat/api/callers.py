"""Who is calling a route that is not about one room."""

from django.http import HttpRequest

from decks.roles import Caller
from hotseat.accounts.credentials import account_of
from hotseat.http import idempotency
from hotseat.http.bodies import limit_body
from hotseat.http.credentials import BearerAuth, bad_token, bearer_token
from hotseat.rooms.service import SEAT_COOKIE_PREFIX, room_of_token

MAX_ANONYMOUS_BODY = 1024 * 1024
MAX_SEAT_COOKIES = 10


class AccountOrSeat(BearerAuth):
    def __call__(self, request: HttpRequest) -> Caller:
        if account := account_of(request):
            return Caller(account=account, receipt=lambda: _receipt(request, account.pk))
        limit_body(request, MAX_ANONYMOUS_BODY)
        token = bearer_token(request)
        if token is None:
            held = [v for name, v in request.COOKIES.items() if name.startswith(SEAT_COOKIE_PREFIX)]
            rooms = filter(None, map(room_of_token, held[-MAX_SEAT_COOKIES:]))
            return Caller(adult_guest=any(room.engine.adults_only for room in rooms))
        if room := room_of_token(token):
            return Caller(adult_guest=room.engine.adults_only)
        raise bad_token()


def _receipt(request: HttpRequest, account: int) -> str:
    has_key = idempotency.has_key(request)
    return idempotency.secret(request, f"receipt of account {account}") if has_key else ""
