from ninja import Router

from hotseat.rooms.api import arriving, devices, hosting, lobby, playing

router = Router(tags=["rooms"])
for part in (arriving, lobby, playing, hosting, devices):
    router.add_router("", part.router, tags=["rooms"])
