from ninja import Router

from hotseat.challenges.api import limits, own_cards, repeats, submissions, suggestions

router = Router(tags=["rooms"])
for part in (limits, own_cards, repeats, submissions, suggestions):
    router.add_router("", part.router, tags=["rooms"])
