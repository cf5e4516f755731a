"""Static files, served from memory with no collecting step.

One digest of all the files is part of every URL. A release therefore changes every URL at once,
browsers may cache for ever, and ES modules can import one another by relative path.
"""

import gzip
import hashlib
import mimetypes
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.encoding import filepath_to_uri

Application = Callable[[Any, Any, Any], Awaitable[None]]
STATIC_PATH = re.compile(r"/static/(?:(?P<version>[0-9a-f]{12})/)?(?P<name>.+)")
# Python's own table, since a system's may call JavaScript plain text.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("text/javascript", ".js")
TYPES.add_type("application/manifest+json", ".webmanifest")


class Asset:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]

    @cached_property
    def content_type(self) -> str:
        kind = TYPES.guess_type(self.path.name)[0] or "application/octet-stream"
        return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind

    @cached_property
    def plain(self) -> bytes:
        return self.path.read_bytes()

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.plain, 6, mtime=0)


@dataclass(frozen=True)
class Catalogue:
    version: str
    assets: dict[str, Asset]


@cache
def catalogue() -> Catalogue:
    assets: dict[str, Asset] = {}
    for finder in get_finders():
        for name, storage in finder.list([".*", "*.map"]):
            assets.setdefault(Path(name).as_posix(), Asset(Path(storage.path(name))))
    digests = sorted((name, asset.digest) for name, asset in assets.items())
    return Catalogue(hashlib.sha256(repr(digests).encode()).hexdigest()[:12], assets)


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{catalogue().version}/{filepath_to_uri(name)}"


def with_static_files(django: Application) -> Application:
    """A first visit asks for dozens of files, and Django would start a thread for each."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        is_static = scope["path"].startswith(settings.STATIC_URL)
        if not (is_static and (response := _static_response(ASGIRequest(scope, BytesIO())))):
            return await django(scope, receive, send)
        return await send_response(response, send)

    return application


async def send_response(response: HttpResponse, send: Any) -> None:
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def _static_response(request: HttpRequest) -> HttpResponse | None:
    wanted = STATIC_PATH.fullmatch(request.path_info)
    if not wanted or request.method not in ("GET", "HEAD"):
        return None
    if settings.DEBUG:
        catalogue.cache_clear()
    if not (asset := catalogue().assets.get(wanted["name"])):
        return None
    etag = f'W/"{asset.digest}"'
    unchanged = etag in request.headers.get("If-None-Match", "")
    response = HttpResponseNotModified() if unchanged else _body(request, asset)
    is_current = wanted["version"] == catalogue().version and not settings.DEBUG
    response["Cache-Control"] = "public, max-age=31536000, immutable" if is_current else "no-cache"
    response["ETag"] = etag
    response["Vary"] = "Accept-Encoding"
    response["X-Content-Type-Options"] = "nosniff"
    return response


def _body(request: HttpRequest, asset: Asset) -> HttpResponse:
    response = HttpResponse(asset.plain, content_type=asset.content_type)
    accepts_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    if accepts_gzip and len(asset.compressed) < len(asset.plain):
        response.content = asset.compressed
        response["Content-Encoding"] = "gzip"
    response["Content-Length"] = len(response.content)
    return response
