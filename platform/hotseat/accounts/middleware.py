from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware, sync_only_middleware

from games.refusals import TooFast
from hotseat.http.addresses import client_address
from hotseat.http.errors import Handler
from hotseat.http.rates import Rate

PASSWORD_FORMS = Rate("passwords", most=30, seconds=60)
LOGIN = "/admin/login/"


@async_only_middleware
def limit_password_forms(get_response: Handler) -> Handler:
    """The lockout counts per name, but every try costs a slow hash or an email."""

    async def handle(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.path.startswith((LOGIN, "/accounts/")):
            try:
                await PASSWORD_FORMS.spend(client_address(request))
            except TooFast as refusal:
                return HttpResponse(str(refusal), status=429, content_type="text/plain")
        return await get_response(request)

    return handle


@sync_only_middleware
def return_to_form(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """After a login that interrupts a form, go back to the form's page.

    Django would go on to the address that the form was sent to, which may have no page.
    """

    def handle(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and response.get("Location", "").startswith(f"{LOGIN}?next="):
            page = request.headers.get("Referer", "")
            with suppress(ValueError):
                page = urlsplit(page)._replace(scheme="", netloc="").geturl()
            if page.startswith("/admin/") and not page.startswith(LOGIN):
                return redirect_to_login(page, LOGIN)
        return response

    return handle
