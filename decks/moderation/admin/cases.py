from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from decks.admin.base import View, is_key, page_of, posted, show, user_of
from decks.admin.studio import deck_to_read
from decks.moderation import queue
from decks.moderation.admin.base import ReviewAdmin, chosen_status, tabs_of
from decks.moderation.admin.forms import RulingForm, TakedownForm
from decks.moderation.models import Case
from decks.moderation.services import reports
from games.refusals import Malformed

DONE = {
    "take_down": "The card is out of every game. You can undo that under “Taken down”.",
    "keep": "The card stays in its deck.",
    "restore": "The card is back, from the next game on.",
}


@admin.register(Case)
class CaseAdmin(ReviewAdmin[Case]):
    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "<int:pk>/decide/", "decide", decide
        yield "deck/<int:pk>/<int:number>/<slug:card_id>/", "take_down", take_down

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        user = user_of(request)
        rows = queue.cases_for(user)
        tabs = tabs_of(rows, Case.Status)
        status = chosen_status(request, tabs)
        rows = rows.filter(status=status)
        if is_key(chosen := request.GET.get("case", "")):
            rows = rows.filter(pk=chosen)
        page = page_of(request, rows if status == Case.Status.OPEN else rows.reverse())
        leniency = "keep" if status == Case.Status.OPEN else "restore"
        entries = [(case, _tally(case), reports.may_rule(user, case, leniency)) for case in page]
        context = {"opts": self.opts, "tabs": tabs, "status": status, "page": page}
        return show(request, "moderation/cases", "Reported cards", entries=entries, **context)


def _tally(case: Case) -> list[tuple[str, int]]:
    return Counter(map(str, case.reports.all())).most_common()


def _tell_effects(request: HttpRequest, card_id: str) -> None:
    for effect in queue.lookups.takedown_effects(card_id):
        messages.warning(request, effect)


@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    case = queue.find_case(user_of(request), pk)
    form = RulingForm(request.POST)
    if not form.is_valid():
        raise Malformed("invalid", "That decision could not be read. Try again.")
    ruling, _, reason = form.cleaned_data["verdict"].partition(":")
    reports.rule(
        user=user_of(request),
        pk=pk,
        revision=form.cleaned_data["revision"],
        ruling=ruling,
        reason=reason,
        note=form.cleaned_data["note"],
    )
    messages.success(request, DONE[ruling])
    _tell_effects(request, case.card_id)
    return redirect("admin:moderation_case_changelist")


def take_down(request: HttpRequest, pk: int, number: int, card_id: str) -> HttpResponse:
    deck = deck_to_read(request, pk)
    which: dict[str, Any] = {"deck": deck, "number": number, "card_id": card_id}
    form = TakedownForm(posted(request))
    if not form.is_valid():
        card = reports.published_card(user=user_of(request), **which)
        return show(request, "moderation/take_down", "Take a card down", card=card, source=deck)
    reason, note = form.cleaned_data["verdict"].partition(":")[2], form.cleaned_data["note"]
    reports.take_down_published(user=user_of(request), reason=reason, note=note, **which)
    messages.success(request, DONE["take_down"])
    _tell_effects(request, card_id)
    return redirect(reverse("admin:moderation_case_changelist", query={"status": "taken_down"}))
