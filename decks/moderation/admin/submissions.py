"""The queue, its bulk decisions, and a deck's request to join it."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks.admin.base import PAGE_SIZE, View, page_of, show, user_of
from decks.admin.studio import deck_to_edit
from decks.moderation import queue, triage, viewing
from decks.moderation.admin import overview, presets, review
from decks.moderation.admin.base import ReviewAdmin, chosen_status, tabs_of
from decks.moderation.admin.forms import VerdictForm
from decks.moderation.admin.selection import Selection
from decks.moderation.advice import Flags, NearDuplicate, NearDuplicates
from decks.moderation.checks import site
from decks.moderation.models import Submission
from decks.moderation.services import library_requests, reviewing
from games.refusals import Refusal

Status = Submission.Status
TABS = (Status.PENDING, Status.CHANGES, Status.APPROVED, Status.REJECTED)
CHOSEN = re.compile(r"([0-9]{1,18}):([0-9]{1,9})")


@admin.register(Submission)
class SubmissionAdmin(ReviewAdmin[Submission]):
    def pages(self) -> Iterable[tuple[str, str, View]]:
        yield "overview/", "overview", overview.overview
        yield "<int:pk>/", "review", review.review
        yield "<int:pk>/stop/", "stop", review.block_guest
        yield "<int:pk>/take-down/", "take_down", review.take_down
        yield "deck/<int:pk>/", "request", request_review
        yield "preset/<int:pk>/", "preset", presets.request_review

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            _decide_in_bulk(request)
            return redirect(request.get_full_path())
        user, selection = user_of(request), Selection(request)
        viewing.leave(user)
        tabs = tabs_of(selection.rows, TABS)
        status = chosen_status(request, tabs)
        rows = selection.ordered(status)
        page = page_of(request, rows)
        groups = _grouped(list(page), rows) if status == Status.PENDING else [[r] for r in page]
        flags, open_by = Flags(), viewing.by_colleagues(user)
        duplicates = NearDuplicates(user, page)
        entries = [
            [
                (
                    row,
                    [] if row.version else flags.of(row.card),
                    _elsewhere(duplicates.of(row), group),
                    open_by.get(row.pk),
                )
                for row in group
            ]
            for group in groups
        ]
        context = {"opts": self.opts, "tabs": tabs, "status": status, "page": page}
        return show(
            request,
            "moderation/queue",
            "Review queue",
            entries=entries,
            selection=selection,
            outdated=triage.count_outdated(queue.submissions_for(user)),
            **context,
        )


def _grouped(page: list[Submission], rows: QuerySet[Submission]) -> list[list[Submission]]:
    """Near-duplicates follow the first of their group, even from other pages."""
    others = rows.filter(group__in={row.group for row in page} - {""})
    groups: dict[str | int, list[Submission]] = {}
    for row in [*page, *others.exclude(pk__in=[row.pk for row in page])[:PAGE_SIZE]]:
        groups.setdefault(row.group or row.pk, []).append(row)
    return list(groups.values())


def _elsewhere(duplicates: list[NearDuplicate], group: list[Submission]) -> list[NearDuplicate]:
    """Those in a card's own group stand beside it already."""
    return [each for each in duplicates if all(each.card_id != row.card_id for row in group)]


def _has_concern(row: Submission) -> bool:
    return not row.version and bool(site.current().check(row.card).concerns or Flags().of(row.card))


def _decide_in_bulk(request: HttpRequest) -> None:
    """Each card stands alone: one that was rewritten meanwhile does not hold up the others."""
    form = VerdictForm(request.POST)
    ticked = filter(None, map(CHOSEN.fullmatch, request.POST.getlist("chosen")[: 2 * PAGE_SIZE]))
    chosen = [(int(match[1]), int(match[2])) for match in ticked]
    if not (form.is_valid() and chosen):
        messages.error(request, "Tick some cards, then choose a decision.")
        return
    grounds, decided = form.grounds(), 0
    for pk, revision in chosen:
        try:
            row = queue.find_submission(user_of(request), pk)
            if grounds["decision"] == "approve" and _has_concern(row):
                messages.warning(
                    request, f"Left out card {pk}: it has a concern. Open it to decide."
                )
                continue
            reviewing.decide(user=user_of(request), pk=pk, revision=revision, **grounds)
            decided += 1
        except Refusal as refusal:
            messages.error(request, f"Card {pk}: {refusal}")
    if decided:
        messages.success(request, f"{review.DONE[grounds['decision']]}: {decided}.")


@require_POST
def request_review(request: HttpRequest, pk: int) -> HttpResponse:
    user, deck = user_of(request), deck_to_edit(request, pk)
    if "withdraw" in request.POST:
        library_requests.withdraw_request(user=user, deck=deck)
        messages.success(request, "The request is withdrawn.")
    else:
        library_requests.ask_for_review(user=user, deck=deck)
        messages.success(request, "A moderator will read it. The answer will appear on this page.")
    return redirect("admin:decks_deck_settings", deck.pk)
