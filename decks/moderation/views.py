"""The public suggestion pages. Cards go through the API, as they do from a table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page

from decks import library
from decks.models import Deck
from decks.moderation.services.writing import open_deck
from games.refusals import NotFound


@gzip_page
def suggest(request: HttpRequest, slug: str = "") -> HttpResponse:
    """A private deck that is open to suggestions is not listed, but its link works."""
    if request.GET.get("adult") != "yes":
        return render(request, "moderation/suggest.html", {"gated": True})
    if not slug:
        inviting = Deck.objects.filter(open_to_suggestions=True, library_version__isnull=False)
        decks = library.describe_decks(inviting, None)
        return render(request, "moderation/suggest.html", {"decks": decks})
    try:
        (deck,) = library.describe_decks([open_deck(slug)], None)
    except NotFound:
        raise Http404 from None
    return render(request, "moderation/suggest.html", {"deck": deck})
