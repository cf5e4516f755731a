from ninja import Router

from hotseat.challenges.api import limits, submissions, suggestions

router = Router(tags=["rooms"])
for part in (limits, submissions, suggestions):
    router.add_router("", part.router, tags=["rooms"])
