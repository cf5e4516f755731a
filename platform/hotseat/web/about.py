"""The site's name, and its contact, privacy and terms pages."""

from typing import Any

from django.core.cache import cache
from django.core.exceptions import SynchronousOnlyOperation
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from hotseat.web.models import SiteDetails

TITLES = {
    "contact": gettext_lazy("Contact"),
    "privacy": gettext_lazy("Privacy"),
    "terms": gettext_lazy("Terms"),
}
CACHE_KEY = "site-details"
# Other workers show an edit this much later.
CACHE_SECONDS = 10


def _details() -> SiteDetails:
    if (details := cache.get(CACHE_KEY)) is None:
        try:
            details = SiteDetails.objects.first() or SiteDetails()
        except SynchronousOnlyOperation:
            # The API's CSRF check draws Django's refusal page on the event loop, and discards it.
            return SiteDetails()
        except DatabaseError:
            # The first page and the rules need no database.
            details = SiteDetails()
        cache.set(CACHE_KEY, details, CACHE_SECONDS)
    assert isinstance(details, SiteDetails)
    return details


def site_details(request: HttpRequest) -> dict[str, Any]:
    """Functions, so that only a template that shows them pays for them."""
    return {
        "site_label": lambda: _details().name,
        "site_pages": lambda: [page for page in TITLES.items() if getattr(_details(), page[0])],
    }


def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in TITLES or not (text := getattr(_details(), name)):
        raise Http404
    return render(request, "web/about.html", {"title": TITLES[name], "text": text})
