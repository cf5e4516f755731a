from ninja import Router

from hotseat.events.api import evening, planning, running, visiting

router = Router(tags=["events"])
for part in (planning, running, evening, visiting):
    router.add_router("", part.router)
