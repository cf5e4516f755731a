"""What a socket's opening request says about its client."""

from typing import Any, NamedTuple

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from hotseat.http.addresses import forwarded_address
from hotseat.rooms.codes import GUEST_COOKIE, digest, seat_cookie
from hotseat.rooms.origins import check_origin


class Handshake(NamedTuple):
    code: str
    address: str
    language: str
    cookie_token: str | None
    guest: str


def read_handshake(scope: Any) -> Handshake:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    origin = headers.get("origin")
    check_origin(origin, headers.get("host", ""))
    request = HttpRequest()
    request.COOKIES = cookies = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    code = scope["url_route"]["kwargs"]["code"].upper()
    peer = (scope.get("client") or [""])[0]
    return Handshake(
        code=code,
        address=forwarded_address(peer, headers.get("x-forwarded-for", "")),
        language=get_language_from_request(request),
        # Only an Origin proves that one of our pages, and not another site's, sent the cookie.
        cookie_token=cookies.get(seat_cookie(code)) if origin else None,
        guest=digest(cookies.get(GUEST_COOKIE, "")),
    )
