"""Files as HTTP answers, for the admin and the API."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from decks.files.writing import FORMATS
from decks.models import Deck

MEDIA_TYPES = {ending: kind.media_type for ending, kind in FORMATS.items()} | {
    "pdf": "application/pdf"
}


def download(deck: Deck, ending: str, data: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, f"{deck.slug}.{ending}")
    headers = {"Content-Disposition": disposition or "", "Cache-Control": "private, no-store"}
    return HttpResponse(data, content_type=MEDIA_TYPES[ending], headers=headers)
