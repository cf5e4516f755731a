import math
from functools import cache

import regex
from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from hotseat.http.static import catalogue
from hotseat.web.catalogue import catalogue_url

register = template.Library()
register.simple_tag(catalogue_url, name="catalogue_url")


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("web/icons.svg"),
        name,
    )


@register.simple_tag
def inline_styles(*names: str) -> SafeString:
    """The text of these stylesheets of the shell, which must hold no relative URL."""
    files = (catalogue().assets[f"web/css/{name}.css"] for name in names)
    return SafeString("".join(file.plain.decode() for file in files))


@register.simple_tag
def game_static(game: str, name: str) -> str:
    return static(f"games/{game}/{name}")


@register.simple_tag
@cache
def game_cover(game: str) -> str:
    path = f"games/{game}/cover.svg"
    return static(path if finders.find(path) else "web/logo.svg")


@register.simple_tag
def retention_hours() -> int:
    return math.ceil(settings.ROOM_RETENTION_HOURS)


@register.filter
def initial(name: str) -> str:
    """The first grapheme: a flag or an astronaut is several characters."""
    return match[0].upper() if (match := regex.match(r"\X", name)) else "?"


@register.filter
def score(points: int) -> str:
    return str(points).replace("-", "−")
