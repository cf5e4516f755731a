"""The root of the HTTP API."""

from ninja import NinjaAPI

from decks.api import router as decks_router
from decks.moderation.api import router as moderation_router
from games.api import router as games_router
from hotseat.api.callers import AccountOrSeat
from hotseat.challenges.api import router as challenges_router
from hotseat.events.api import router as events_router
from hotseat.http.bodies import StrictParser
from hotseat.http.errors import install_handlers
from hotseat.rooms.api.routes import router as rooms_router

api = NinjaAPI(
    title="Hotseat",
    version="1",
    description="An error has a `code` for programs and a `message` for people.",
    auth=AccountOrSeat(),
    parser=StrictParser(),
    urls_namespace="api",
)
install_handlers(api)
for router in (
    games_router,
    decks_router,
    moderation_router,
    rooms_router,
    challenges_router,
    events_router,
):
    api.add_router("", router)
