from typing import Any

from django import template
from django.db.models import F, Q

from decks.cards import set_label
from decks.differences import titles_in_words
from decks.languages import language_name
from decks.models import Deck, Version
from decks.roles import User

register = template.Library()
register.filter(set_label)
register.filter("language_in_english", language_name)

SHOWN_DRAFTS = 5
# The lists that most people want come first.
APP_ORDER = ("decks", "events", "moderation")
MODEL_ORDER = {"Deck": -1, "Event": -1, "AuditEntry": 1}


@register.simple_tag
def drafts_of(user: User) -> list[Deck]:
    """Their own and shared decks that have something left to publish, latest first."""
    theirs = Deck.objects.filter(Q(owner=user) | Q(editors=user)).distinct()
    unfinished = theirs.filter(Q(published=None) | ~Q(draft_revision=F("published_revision")))
    return list(unfinished.order_by("-updated_at")[:SHOWN_DRAFTS])


@register.filter
def translated_titles(named: Deck | Version) -> list[tuple[str, str]]:
    words = titles_in_words(named).items()
    return [(what, text) for what, text in words if what not in ("Title", "Description")]


@register.filter
def by_use(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    ranks = {label: rank for rank, label in enumerate(APP_ORDER)}
    for app in apps:
        app["models"].sort(key=lambda model: MODEL_ORDER.get(model["object_name"], 0))
    return sorted(apps, key=lambda app: ranks.get(app["app_label"], len(ranks)))
