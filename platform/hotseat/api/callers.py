"""Who is calling a route that is not about one room."""

from django.http import HttpRequest

from decks.roles import Caller
from games.refusals import Refusal
from hotseat.api.bodies import limit_body
from hotseat.api.credentials import BearerAuth, account_of, bad_token, bearer_token
from hotseat.rooms.codes import SEAT_COOKIE_PREFIX, code_of
from hotseat.rooms.runtime import rows
from hotseat.rooms.state import AnyRoom
from hotseat.rooms.table.access import Pass, holder

MAX_ANONYMOUS_BODY = 1024 * 1024
MAX_SEAT_COOKIES = 10


class AccountOrSeat(BearerAuth):
    def __call__(self, request: HttpRequest) -> Caller:
        if account := account_of(request):
            return Caller(account=account)
        limit_body(request, MAX_ANONYMOUS_BODY)
        token = bearer_token(request)
        if token is None:
            held = [v for name, v in request.COOKIES.items() if name.startswith(SEAT_COOKIE_PREFIX)]
            rooms = filter(None, map(_room_of, held[-MAX_SEAT_COOKIES:]))
            return Caller(adult_guest=any(room.engine.adults_only for room in rooms))
        if room := _room_of(token):
            return Caller(adult_guest=room.engine.adults_only)
        raise bad_token()


def _room_of(token: str) -> AnyRoom | None:
    try:
        for room in rows.read_many([code_of(token)]):
            holder(room, Pass.of(token))
            return room
    except Refusal:
        pass
    return None
