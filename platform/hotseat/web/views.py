"""The pages. Whatever is live or private comes later, through the API and the socket."""

import re
from io import BytesIO

import segno
from csp.constants import NONCE, SELF
from csp.decorators import csp_update
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from decks import library
from games import catalogue, guides
from games.refusals import Refusal
from games.registry import ENGINES
from hotseat.http.addresses import join_base_url
from hotseat.rooms.service import clean_code, door_for_stranger, game_of, with_guest_cookie
from hotseat.web.wifi import WifiForm, wifi_code

EVENT_CODE_LENGTH = 8
MAX_LINK_BYTES = 500
CODE_IN_LINK = re.compile(r"/(?:r|e|tv)/(\w+)", re.IGNORECASE)


@gzip_page
def home(request: HttpRequest, code: str = "", refusal: Refusal | None = None) -> HttpResponse:
    context = {
        "games": [game for game in map(catalogue.facts, ENGINES.values()) if game["has_pages"]],
        "takes_suggestions": library.takes_suggestions,
        "code": code,
        "problem": refusal and refusal.phrase.render(gettext),
    }
    return render(request, "web/home.html", context, status=refusal.status if refusal else 200)


def join(request: HttpRequest) -> HttpResponse:
    """Take a code as people type it, or a whole pasted link."""
    typed = request.GET.get("code", "")[:200]
    link = CODE_IN_LINK.search(typed)
    code = "".join(filter(str.isalnum, link[1] if link else typed.rstrip("/ ").rpartition("/")[2]))
    if len(code) == EVENT_CODE_LENGTH and code.isascii():
        return redirect(f"/e/{code.upper()}")
    try:
        return redirect("room", clean_code(code))
    except Refusal as refusal:
        return home(request, typed, refusal)


@gzip_page
@csp_update({"style-src": [SELF, NONCE]})  # type: ignore[arg-type]
def room(request: HttpRequest, typed: str, mode: str = "play") -> HttpResponse:
    try:
        code = clean_code(typed)
        game = catalogue.facts(ENGINES[game_of(request, code)])
    except Refusal as refusal:
        return home(request, typed, refusal)
    if code != typed:
        # The seat's cookie and every link use the capitals.
        return redirect(request.path.replace(f"/{typed}", f"/{code}", 1))
    door = door_for_stranger(request, code) if mode == "play" else None
    page = {
        "code": code,
        "mode": mode,
        "game": game,
        "base_url": join_base_url(request),
        "door": door.model_dump() if door else None,
    }
    response = render(request, "web/room.html", page | {"page": page, "tv": mode == "tv"})
    if door:
        # Going back to this page after joining must not bring the form back.
        response["Cache-Control"] = "no-store"
    return response if mode == "tv" else with_guest_cookie(request, response)


@gzip_page
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in ENGINES or catalogue.missing_pages(game):
        raise Http404
    gated = ENGINES[game].adults_only and request.GET.get("adult") != "yes"
    return render(
        request, "web/rules.html", {"game": catalogue.facts(ENGINES[game]), "gated": gated}
    )


@gzip_page
def guide(request: HttpRequest, game: str) -> HttpResponse:
    if game not in ENGINES or catalogue.missing_pages(game):
        raise Http404
    facts = catalogue.facts(ENGINES[game])
    if not facts["has_guide"]:
        raise Http404
    page = {"game": facts, **(guides.script(ENGINES[game]) or {})}
    return render(request, "web/guide.html", {"game": facts, "page": page})


@require_POST
@gzip_page
def qr_code(request: HttpRequest) -> HttpResponse:
    url, wifi = request.POST.get("url", ""), WifiForm(request.POST)
    if wifi.is_valid():
        code = wifi_code(**wifi.cleaned_data)
    elif url.startswith(("http://", "https://")) and len(url.encode()) <= MAX_LINK_BYTES:
        code = segno.make_qr(url)
    else:
        return HttpResponseBadRequest("That is no link for a QR code.", content_type="text/plain")
    image = BytesIO()
    code.save(image, kind="svg", border=3, omitsize=True, dark="#2a1433")
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


@never_cache
def check(request: HttpRequest) -> HttpResponse:
    return render(request, "web/check.html")


@never_cache
def check_cookie(request: HttpRequest) -> HttpResponse:
    """Every page sets the CSRF cookie, so its return shows that cookies work."""
    return HttpResponse(status=204 if settings.CSRF_COOKIE_NAME in request.COOKIES else 400)
