"""Checking a card's words needs no token, so each address has an allowance."""

from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from games.refusals import Refusal
from hotseat.http.addresses import client_address
from hotseat.http.errors import Handler, error_response
from hotseat.http.rates import Rate

PATH = "/api/v1/policy/check"
# A party shares one address, and its form checks each card at least once before sending it.
CHECKS_PER_ADDRESS = Rate("policy-checks", most=300, seconds=60)


@async_only_middleware
def limit_policy_checks(get_response: Handler) -> Handler:
    async def handle(request: HttpRequest) -> HttpResponse:
        if request.path_info == PATH:
            try:
                await CHECKS_PER_ADDRESS.spend(client_address(request))
            except Refusal as error:
                return error_response(request, error)
        return await get_response(request)

    return handle
