"""The deck pages' tools: import, export, print and rehearse."""

from decks.admin.base import View
from decks.files.pages import importing, outputs, rehearsing

TOOL_PAGES: list[tuple[str, str, View]] = [
    ("import/", "import_new", importing.import_new),
    ("<int:pk>/import/", "import", importing.import_into),
    ("<int:pk>/export/", "export", outputs.export),
    ("<int:pk>/print/", "print", outputs.print_and_play),
    ("<int:pk>/rehearse/", "rehearse", rehearsing.rehearse),
]
