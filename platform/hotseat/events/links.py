"""A link as people are handed it: on a screen, or on paper."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest

from hotseat.events.models import Event, Table
from hotseat.http.addresses import is_this_machine, join_base_url
from hotseat.web.wifi import wifi_code


def wifi_qr(event: Event) -> str:
    return wifi_image(event.wifi_name, event.wifi_password)


def wifi_image(name: str, password: str) -> str:
    return _image(wifi_code(name, password)) if name else ""


def _image(code: segno.QRCode) -> str:
    return code.svg_data_uri(border=3, omitsize=True, dark="#2a1433", light="#fff")


class Invitation(NamedTuple):
    url: str

    @classmethod
    def to(cls, request: HttpRequest, event: Event, table: Table | None = None) -> "Invitation":
        url = f"{join_base_url(request)}/e/{event.code}"
        return cls(f"{url}/{table.pk}" if table else url)

    @property
    def qr(self) -> str:
        return _image(segno.make_qr(self.url, error="m"))

    @property
    def to_type(self) -> str:
        return self.url.removeprefix("http://").removeprefix("https://")

    @property
    def site(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def needs_same_wifi(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_private
        except ValueError:
            return host.endswith(".local")

    @property
    def is_for_this_machine_only(self) -> bool:
        return is_this_machine(urlsplit(self.url).hostname or "")
