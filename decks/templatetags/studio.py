from typing import Any

from django import template
from django.db.models import F, Q

from decks.cards import set_label
from decks.models import Deck
from decks.roles import User

register = template.Library()
register.filter(set_label)

SHOWN_DRAFTS = 5
# The lists that most people want come first.
APP_ORDER = ("decks", "events", "moderation")


@register.simple_tag
def drafts_of(user: User) -> list[Deck]:
    """Their own and shared decks that have something left to publish, latest first."""
    theirs = Deck.objects.filter(Q(owner=user) | Q(editors=user)).distinct()
    unfinished = theirs.filter(Q(published=None) | ~Q(draft_revision=F("published_revision")))
    return list(unfinished.order_by("-updated_at")[:SHOWN_DRAFTS])


@register.filter
def by_use(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    ranks = {label: rank for rank, label in enumerate(APP_ORDER)}
    return sorted(apps, key=lambda app: ranks.get(app["app_label"], len(ranks)))
