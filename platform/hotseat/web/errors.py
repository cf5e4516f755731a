from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    context = {
        "no_cookie": reason == REASON_NO_CSRF_COOKIE,
        "wrong_origin": reason.startswith(("Origin", "Referer")),
    }
    return render(request, "403_csrf.html", context, status=403)
