from ninja import Router

from decks.api import cards, decks, presets, versions
from decks.files.api import router as files_router

router = Router(tags=["decks"])
for part in (decks.router, cards.router, versions.router, presets.router, files_router):
    router.add_router("", part)
