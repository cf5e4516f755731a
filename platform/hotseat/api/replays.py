"""Replay needs no token and can take a fifth of a second, so each address has an allowance."""

import re

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from games.refusals import Refusal
from hotseat.api.callers import MAX_ANONYMOUS_BODY
from hotseat.http.addresses import client_address
from hotseat.http.bodies import limit_body
from hotseat.http.errors import Handler, error_response
from hotseat.http.rates import Rate

REPLAY_PATH = re.compile(r"/api/v1/games/[^/]+/replay")
# The work grows with the body, so counting calls would stop short replays too soon.
REPLAYED_BYTES = Rate("replays", most=16 * 1024 * 1024, seconds=60)
LEAST_BYTES = 4096


@async_only_middleware
def limit_replays(get_response: Handler) -> Handler:
    async def handle(request: HttpRequest) -> HttpResponse:
        if REPLAY_PATH.fullmatch(request.path_info):
            try:
                limit_body(request, MAX_ANONYMOUS_BODY)
                size = max(len(request.body), LEAST_BYTES)
                await REPLAYED_BYTES.spend(client_address(request), size)
            except (Refusal, RequestDataTooBig) as error:
                return error_response(request, error)
        return await get_response(request)

    return handle
