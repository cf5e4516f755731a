"""One submission: read it, decide, and go on to the next."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from decks import library
from decks.admin.base import add_refusal, page_of, posted, show, user_of
from decks.cards import placed
from decks.models import Version
from decks.moderation import outbox, queue, viewing
from decks.moderation.admin.forms import ApprovalForm, ReviewForm
from decks.moderation.admin.selection import Selection
from decks.moderation.advice import Flags, NearDuplicates
from decks.moderation.checks import site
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
        return _back_to_card(request, pk)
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
            return redirect(request.get_full_path())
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
    selection = Selection(request)
    following = _first_free(request, selection.ordered())
    if following:
        return redirect(reverse(REVIEW, args=[following]) + selection.query)
    # A group that is used up would only show an empty list.
    selection.filters.pop("group", None)
    return redirect(reverse(QUEUE) + selection.query)


def _first_free(request: HttpRequest, rows: QuerySet[Submission]) -> int | None:
    """A card that a colleague has open comes only when there is no other."""
    keys = rows.values_list("pk", flat=True)
    return keys.exclude(pk__in=viewing.by_colleagues(user_of(request))).first() or keys.first()


def _page(request: HttpRequest, submission: Submission, **forms: Any) -> HttpResponse:
    user, selection = user_of(request), Selection(request)
    viewing.note(user, submission)
    rows = selection.ordered()
    waiting, here = rows.count(), rows.filter(pk=submission.pk).first()
    later = rows.filter(selection.after(here)) if here else rows
    following = _first_free(request, later) or _first_free(request, rows.exclude(pk=submission.pk))
    alike = queue.submissions_for(user).filter(
        status=queue.PENDING, group=here.group if here else "-"
    )
    version = submission.version
    kind = "deck" if version else "preset" if submission.preset_id else "card"
    return show(
        request,
        f"moderation/review_{kind}",
        str(submission),
        opts=Submission._meta,
        row=submission,
        is_live=here and here.is_live,
        place=waiting - later.count(),
        waiting=waiting,
        following=following,
        selection=selection,
        group=here and here.group,
        alike=alike.exclude(pk=submission.pk).count(),
        colleague=viewing.by_colleagues(user).get(submission.pk),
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
    checker = site.current()
    risks = {card.id: checker.check(card).risk for card, _, _ in cards}
    cards.sort(key=lambda entry: (-risks[entry[0].id], not entry[1], not entry[2]))
    return {
        "page": page_of(request, cards),
        "concerned": sum(map(bool, risks.values())),
        "flagged": sum(bool(found) for _, found, _ in cards),
        "public": public,
        "taken_down": library.taken_down() & risks.keys(),
    }


@require_POST
def block_guest(request: HttpRequest, pk: int) -> HttpResponse:
    safeguards.block_author(user=user_of(request), pk=pk, note=request.POST.get("note", ""))
    messages.success(request, "That guest can send no more cards. They can still play.")
    return _back_to_card(request, pk)


@require_POST
def take_down(request: HttpRequest, pk: int) -> HttpResponse:
    reports.take_down_approved(user=user_of(request), pk=pk)
    messages.success(request, "The card is out of every game. Undo that under Reported cards.")
    return _back_to_card(request, pk)


def _back_to_card(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(reverse(REVIEW, args=[pk]) + Selection(request).query)
