"""Every failure as `{"code": …, "message": …}`."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import cast

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.decorators import async_only_middleware
from django.utils.translation import gettext
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from pydantic_core import ErrorDetails

from games.refusals import Forbidden, Malformed, NotFound, Phrase, Refusal, TooLarge, Unavailable
from games.rules import reason_for
from hotseat.http import troubles

Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]

_HANDLED = (
    Refusal,
    ValidationError,
    HttpError,
    Http404,
    PermissionDenied,
    RequestDataTooBig,
    DatabaseError,
    InterfaceError,
)
# Players read these routes' refusals, so a field is named as their forms name it.
_PLAYERS_ROUTES = re.compile(r"/rooms|/seats$|/suggestions")
_LABELS = {
    "name": Phrase("Your name"),
    "prize": Phrase("Your prize"),
    "points": Phrase("Points"),
    "sets": Phrase("Card sets"),
    "avoid_topics": Phrase("Topics"),
    "topics": Phrase("Topics"),
}


def try_again() -> Unavailable:
    return Unavailable("unavailable", "The server cannot save just now. Please try again.")


def is_outage(error: BaseException) -> bool:
    """Whether the fault is the database's or the machine's, and not a bug of ours."""
    return isinstance(error, OperationalError | InterfaceError) or bool(troubles.cause_of(error))


def install_handlers(api: NinjaAPI) -> None:
    for kind in _HANDLED:
        api.add_exception_handler(kind, error_response)


def error_response(request: HttpRequest, error: object) -> HttpResponse:
    refusal = _as_refusal(error, request.path)
    body = {"code": refusal.code, "message": refusal.phrase.render(gettext)}
    headers = {}
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    elif refusal.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers["Retry-After"] = str(refusal.phrase.values.get("seconds", 1))
    return JsonResponse(body, status=refusal.status, headers=headers)


def _as_refusal(error: object, route: str) -> Refusal:
    match error:
        case Refusal():
            return error
        case HttpError(__cause__=Refusal() | RequestDataTooBig() as cause):
            return _as_refusal(cause, route)
        case ValidationError(errors=[first, *_]):
            return _invalid(cast(ErrorDetails, first), route)
        case RequestDataTooBig():
            return TooLarge("too_large", "That request is too large.")
        case Http404():
            return NotFound("not_found", "There is nothing here.")
        case PermissionDenied():
            return Forbidden("forbidden", "You may not do that.")
        case DatabaseError() | InterfaceError():
            if not is_outage(error):
                raise error
            troubles.note(error)
            return try_again()
    return Malformed("malformed", "That cannot be read: %(why)s", why=error)


def _invalid(error: ErrorDetails, route: str) -> Malformed:
    # The first part says "body" or "query", and a body's second is our argument's name.
    path = [str(part) for part in error["loc"][2 if error["loc"][0] == "body" else 1 :]]
    label = _LABELS.get(path[0]) if path and _PLAYERS_ROUTES.search(route) else None
    field = label or ".".join(path) or "body"
    return Malformed("malformed", "%(field)s: %(reason)s", field=field, reason=reason_for(error))


@async_only_middleware
def json_errors(get_response: Handler) -> Handler:
    """For what fails before any route is reached: an unknown path, method or host."""

    async def middleware(request: HttpRequest) -> HttpResponse:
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
