"""The root of the HTTP API."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from ninja import NinjaAPI

from decks.api import router as decks_router
from decks.moderation.api import router as moderation_router
from decks.roles import Caller
from games.api import router as games_router
from games.refusals import Refusal
from hotseat.events.api import router as events_router
from hotseat.rooms.api import router as rooms_router


def identify(request: HttpRequest) -> Caller:
    return Caller(account=request.user if request.user.is_authenticated else None)


api = NinjaAPI(title="Hotseat", version="1", auth=identify, urls_namespace="api")
for router in (games_router, decks_router, moderation_router, rooms_router, events_router):
    api.add_router("", router)


@api.exception_handler(Refusal)
def answer_refusal(request: HttpRequest, error: Refusal) -> HttpResponse:
    body = {"code": error.code, "message": error.phrase.render(gettext)}
    return api.create_response(request, body, status=error.status)
