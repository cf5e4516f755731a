"""The browser's translations: one script for each language, cached until it changes."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog

YEAR = 365 * 24 * 3600


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["hotseat.web"]).get(HttpRequest()).content


@cache
def catalogue_url(language: str) -> str:
    return reverse("catalogue", args=[language, sha256(_script(language)).hexdigest()[:12]])


@gzip_page
@cache_control(public=True, max_age=YEAR, immutable=True)
def catalogue(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    return HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
