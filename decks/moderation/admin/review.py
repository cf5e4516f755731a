"""One submission: read it, decide, and go on to the next."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from decks.admin.base import add_refusal, page_of, posted, show, user_of
from decks.cards import placed
from decks.models import Version
from decks.moderation import outbox, queue
from decks.moderation.admin.forms import ApprovalForm, ReviewForm
from decks.moderation.advice import Flags, NearDuplicates
from decks.moderation.checks import checker
from decks.moderation.models import Block, Submission
from decks.moderation.services import reports, reviewing, safeguards
from games.refusals import Refusal

DONE = {"approve": "Approved", "reject": "Rejected", "changes": "Sent back for changes"}
QUEUE = "admin:moderation_submission_changelist"
REVIEW = "admin:moderation_submission_review"


def review(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    submission = queue.find_submission(user, pk)
    if "reopen" in request.POST:
        reviewing.reopen(user=user, pk=pk, revision=submission.revision)
        messages.success(request, "The card waits again.")
        return redirect(REVIEW, pk)
    form = ReviewForm(posted(request))
    data = request.POST if request.POST.get("verdict") == "approve" else None
    terms = (
        None if submission.version or submission.preset_id else ApprovalForm(data, user, submission)
    )
    if form.is_valid():
        try:
            # Before any faulty form is shown again, which would mix two revisions on one page.
            reviewing.require_current(submission, form.cleaned_data["revision"])
            if not (terms and terms.errors):
                return _decide(request, submission, form, terms)
        except reviewing.Stale as refusal:
            messages.error(request, f"Nothing was done. {refusal}")
            return redirect(REVIEW, pk)
        except Refusal as refusal:
            add_refusal(terms if terms and terms.is_bound else form, refusal)
    return _page(request, submission, form=form, terms=terms)


def _decide(
    request: HttpRequest, submission: Submission, form: ReviewForm, terms: ApprovalForm | None
) -> HttpResponse:
    user, grounds = user_of(request), form.grounds()
    choices = terms.choices() if terms and terms.is_bound else {}
    revision = form.cleaned_data["revision"]
    reviewing.decide(user=user, pk=submission.pk, revision=revision, **grounds, **choices)
    messages.success(request, f"{DONE[grounds['decision']]}: {str(submission).lower()}.")
    following = queue.waiting_for(user).first()
    return redirect(REVIEW, following.pk) if following else redirect(QUEUE)


def _page(request: HttpRequest, submission: Submission, **forms: Any) -> HttpResponse:
    rows: QuerySet[Any] = queue.waiting_for(user_of(request))
    waiting = dict(rows.values_list("pk", "is_live"))
    order = list(waiting)
    place = order.index(submission.pk) + 1 if submission.pk in waiting else 0
    others = [pk for pk in order[place:] + order[:place] if pk != submission.pk]
    version = submission.version
    kind = "deck" if version else "preset" if submission.preset_id else "card"
    return show(
        request,
        f"moderation/review_{kind}",
        str(submission),
        opts=Submission._meta,
        row=submission,
        is_live=waiting.get(submission.pk),
        place=place,
        waiting=len(order),
        following=next(iter(others), None),
        **forms,
        **(_about_deck(request, version) if version else _about_card(request, submission)),
    )


def _about_card(request: HttpRequest, submission: Submission) -> dict[str, Any]:
    return {
        "flags": Flags().of(submission.card),
        "duplicates": NearDuplicates(user_of(request), [submission]).of(submission),
        "is_blocked": Block.objects.filter(guest=submission.guest).exists(),
        "is_taken_down": outbox.is_taken_down(submission.card_id),
    }


def _about_deck(request: HttpRequest, version: Version) -> dict[str, Any]:
    """The riskiest cards come first, then flagged ones, and then those new to the library."""
    flags, public = Flags(), version.deck.library_version
    known = {card for _, card in placed(public.runs())} if public else set()
    cards = [(card, flags.of(card), card not in known) for _, card in placed(version.runs())]
    cards.sort(key=lambda entry: (-checker.check(entry[0]).risk, not entry[1], not entry[2]))
    flagged = sum(bool(found) for _, found, _ in cards)
    return {"page": page_of(request, cards), "flagged": flagged, "public": public}


@require_POST
def block_guest(request: HttpRequest, pk: int) -> HttpResponse:
    safeguards.block_author(user=user_of(request), pk=pk, note=request.POST.get("note", ""))
    messages.success(request, "That guest can send no more cards. They can still play.")
    return redirect(REVIEW, pk)


@require_POST
def take_down(request: HttpRequest, pk: int) -> HttpResponse:
    reports.take_down_approved(user=user_of(request), pk=pk)
    messages.success(request, "The card is out of every game. Undo that under Reported cards.")
    return redirect(REVIEW, pk)
