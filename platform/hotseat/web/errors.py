import sys

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render
from django.template import loader

from hotseat.http import troubles
from hotseat.http.errors import is_outage


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    context = {
        "no_cookie": reason == REASON_NO_CSRF_COOKIE,
        "wrong_origin": reason.startswith(("Origin", "Referer")),
    }
    return render(request, "403_csrf.html", context, status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    # Without the request, since its session and user would need the database.
    error = sys.exception()
    if error is None or not is_outage(error):
        return HttpResponse(loader.render_to_string("500.html"), status=500)
    troubles.note(error)
    # Logging in is a write, so a full disk keeps an admin from the first page, which names it.
    context = {"cause": troubles.cause_of(error)} if request.path.startswith("/admin/") else {}
    return HttpResponse(
        loader.render_to_string("503.html", context), status=503, headers={"Retry-After": "5"}
    )
