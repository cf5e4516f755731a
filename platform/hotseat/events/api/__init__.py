from ninja import Router

from hotseat.events.api import planning, running, visiting

router = Router(tags=["events"])
for part in (planning, running, visiting):
    router.add_router("", part.router)
