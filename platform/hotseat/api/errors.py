"""Every failure as `{"code": …, "message": …}`."""

import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.decorators import async_only_middleware
from django.utils.translation import gettext
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.refusals import Forbidden, Malformed, NotFound, Refusal, TooLarge
from hotseat.rooms.runtime.store import try_again

logger = logging.getLogger(__name__)
_HANDLED = (
    Refusal,
    ValidationError,
    HttpError,
    Http404,
    PermissionDenied,
    RequestDataTooBig,
    OperationalError,
    InterfaceError,
)


def install_handlers(api: NinjaAPI) -> None:
    for kind in _HANDLED:
        api.add_exception_handler(kind, error_response)


def error_response(request: HttpRequest, error: object) -> HttpResponse:
    refusal = _as_refusal(error)
    body = {"code": refusal.code, "message": refusal.phrase.render(gettext)}
    headers = {}
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    elif refusal.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = str(refusal.phrase.values.get("seconds", 1))
    return JsonResponse(body, status=refusal.status, headers=headers)


def _as_refusal(error: object) -> Refusal:
    match error:
        case Refusal():
            return error
        case HttpError(__cause__=Refusal() | RequestDataTooBig() as cause):
            return _as_refusal(cause)
        case ValidationError(errors=[first, *_]):
            # The first part says "body" or "query", and a body's second is our argument's name.
            path = first["loc"][2 if first["loc"][0] == "body" else 1 :]
            field = ".".join(map(str, path)) or "body"
            return Malformed("malformed", "%(field)s: %(reason)s", field=field, reason=first["msg"])
        case RequestDataTooBig():
            return TooLarge("too_large", "That request is too large.")
        case Http404():
            return NotFound("not_found", "There is nothing here.")
        case PermissionDenied():
            return Forbidden("forbidden", "You may not do that.")
        case OperationalError() | InterfaceError():
            logger.warning("The database did not answer (%s)", type(error).__name__)
            return try_again()
    return Malformed("malformed", "That cannot be read: %(why)s", why=error)


@async_only_middleware
def json_errors(
    get_response: Callable[[HttpRequest], Awaitable[HttpResponseBase]],
) -> Callable[[HttpRequest], Awaitable[HttpResponseBase]]:
    """For what fails before any route is reached: an unknown path, method or host."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        is_json = response.get("Content-Type", "").startswith("application/json")
        if response.status_code < 400 or is_json or not request.path.startswith("/api/"):
            return response
        status = HTTPStatus(response.status_code)
        message = status.description + "."
        if status is HTTPStatus.INTERNAL_SERVER_ERROR:
            message = gettext("Something went wrong on the server. Please try again.")
        body = {"code": status.name.lower(), "message": message}
        allow = {"Allow": response["Allow"]} if "Allow" in response else {}
        return JsonResponse(body, status=status, headers=allow)

    return middleware
