from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from games.refusals import TooFast
from hotseat.http.addresses import client_address
from hotseat.http.errors import Handler
from hotseat.http.rates import Rate

PASSWORD_FORMS = Rate("passwords", most=30, seconds=60)


@async_only_middleware
def limit_password_forms(get_response: Handler) -> Handler:
    """The lockout counts per name, but every try costs a slow hash or an email."""

    async def handle(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.path.startswith(("/admin/login/", "/accounts/")):
            try:
                await PASSWORD_FORMS.spend(client_address(request))
            except TooFast as refusal:
                return HttpResponse(str(refusal), status=429, content_type="text/plain")
        return await get_response(request)

    return handle
