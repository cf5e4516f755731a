from datetime import datetime, timedelta
from typing import Any

from django import template
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone
from django.utils.timesince import timesince

from decks.access import Viewer
from decks.cards import CLOTHES, PARTNERS, PICKS
from decks.models import Deck, Preset
from decks.moderation import policy, queue
from decks.moderation.checks import site
from decks.moderation.checks.checker import Findings
from decks.moderation.models import Case, Submission
from decks.moderation.services import preset_requests
from decks.moderation.services.library_requests import requests_of
from games.content import Card

register = template.Library()


@register.simple_tag
def card_policy() -> dict[str, Any]:
    keyed = zip("1234567890", policy.REASONS.items(), strict=True)
    return {
        "summary": policy.SUMMARY,
        "library_note": policy.LIBRARY_NOTE,
        "reasons": [(key, *reason) for key, reason in keyed],
        "longest_note": policy.MAX_NOTE_LENGTH,
    }


@register.filter
def elapsed(since: datetime) -> str:
    return timesince(since) if timezone.now() - since >= timedelta(minutes=1) else "moments"


@register.simple_tag(takes_context=True)
def findings_of(context: template.Context, card: Card) -> Findings:
    # The bottom of this stack lasts for the whole page, so its cards share one query.
    page: Any = context.render_context.dicts[0]
    if "checker" not in page:
        page["checker"] = site.current()
    return page["checker"].check(card)  # type: ignore[no-any-return]


@register.filter
def terms_of(card: Card) -> list[str]:
    points = f"+{card.reward} / −{card.refusal} / −{card.penalty}"
    pick = [] if card.partner == "none" else [PICKS[card.pick]]
    timer = [f"{card.seconds} s"] if card.seconds else []
    return [points, PARTNERS[card.partner], *pick, CLOTHES[card.clothes], *timer, *card.topics]


@register.simple_tag
def what_is_waiting(user: Viewer) -> dict[str, Any]:
    waiting = queue.waiting_for(user)
    return {
        "first": waiting.first(),
        "live": _backlog(waiting.filter(Q(is_live=True))),
        "cards": _backlog(waiting.filter(Q(is_live=False, version=None, preset=None))),
        "decks": _backlog(waiting.exclude(version=None, preset=None)),
        "cases": _backlog(queue.cases_for(user).filter(status=Case.Status.OPEN), "opened_at"),
    }


def _backlog(rows: QuerySet[Any], since: str = "submitted_at") -> dict[str, Any]:
    return rows.aggregate(size=Count("id"), oldest=Min(since))


@register.simple_tag
def last_library_request(deck: Deck) -> Submission | None:
    return requests_of(deck).first()


@register.simple_tag
def last_preset_request(preset: Preset) -> Submission | None:
    return preset_requests.requests_of(preset).first()
