from ninja import Router

from hotseat.rooms.api import arriving, between_games, devices, hosting, lobby, playing

router = Router(tags=["rooms"])
for part in (arriving, lobby, playing, hosting, devices, between_games):
    router.add_router("", part.router, tags=["rooms"])
