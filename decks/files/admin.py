"""The deck pages' tools: import, export, print and rehearse."""

from typing import Any

from django.urls import URLPattern, path

from decks.admin.base import ServiceAdmin, View
from decks.files.pages import importing, outputs, rehearsing

TOOL_PAGES: list[tuple[str, str, View]] = [
    ("import/", "import_new", importing.import_new),
    ("<int:pk>/import/", "import", importing.import_into),
    ("<int:pk>/export/", "export", outputs.export),
    ("<int:pk>/print/", "print", outputs.print_and_play),
    ("<int:pk>/rehearse/", "rehearse", rehearsing.rehearse),
]


def tool_urls(deck_admin: ServiceAdmin[Any]) -> list[URLPattern]:
    guard = deck_admin.admin_site.admin_view
    return [
        path(route, guard(deck_admin._refusing(view)), name=f"decks_deck_{name}")
        for route, name, view in TOOL_PAGES
    ]
